package circlecat

import "math"

// A game with eats has these planes after the others, which take blocks to be walls.
const (
	eatsLeftPlane = planeCount + iota
	eatingEdgeDistancePlane
	eatingCatDistancePlane
	eatingTwoDistancePlane
)

var eatPlaneNames = []string{"eats_left", "eating_edge_distance", "eating_cat_distance", "eating_two_distance"}

// eatsLeftValue is 1 − 0.5^eats, because the last eat matters most.
func (s *state) eatsLeftValue() float32 { return float32(1 - math.Ldexp(1, -s.eats)) }

func (s *state) observeEats(dst []float32) {
	b := s.board
	b.paint(dst, &b.all, eatsLeftPlane, s.eatsLeftValue())
	s.observeWithEats(dst, eatingEdgeDistancePlane, &b.edge, byDistance)
	s.observeWithEats(dst, eatingCatDistancePlane, &s.cats, byDistance)
	s.observeWithEats(dst, eatingTwoDistancePlane, &b.edge, byTwoDistance)
}

func (s *state) observeWithEats(dst []float32, plane int, from *cellSet, by metric) {
	b := s.board
	var search layeredSearch
	search.start(b, from, s.eats)
	for distance, more := 0, true; more; distance++ {
		walked, eaten := search.fronts(b, &s.open)
		b.unite(&walked, &eaten)
		b.paint(dst, &walked, plane, nearness[distance])
		if plane == eatingCatDistancePlane {
			search.stopAtEdge(b)
		}
		more = search.advance(b, &s.open, by)
	}
}
