package circlecat

// The baseline circle wants the fewest blocks that would shut the cats in: a minimum vertex cut
// between them and the edge. This file finds it as a maximum flow, by augmenting paths (Ford and
// Fulkerson). Each cell is split into a way in and a way out, so that only one path can use it.

// holes returns, for all radii together, a smallest set of free cells that shuts the cats in
// and has none but edge cells nearer to a cat than the radius.
func (s *state) holes() (holes cellSet) {
	b := s.board
	var (
		w    wavefront
		ring cellSet
	)
	w.startFrom(b, &s.open, &s.cats)
	for w.advance(b) {
		b.intersect(&ring, &b.edge)
		b.unite(&ring, &w.front)
		f := flow{board: b, outside: w.unseen}
		cut := f.smallestCut(&ring)
		b.unite(&holes, &cut)
		b.subtract(&w.front, &b.edge)
	}
	return holes
}

// flow is a set of paths from a ring to the edge that share no cell. By Menger's theorem
// the largest such set has one path for each cell of a smallest cut.
type flow struct {
	board *board
	// outside holds the open cells beyond the ring.
	outside cellSet
	// used holds the cells of the paths, and previous the cell before each.
	used     cellSet
	previous [maxSpots]int16
	// entered and left mark how far the search for one more path has got at each cell.
	entered, left cellSet
}

// inside stands before the first cell of a path.
const inside spot = -1

// smallestCut returns, of the smallest cuts between the inside and the edge, the innermost.
func (f *flow) smallestCut(ring *cellSet) cellSet {
	// Marks are kept for a whole round, so one pass over the board finds many paths.
	for grown := true; grown; {
		f.entered, f.left, grown = cellSet{}, cellSet{}, false
		for at := range f.board.each(ring) {
			if !f.used.has(at) && f.enter(at, inside) {
				grown = true
			}
		}
	}
	cut := f.entered
	f.board.unite(&cut, ring)
	f.board.subtract(&cut, &f.left)
	return cut
}

// enter tries to take a path into a cell and on to the edge. If another path is there, the
// new one takes over its remainder and the old one must find another way.
func (f *flow) enter(at, from spot) bool {
	if f.entered.has(at) {
		return false
	}
	f.entered.add(at)
	if f.used.has(at) {
		if !f.leave(spot(f.previous[at])) {
			return false
		}
	} else if !f.board.edge.has(at) && !f.leave(at) {
		return false
	}
	f.used.add(at)
	f.previous[at] = int16(from)
	return true
}

// leave tries to find a new way on for the path at a cell, backing out of it if need be.
func (f *flow) leave(at spot) bool {
	if at == inside || f.left.has(at) {
		return false
	}
	f.left.add(at)
	for _, step := range &f.board.steps {
		if f.outside.has(at+step) && f.enter(at+step, at) {
			return true
		}
	}
	if !f.used.has(at) || f.entered.has(at) {
		return false
	}
	f.entered.add(at)
	if !f.leave(spot(f.previous[at])) {
		return false
	}
	f.used.remove(at)
	return true
}
