package dara

import "github.com/pounce/pounce/env/internal/gamekit"

// threatPlanes is the first of the planes about threats: a cell that a slide can fill to make
// a three. There are two for the position, two for a drop or capture, and three for each direction.
const (
	threatPlanes   = 24
	placingPlanes  = threatPlanes + 2
	slidingPlanes  = placingPlanes + 2
	planesPerSlide = 3
)

// threats maps a count of n threats to n ÷ (n + 1).
func threats(pieces, empty cellSet) float32 {
	var p lineMasks
	p.scan(pieces, empty)
	n := p.threats().count()
	return share(n, n+1)
}

// observeThreats writes the threats of both seats, as they stand and after each legal move.
// The planes of the moves must be zero before.
func (s *state) observeThreats(dst []float32, drops cellSet) {
	own, enemy, empty := s.placed[s.toMove], s.placed[s.toMove.Other()], s.empty()
	write := func(planes []float32, own, enemy cellSet) {
		empty := s.variant.all &^ (own | enemy)
		planes[0], planes[1] = threats(own, empty), threats(enemy, empty)
	}
	write(dst[threatPlanes:], own, enemy)
	for at := threatPlanes + len(planeNames); at < len(dst); at += len(planeNames) {
		dst[at], dst[at+1] = dst[threatPlanes], dst[threatPlanes+1]
	}
	switch s.phase {
	case dropping:
		for ; drops != 0; drops = drops.rest() {
			write(s.variant.planesAt(dst, drops.first())[placingPlanes:], own|only(drops.first()), enemy)
		}
	case capturing:
		for prey := s.exposed(s.toMove.Other()); prey != 0; prey = prey.rest() {
			write(s.variant.planesAt(dst, prey.first())[placingPlanes:], own, enemy&^only(prey.first()))
		}
	case sliding:
		var p lineMasks
		p.scan(own, empty)
		p.bar(s.barred[s.toMove])
		var sliders [directions]cellSet
		sliders[up], sliders[left], sliders[right], sliders[down] = p.sliders()
		for direction, pieces := range sliders {
			for ; pieces != 0; pieces = pieces.rest() {
				from := pieces.first()
				to, planes := from.toward(kind(direction)), s.variant.planesAt(dst, from)[slidingPlanes+direction*planesPerSlide:]
				write(planes, own^only(from)^only(to), enemy)
				planes[2] = gamekit.Indicator(p.three[direction].has(to))
			}
		}
	}
}

// planeImages says where a symmetry that turns the directions so takes each plane.
func planeImages(turned *[actionKinds]kind) []int {
	images := make([]int, len(planeNames))
	for plane := range images {
		images[plane] = plane
		if slide := plane - slidingPlanes; slide >= 0 {
			images[plane] = slidingPlanes + int(turned[slide/planesPerSlide])*planesPerSlide + slide%planesPerSlide
		}
	}
	return images
}
