package prover

// A lemma applies to any position that has its cells blocked, or free, so it cannot be looked up
// by a hash as in a transposition table. Finding one is a subset query, and the tables here are
// bit-sliced so that it tests 64 lemmas at a time.

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

// lemma is a wall or a zone, with the cat on a cell. The package comment says what they claim.
type lemma struct {
	cells Set
	// premises are the lemmas that it rests on. They are kept only if a proof will be wanted.
	premises []*lemma
	// size counts the lemmas of its proof, each as often as it is used.
	size float32
	at   uint8
	zone bool
	// mirrored says that it is the image of its one premise.
	mirrored bool
}

// threat returns the cells that the cat needs to win by a step on to a zone's cell.
func (l *lemma) threat() Set { return l.cells.with(l.at) }

// lemmaTable holds the walls or the zones of one cell, in the order in which they were proved.
// Goroutines may share it.
type lemmaTable struct {
	mutex  sync.RWMutex
	count  atomic.Int32
	lemmas []*lemma
	// pages holds their cells, 64 lemmas to a page. Bit i of a page's word for a cell says that
	// its lemma i has that cell, so one operation tests all 64.
	pages []*[MaxCells]uint64
}

// window is how many of a lemmaTable's newest lemmas are looked through. Older ones seldom apply.
const window = 1 << 15

func (s *lemmaTable) add(l *lemma) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	place := len(s.lemmas) % 64
	if place == 0 {
		s.pages = append(s.pages, new([MaxCells]uint64))
	}
	page := s.pages[len(s.pages)-1]
	for cell := range l.cells.each {
		page[cell] |= 1 << place
	}
	s.lemmas = append(s.lemmas, l)
	s.count.Add(1)
}

// find calls found with each lemma that has no cell in avoid, or one at most if spare is set. It
// skips the first *seen, and counts the rest as seen. Cells in near are likeliest to rule a lemma
// out, so they are tried first.
func (s *lemmaTable) find(seen *int32, avoid, near Set, spare bool, found func(*lemma)) {
	if s.count.Load() == *seen {
		return
	}
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	from, to := max(int(*seen), len(s.lemmas)-window), len(s.lemmas)
	*seen = int32(to)
	parts := [2]Set{avoid.and(near), avoid.minus(near)}
	for first := from &^ 63; first < to; first += 64 {
		alive := uint64(1)<<min(64, to-first) - uint64(1)<<max(0, from-first)
		for alive = sift(s.pages[first/64], alive, &parts, spare); alive != 0; alive &= alive - 1 {
			found(s.lemmas[first+bits.TrailingZeros64(alive)])
		}
	}
}

// sift returns those of a page's lemmas that have none of the cells, or one at most if spare is set.
func sift(page *[MaxCells]uint64, alive uint64, parts *[2]Set, spare bool) uint64 {
	hit := ^uint64(0)
	if spare {
		hit = 0
	}
	for _, part := range parts {
		for i, word := range part.Words() {
			for ; word != 0; word &= word - 1 {
				has := page[64*i+bits.TrailingZeros64(word)]
				alive &^= has & hit
				hit |= has
				if alive == 0 {
					return 0
				}
			}
		}
	}
	return alive
}
