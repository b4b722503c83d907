package dara

import "github.com/pounce/pounce/env"

// lastDrops is how many drops before the end the planes look ahead. Looking takes time.
const lastDrops = 8

const tightnessAfterPlanes = 22

// tightness says how near a seat is to having no legal last drop, from 0 to 1: it compares the
// cells open to it with the drops, by either seat, that will come first.
func (s *state) tightness(seat env.Seat, open cellSet, dropsLeft int) float32 {
	before := dropsLeft - 2 + int(seat)
	if before < 0 {
		return 0
	}
	return [...]float32{1, 0.5, 0.25, 0}[min(3, max(0, open.count()-before))]
}

// observeDrops writes, on each cell open to the mover, how tight a drop there leaves both seats.
func (s *state) observeDrops(dst []float32, own, enemy cellSet) {
	left := s.dropsLeft()
	if left > lastDrops {
		return
	}
	for ; own != 0; own = own.rest() {
		at := own.first()
		var p lineMasks
		p.scan(s.placed[s.toMove]|only(at), s.empty()&^only(at))
		planes := s.variant.planesAt(dst, at)[tightnessAfterPlanes:]
		planes[0], planes[1] = s.tightness(s.toMove, p.drops(s.variant), left-1), s.tightness(s.toMove.Other(), enemy&^only(at), left-1)
	}
}
