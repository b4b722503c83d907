package circlecat

import (
	"math/rand/v2"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
)

var baselines = []env.Baseline{
	baseline("greedy", catSeat, greedy, "steps along a shortest path to the edge, as the original game's cat does"),
	baseline("lookahead", catSeat, lookahead, "takes the shortest path with no passage that the blocker can shut"),
	baseline("twodistance", catSeat, leastTwoDistance, "steps to the neighbour of least two-distance, then of least distance"),
	baseline("guard", blockerSeat, guard, "wins at once if it can, else blocks an edge cell beside the cat, else any cell"),
	baseline("circle", blockerSeat, circle, "the circle of death: fills the holes of a ring as the cat runs at them"),
}

// strategy picks the cell to block or to step on in an unfinished position.
type strategy func(s *state, rng *rand.Rand) spot

func baseline(name string, seat env.Seat, pick strategy, help string) env.Baseline {
	return gamekit.OneSeat(name, seat, func(turn env.Turn) env.Action {
		s := turn.State.(*state)
		at := pick(s, turn.Rand)
		if seat == blockerSeat {
			return s.board.blockAction(at)
		}
		return s.board.stepAction(s.catFor(at, turn.Rand), at)
	}, help)
}

// cheapest returns the cell of least cost, ties at random. There must be a cell.
func (b *board) cheapest(cells *cellSet, rng *rand.Rand, cost func(spot) int) spot {
	var best spot
	least, ties := 0, 0
	for at := range b.each(cells) {
		switch c := cost(at); {
		case ties == 0 || c < least:
			best, least, ties = at, c, 1
		case c == least:
			ties++
			if rng.IntN(ties) == 0 {
				best = at
			}
		}
	}
	return best
}

func (b *board) anyOf(cells *cellSet, rng *rand.Rand) spot {
	return b.cheapest(cells, rng, func(spot) int { return 0 })
}

// passages returns the cells that every shortest open path from a cell goes through, and the last
// of them, or the cell itself if there are none.
func (b *board) passages(open *cellSet, from spot) (all cellSet, last spot) {
	var (
		distances distanceMap
		w         wavefront
	)
	w.startAt(b, open, from)
	last = from
	for distance := distances.fill(b, open, from); distance > 0 && distance != unreachable; distance-- {
		distances.descend(b, &w, distance)
		if b.countShared(&w.front, open) == 1 {
			last = b.first(&w.front)
			all.add(last)
		}
	}
	return all, last
}
