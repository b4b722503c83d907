package circlecat

// observeRoutes draws where the cats are likely to go. It reads the distances already drawn.
func (s *state) observeRoutes(dst []float32) {
	s.observeTraffic(dst, edgeDistancePlane, pathSharePlane)
	s.observeTraffic(dst, twoDistancePlane, twoDistanceSharePlane)
	s.observeReach(dst)
	b, direct := s.board, float32(0)
	for cat := range b.each(&s.cats) {
		direct = max(direct, b.planesAt(dst, cat)[edgeDistancePlane])
	}
	if direct > 0 {
		for i := 0; i < len(dst); i += b.planes {
			planes := (*[planeCount]float32)(dst[i:])
			ratio := min(1, planes[edgeDistancePlane]*planes[catDistancePlane]/direct)
			planes[detourPlane] = ratio * ratio
		}
	}
}

// observeTraffic draws the chance that a cat picked at random crosses each cell, if it steps at
// random to neighbours that a plane shows as nearer.
func (s *state) observeTraffic(dst []float32, nearnessPlane, plane int) {
	// Whole numbers sum alike in any order, so a mirrored board gives the mirrored plane.
	const certain = 1 << 24
	var (
		b       = s.board
		chance  [maxSpots]int32
		pending = s.cats
	)
	for cat := range b.each(&s.cats) {
		chance[cat] = certain / int32(b.cats)
	}
	for b.overlap(&pending, &pending) {
		farthest, round := float32(1), pending
		for at := range b.each(&round) {
			farthest = min(farthest, b.planesAt(dst, at)[nearnessPlane])
		}
		for at := range b.each(&round) {
			planes := b.planesAt(dst, at)
			if planes[nearnessPlane] > farthest {
				continue
			}
			pending.remove(at)
			planes[plane] = float32(chance[at]) / certain
			if b.edge.has(at) {
				continue
			}
			nearer := make([]spot, 0, len(b.steps))
			for _, step := range &b.steps {
				if b.planesAt(dst, at+step)[nearnessPlane] > farthest {
					nearer = append(nearer, at+step)
				}
			}
			for _, next := range nearer {
				chance[next] += chance[at] / int32(len(nearer))
				pending.add(next)
			}
		}
	}
}

// observeReach draws two-distance the other way, from the cats and their neighbours.
func (s *state) observeReach(dst []float32) {
	b := s.board
	if b.overlap(&s.cats, &b.edge) {
		return
	}
	var w wavefront
	w.startFrom(b, &s.open, &s.cats)
	w.advance(b)
	inner := s.open
	b.subtract(&inner, &b.edge)
	for distance, more := 0, true; more; distance++ {
		b.paint(dst, &w.front, reachPlane, nearness[distance])
		more = w.advanceByTwo(b, &inner)
	}
}
