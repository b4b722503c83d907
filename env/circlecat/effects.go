package circlecat

// Three planes show what a block on each cell would do to the cats' two-distances. A search for
// each cell would be slow, so the searches are bit-sliced: a cell has one word, each bit of which
// belongs to a board with a different block, and one pass serves 63 boards.

import (
	"math/bits"

	"github.com/pounce/pounce/env"
)

// nearRings is how many steps around the cats count toward the cut plane.
const nearRings = 5

// blockTrials tries up to 63 blocks at once: bit i of a word is the board with cells[i] blocked,
// and the top bit is the board as it is.
type blockTrials struct {
	cells [63]spot
	count int
	// seen says on which boards a cell's two-distance has been found.
	seen [maxSpots]uint64
}

const unblocked = 1 << 63

// observeEffects draws what a block on each cell would do to the two-distances around the cats.
func (s *state) observeEffects(dst []float32, finite *cellSet) {
	if s.outcome != env.Ongoing {
		return
	}
	var (
		b     = s.board
		w     wavefront
		rings [nearRings]cellSet
		tried blockTrials
	)
	w.startFrom(b, &s.open, &s.cats)
	for i := range rings {
		w.advance(b)
		rings[i] = w.front
		b.intersect(&rings[i], finite)
		b.subtract(&w.front, &b.edge)
	}
	// A cell of infinite two-distance has no part in that of another.
	candidates := *finite
	b.subtract(&candidates, &s.cats)
	left := b.countShared(&candidates, &candidates)
	for at := range b.each(&candidates) {
		tried.cells[tried.count] = at
		tried.count++
		left--
		if left == 0 || tried.count == len(tried.cells) {
			tried.drawDelays(s, dst, finite, &rings[0])
			tried.drawCuts(b, dst, &rings)
			tried.count = 0
		}
	}
}

// drawDelays finds two-distance on every board, a layer at a time.
func (t *blockTrials) drawDelays(s *state, dst []float32, finite, beside *cellSet) {
	var (
		b             = s.board
		every         = unblocked | (uint64(1)<<t.count - 1)
		missing, news [maxSpots]uint64
		w             wavefront
	)
	for at := range b.each(finite) {
		missing[at], t.seen[at] = every, 0
	}
	for i, at := range t.cells[:t.count] {
		missing[at] &^= 1 << i
	}
	w.startAtEdge(b, finite)
	pending, changed := w.unseen, w.front
	for at := range b.each(&changed) {
		t.seen[at] = missing[at]
	}
	step, own := arrival{cells: beside, plane: stepDelayPlane}, arrival{cells: &s.cats, plane: catDelayPlane}
	for {
		step.advance(t, b, dst)
		own.advance(t, b, dst)
		w.front, w.unseen = changed, pending
		if !w.advance(b) {
			break
		}
		changed = w.front
		for at := range b.each(&w.front) {
			news[at] = t.seenTwice(at, spot(b.cols)) & missing[at]
			if news[at] == 0 {
				changed.remove(at)
			}
		}
		for at := range b.each(&changed) {
			t.seen[at] |= news[at]
			missing[at] &^= news[at]
			if missing[at] == 0 {
				pending.remove(at)
			}
		}
	}
	for _, a := range [...]*arrival{&step, &own} {
		if a.boards != 0 {
			t.paint(b, dst, every&^a.boards, a.plane, 1)
		}
	}
}

// seenTwice returns the boards on which two neighbours of an inner cell have been found.
func (t *blockTrials) seenTwice(at, down spot) uint64 {
	above, level, below := t.seen[at-down-1:][:2], t.seen[at-1:][:3], t.seen[at+down:][:2]
	up, across := above[0]|above[1], level[0]|level[2]
	return above[0]&above[1] | level[0]&level[2] | below[0]&below[1] | up&across | (up|across)&(below[0]|below[1])
}

// arrival notes how many layers late the search first reaches some cells on each board.
type arrival struct {
	cells       *cellSet
	plane, late int
	boards      uint64
}

func (a *arrival) advance(t *blockTrials, b *board, dst []float32) {
	var reached uint64
	for at := range b.each(a.cells) {
		reached |= t.seen[at]
	}
	if a.boards != 0 {
		a.late++
		t.paint(b, dst, reached&^a.boards, a.plane, 1-nearness[min(a.late, unreachable-1)])
	}
	a.boards = reached
}

func (t *blockTrials) paint(b *board, dst []float32, boards uint64, plane int, value float32) {
	for ; boards != 0; boards &= boards - 1 {
		b.planesAt(dst, t.cells[bits.TrailingZeros64(boards)])[plane] = value
	}
}

// drawCuts counts the cells that each block leaves with no finite two-distance, each at half
// the worth for every step from the cats.
func (t *blockTrials) drawCuts(b *board, dst []float32, rings *[nearRings]cellSet) {
	const half = 8
	var cut [len(t.cells)]float32
	for i := range rings {
		worth := float32(int(1) << (nearRings - 1 - i))
		for at := range b.each(&rings[i]) {
			for lost := (1<<t.count - 1) &^ t.seen[at]; lost != 0; lost &= lost - 1 {
				cut[bits.TrailingZeros64(lost)] += worth
			}
		}
	}
	for i, at := range t.cells[:t.count] {
		b.planesAt(dst, at)[cutPlane] = cut[i] / (cut[i] + half)
	}
}
