package circlecat

import "math/rand/v2"

// inOrder makes one cost of two counts of cells, of which the second only breaks ties.
func inOrder(first, second int) int { return first*(unreachable+1) + second }

// cheapestStep returns the cell of least cost that a cat can step on to. Between equals it saves an eat.
func (s *state) cheapestStep(rng *rand.Rand, cost func(spot) int) spot {
	steps := s.besideCats()
	return s.board.cheapest(&steps, rng, func(step spot) int { return inOrder(cost(step), s.eats-s.eatsOn(step)) })
}

// catFor returns a cat that is beside a cell, at random.
func (s *state) catFor(step spot, rng *rand.Rand) spot {
	b, cats := s.board, s.cats
	for cat := range b.each(&s.cats) {
		if b.direction(cat, step) < 0 {
			cats.remove(cat)
		}
	}
	return b.anyOf(&cats, rng)
}

func greedy(s *state, rng *rand.Rand) spot {
	steps, _ := s.shortestSteps()
	return s.board.anyOf(&steps, rng)
}

// shortestSteps returns the first cells of the cats' shortest ways out, and the eats that are
// left on them. They are blocked cells only if no open one will do.
func (s *state) shortestSteps() (steps cellSet, eats int) {
	b := s.board
	steps = s.besideCats()
	var search layeredSearch
	search.start(b, &b.edge, s.eats)
	for more := true; more; more = search.advance(b, &s.open, byDistance) {
		switch walked, eaten := search.fronts(b, &s.open); {
		case b.overlap(&steps, &walked):
			b.intersect(&steps, &walked)
			return steps, s.eats
		case b.overlap(&steps, &eaten):
			b.intersect(&steps, &eaten)
			return steps, s.eats - 1
		}
	}
	return cellSet{}, s.eats
}

// lookahead takes the shortest path with no passage that the blocker can shut. Between equals
// it picks the step that costs the blocker more blocks.
func lookahead(s *state, rng *rand.Rand) spot {
	return s.cheapestStep(rng, func(step spot) int {
		distance, traps := s.shutTraps(step)
		return inOrder(distance, unreachable-traps)
	})
}

// shutTraps blocks the last passage on the shortest paths from a cell until they have none.
// It returns the distance that is left, and how many blocks that took.
func (s *state) shutTraps(from spot) (distance, traps int) {
	alone := *s
	alone.step(unnamed, from)
	for ; ; traps++ {
		last := alone.lastPassage(from)
		if last == from {
			return alone.measureOn(from, byDistance), traps
		}
		alone.open.remove(last)
	}
}

// lastPassage returns the last free cell on the only cat's way out whose block would make the
// way longer, or the cat's cell if there is none.
func (s *state) lastPassage(cat spot) (last spot) {
	b := s.board
	if s.eats == 0 {
		_, last = b.passages(&s.open, cat)
		return last
	}
	// Such a cell is on all the shortest ways, so it is enough to try those of one.
	last = cat
	distance, runner := s.measureOn(cat, byDistance), *s
	for left := distance; left > 0 && left != unreachable; left-- {
		steps, _ := runner.shortestSteps()
		at := b.first(&steps)
		runner.step(unnamed, at)
		shut := s.open
		shut.remove(at)
		if s.open.has(at) && b.measure(byDistance, &shut, &s.cats, s.eats) > distance {
			last = at
		}
	}
	return last
}

func leastTwoDistance(s *state, rng *rand.Rand) spot {
	return s.cheapestStep(rng, func(step spot) int {
		return inOrder(s.measureOn(step, byTwoDistance), s.measureOn(step, byDistance))
	})
}
