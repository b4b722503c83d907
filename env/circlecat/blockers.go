package circlecat

import (
	"math/rand/v2"

	"github.com/pounce/pounce/env"
)

func guard(s *state, rng *rand.Rand) spot {
	if block, forced := forcedBlock(s, rng); forced {
		return block
	}
	free := s.free()
	return s.board.anyOf(&free, rng)
}

// winningBlock finds a block that cuts the cats off.
func (s *state) winningBlock() (block spot, found bool) {
	b, blocks := s.board, s.free()
	if s.eats == 0 {
		// It must lie on all the paths of some cat, so on all its shortest ones.
		var passages cellSet
		for cat := range b.each(&s.cats) {
			own, _ := b.passages(&s.open, cat)
			b.unite(&passages, &own)
		}
		b.intersect(&blocks, &passages)
	}
	for at := range b.each(&blocks) {
		shut := *s
		shut.open.remove(at)
		shut.judge()
		if shut.outcome != env.Ongoing {
			return at, true
		}
	}
	return 0, false
}

// forcedBlock finds a block that wins at once, or else an open edge cell beside a cat.
func forcedBlock(s *state, rng *rand.Rand) (block spot, forced bool) {
	if block, found := s.winningBlock(); found {
		return block, true
	}
	b, exits := s.board, s.besideCats()
	b.intersect(&exits, &s.open)
	if !b.overlap(&exits, &b.edge) {
		return 0, false
	}
	b.intersect(&exits, &b.edge)
	return b.anyOf(&exits, rng), true
}

func circle(s *state, rng *rand.Rand) spot {
	if block, forced := forcedBlock(s, rng); forced {
		return block
	}
	holes := s.holes()
	if s.eats > 0 {
		// One ring does not hold a cat that can eat, so any cell may be the one to fill.
		holes = s.free()
	}
	return s.board.cheapest(&holes, rng, func(hole spot) int {
		filled := *s
		filled.open.remove(hole)
		return filled.greedyProspects()
	})
}

// greedyProspects says how well off the greedy cat is after its next step, on average. A
// finite two-distance outweighs all else. Then the cells near the cat count, each at half the
// worth for every step to it and every unit of its two-distance.
func (s *state) greedyProspects() int {
	const (
		nearSteps = 3
		edgeWorth = 1 << 12
		escape    = edgeWorth << 8
		// Any number of one cat's steps divides this, so the mean stays whole.
		scale = 60
	)
	b := s.board
	var (
		search layeredSearch
		w      wavefront
		worth  [maxSpots]uint16
	)
	steps, eats := s.shortestSteps()
	search.start(b, &b.edge, eats)
	for value, more := uint16(edgeWorth), true; more; value /= 2 {
		walked, _ := search.fronts(b, &s.open)
		for at := range b.each(&walked) {
			worth[at] = value
		}
		more = search.advance(b, &s.open, byTwoDistance)
	}
	infinite := &search.top().unseen

	total := 0
	for step := range b.each(&steps) {
		if !infinite.has(step) {
			total += escape
		}
		w.startAt(b, &s.open, step)
		for halvings := range nearSteps {
			w.advance(b)
			for at := range b.each(&w.front) {
				total += int(worth[at] >> halvings)
			}
			b.subtract(&w.front, &b.edge)
		}
	}
	return total * scale / b.countShared(&steps, &b.all)
}
