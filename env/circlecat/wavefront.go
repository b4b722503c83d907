package circlecat

// Every distance in this game comes from a breadth-first search on bitboards. A cell's six
// neighbours lie at fixed offsets (see spot), so six shifts move the whole front on by a step,
// with no queue. The loops go a word at a time, and carry in the bits that cross from the words
// before and after.

// unreachable is the distance of a cell to which no path leads. It exceeds every real one.
const unreachable = maxSpots

// wavefront is a breadth-first search that takes a whole ring of cells at a time.
type wavefront struct {
	front, unseen cellSet
}

// startAtEdge makes the open edge cells the front.
func (w *wavefront) startAtEdge(b *board, open *cellSet) {
	for i := range b.words {
		w.front[i], w.unseen[i] = open[i]&b.edge[i], open[i]&^b.edge[i]
	}
}

// startAt makes one cell the front.
func (w *wavefront) startAt(b *board, open *cellSet, at spot) {
	for i := range b.words {
		w.front[i], w.unseen[i] = 0, open[i]
	}
	w.front.add(at)
	w.unseen.remove(at)
}

// startFrom makes some cells the front.
func (w *wavefront) startFrom(b *board, open, cells *cellSet) {
	for i := range b.words {
		w.front[i], w.unseen[i] = cells[i], open[i]&^cells[i]
	}
}

// advance moves the front to the unseen cells that touch it, and says whether there are any.
func (w *wavefront) advance(b *board) bool {
	// The masks spare the compiler its check for oversized shifts.
	row, carry := uint(b.cols)&63, uint(64-b.cols)&63
	var before, moved uint64
	for i := range b.words {
		word, after := w.front[i], uint64(0)
		if i+1 < maxWords {
			after = w.front[i+1]
		}
		up, down := word|word<<1|before>>63, word|word>>1|after<<63
		touched := up | down | up<<row | (before|before<<1)>>carry | down>>row | (after|after>>1)<<carry
		before, w.front[i] = word, touched&w.unseen[i]
		w.unseen[i] &^= touched
		moved |= w.front[i]
	}
	return moved != 0
}

// advanceByTwo moves the front to the unseen cells that touch two seen ones, and says whether
// there are any. From the edge, the fronts are those of two-distance (van Rijswijck's, for
// Hex): how far the cat is from the edge if its best next cell is always blocked.
func (w *wavefront) advanceByTwo(b *board, open *cellSet) bool {
	row, carry := uint(b.cols)&63, uint(64-b.cols)&63
	var before, moved uint64
	word := open[0] &^ w.unseen[0]
	for i := range b.words {
		var after uint64
		if i+1 < maxWords {
			after = open[i+1] &^ w.unseen[i+1]
		}
		left, right := word<<1|before>>63, word>>1|after<<63
		upLeft, upRight := left<<row|before<<1>>carry, word<<row|before>>carry
		downLeft, downRight := word>>row|after<<carry, right>>row|after>>1<<carry
		level, above, below := left|right, upLeft|upRight, downLeft|downRight
		twice := left&right | upLeft&upRight | downLeft&downRight | level&above | (level|above)&below
		w.front[i] = twice & w.unseen[i]
		w.unseen[i] &^= twice
		moved |= w.front[i]
		before, word = word, after
	}
	return moved != 0
}

// leadsOut says whether an open path leads from any of some inner cells to the edge.
func (b *board) leadsOut(open, from *cellSet) bool {
	var w wavefront
	w.startFrom(b, open, from)
	for w.advance(b) {
		if b.overlap(&w.front, &b.edge) {
			return true
		}
	}
	return false
}

// distanceMap holds cells by their distance to the edge, modulo 3. Neighbours differ by one at
// most, so that is enough to tell which way is down.
type distanceMap [3]cellSet

// fill measures an empty distanceMap from the edge as far as a cell, and returns that cell's distance.
func (s *distanceMap) fill(b *board, open *cellSet, to spot) int {
	var w wavefront
	w.startAtEdge(b, open)
	for distance := 0; ; distance++ {
		b.unite(&s[distance%3], &w.front)
		if w.front.has(to) {
			return distance
		}
		if !w.advance(b) {
			return unreachable
		}
	}
}

// descend moves a front at that distance to the next cells of its shortest paths.
func (s *distanceMap) descend(b *board, w *wavefront, distance int) {
	w.unseen = s[(distance-1)%3]
	w.advance(b)
}
