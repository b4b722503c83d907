package circlecat

// The standard encoder. A cell's planes lie side by side, and most show a distance that a
// wavefront finds. They are drawn in order, since routes.go reads those that this file has drawn.
// docs/games/circlecat.md defines each plane.

import (
	"math"
	"slices"
)

const (
	freePlane = iota
	blockedPlane
	catPlane
	freeEdgePlane
	catToMovePlane
	edgeDistancePlane
	catDistancePlane
	twoDistancePlane
	twoDistanceFinitePlane
	onPathPlane
	besidePathPlane
	catTwoDistanceFinitePlane
	pathSharePlane
	twoDistanceSharePlane
	detourPlane
	reachPlane
	stepDelayPlane
	catDelayPlane
	cutPlane
	planeCount
)

var planeNames = [planeCount]string{
	freePlane:                 "free",
	blockedPlane:              "blocked",
	catPlane:                  "cat",
	freeEdgePlane:             "free_edge",
	catToMovePlane:            "cat_to_move",
	edgeDistancePlane:         "edge_distance",
	catDistancePlane:          "cat_distance",
	twoDistancePlane:          "two_distance",
	twoDistanceFinitePlane:    "two_distance_finite",
	onPathPlane:               "on_shortest_path",
	besidePathPlane:           "beside_shortest_path",
	catTwoDistanceFinitePlane: "cat_two_distance_finite",
	pathSharePlane:            "path_share",
	twoDistanceSharePlane:     "two_distance_share",
	detourPlane:               "detour",
	reachPlane:                "reach",
	stepDelayPlane:            "step_delay",
	catDelayPlane:             "cat_delay",
	cutPlane:                  "cut",
}

func (b *board) planeNames() []string {
	if b.hasEats {
		return slices.Concat(planeNames[:], eatPlaneNames)
	}
	return planeNames[:]
}

// nearness is how a plane shows a distance d: 0.8^d. It stops falling long before it reaches
// the subnormal numbers, which would slow a network down.
var nearness = func() (table [unreachable]float32) {
	const farthest = 64
	for distance := range table {
		table[distance] = float32(math.Pow(0.8, float64(min(distance, farthest))))
	}
	return table
}()

// blankObservations show a board with no blocks and no cat, one for each seat to move. Copying
// one is faster than setting its values.
type blankObservations [2][]float32

func newBlankObservations(b *board) (blank blankObservations) {
	for seat := range blank {
		blank[seat] = make([]float32, b.cells*b.planes)
		for _, at := range b.spots {
			planes := b.planesAt(blank[seat], at)
			planes[freePlane], planes[catToMovePlane] = 1, float32(seat)
			if b.edge.has(at) {
				planes[freeEdgePlane], planes[edgeDistancePlane] = 1, 1
				planes[twoDistancePlane], planes[twoDistanceFinitePlane] = 1, 1
			}
		}
	}
	return blank
}

func (b *board) planesAt(observation []float32, at spot) *[planeCount]float32 {
	return (*[planeCount]float32)(observation[int(b.cell[at])*b.planes:])
}

// paint sets one plane of some cells.
func (b *board) paint(observation []float32, cells *cellSet, plane int, value float32) {
	for at := range b.each(cells) {
		observation[int(b.cell[at])*b.planes+plane] = value
	}
}

func (s *state) Observe(dst []float32) {
	b := s.board
	copy(dst, b.blank[s.toMove])
	blocked := s.blocked()
	for at := range b.each(&blocked) {
		*b.planesAt(dst, at) = [planeCount]float32{blockedPlane: 1, catToMovePlane: float32(s.toMove)}
	}
	for at := range b.each(&s.cats) {
		cat := b.planesAt(dst, at)
		cat[catPlane], cat[freePlane], cat[freeEdgePlane] = 1, 0, 0
	}
	s.observeWaysOut(dst)
	s.observeCatDistance(dst)
	finite := s.observeTwoDistance(dst)
	s.observeRoutes(dst)
	s.observeEffects(dst, &finite)
	if b.hasEats {
		s.observeEats(dst)
	}
}

// observeWaysOut draws the distance to the edge and the nearest cats' shortest paths there.
func (s *state) observeWaysOut(dst []float32) {
	b := s.board
	var (
		w         wavefront
		distances distanceMap
	)
	w.startAtEdge(b, &s.open)
	catDistance, nearest := unreachable, s.cats
	for distance, more := 0, true; more; distance++ {
		if distance > 0 {
			b.paint(dst, &w.front, edgeDistancePlane, nearness[distance])
		}
		b.unite(&distances[distance%3], &w.front)
		if catDistance == unreachable && b.overlap(&w.front, &nearest) {
			catDistance = distance
			b.intersect(&nearest, &w.front)
		}
		more = w.advance(b)
	}
	if catDistance == unreachable {
		return
	}

	w.startFrom(b, &s.open, &nearest)
	paths := w.front
	for distance := catDistance; distance > 0; distance-- {
		distances.descend(b, &w, distance)
		b.unite(&paths, &w.front)
	}
	b.paint(dst, &paths, onPathPlane, 1)

	w.front, w.unseen = paths, s.open
	b.subtract(&w.unseen, &paths)
	b.subtract(&w.front, &b.edge)
	w.advance(b)
	b.paint(dst, &w.front, besidePathPlane, 1)
}

func (s *state) observeCatDistance(dst []float32) {
	b := s.board
	var w wavefront
	w.startFrom(b, &s.open, &s.cats)
	for distance, more := 0, true; more; distance++ {
		b.paint(dst, &w.front, catDistancePlane, nearness[distance])
		b.subtract(&w.front, &b.edge) // The cat's walk ends there.
		more = w.advance(b)
	}
}

// observeTwoDistance returns the cells on which it is finite.
func (s *state) observeTwoDistance(dst []float32) cellSet {
	b := s.board
	var w wavefront
	w.startAtEdge(b, &s.open)
	for distance := 1; w.advanceByTwo(b, &s.open); distance++ {
		for at := range b.each(&w.front) {
			planes := b.planesAt(dst, at)
			planes[twoDistancePlane], planes[twoDistanceFinitePlane] = nearness[distance], 1
		}
	}
	if b.countShared(&w.unseen, &s.cats) < b.cats {
		for i := catTwoDistanceFinitePlane; i < len(dst); i += b.planes {
			dst[i] = 1
		}
	}
	finite := s.open
	b.subtract(&finite, &w.unseen)
	return finite
}
