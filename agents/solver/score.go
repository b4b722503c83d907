package solver

import (
	"errors"

	"github.com/pounce/pounce/env"
)

// result returns 1, 0 or -1 as the seat to move wins, draws or loses.
func (s *search) result(state env.Keyed) int {
	if outcome := state.Outcome(); outcome != env.Ongoing {
		return int(outcome.Reward(state.ToMove()))
	}
	draw := 0
	if s.scored {
		draw = -lead(state, state.ToMove())
	} else if result, found := s.quickResult(state); found {
		return result
	}
	return s.compare(state, draw)
}

// compare returns the sign of the position's score less the given one.
func (s *search) compare(state env.Keyed, score int) int {
	switch bound := s.test(state, score+1, 0); {
	case bound > score:
		return 1
	case bound < score || s.test(state, score, 0) < score:
		return -1
	default:
		return 0
	}
}

// quickResult looks for short wins, which a depth-first search of a large board may pass by.
// It first tries a little of that search, which settles most positions on a warm table.
func (s *search) quickResult(state env.Keyed) (result int, found bool) {
	const directBudget, shortWinBudget, longestShortWin = 2000, 100_000, 16
	if s.within(directBudget, func() { result = s.compare(state, 0) }) {
		return result, true
	}
	result = 0
	finished := s.within(shortWinBudget, func() {
		for plies := 1; plies <= longestShortWin && result == 0 && s.err == nil; plies++ {
			if s.endsWithin(state, 1, plies) {
				result = 1
			} else if s.endsWithin(state, -1, plies) {
				result = -1
			}
		}
	})
	return result, finished && result != 0
}

// within runs a search unless it takes more than budget positions. Its progress is kept.
func (s *search) within(budget int64, run func()) (finished bool) {
	outer := s.deadline
	s.deadline = min(outer, s.expanded+budget)
	run()
	finished, s.deadline = s.err == nil, outer
	// If an outer budget is spent too, the next position says so again.
	if errors.Is(s.err, errOverBudget) {
		s.err = nil
	}
	return finished
}

// endsWithin says whether the mover's win (result 1) or loss (-1) can be forced in that many plies.
func (s *search) endsWithin(state env.Keyed, result, plies int) bool {
	if result > 0 {
		return s.test(state, win-plies, 0) >= win-plies
	}
	return s.test(state, plies-win+1, 0) <= plies-win
}

// score returns the position's exact score.
func (s *search) score(state env.Keyed) int {
	switch {
	case state.Outcome() != env.Ongoing:
		return s.finalScore(state)
	case s.scored:
		return s.pointsToCome(state)
	}
	result := s.result(state)
	if result == 0 {
		return 0
	}
	return result * (win - s.plies(state, result))
}

// pointsToCome is MTD(f): each test's bound is the next guess.
func (s *search) pointsToCome(state env.Keyed) int {
	known, _, _ := s.lookUp(state)
	for guess := 0; known.lower < known.upper && s.err == nil; {
		target := max(known.lower+1, min(guess, known.upper))
		guess = s.test(state, target, 0)
		if guess >= target {
			known.lower = guess
		} else {
			known.upper = guess
		}
	}
	return known.lower
}

// plies finds the length of a decided game by bisection. Short limits are the cheapest to
// test, so none is more than twice the shortest that is left.
func (s *search) plies(state env.Keyed, result int) int {
	for s.err == nil {
		known, _, _ := s.lookUp(state)
		fewest, most := win-known.upper, win-known.lower
		if result < 0 {
			fewest, most = win+known.lower, win+known.upper
		}
		if fewest == most {
			return most
		}
		s.endsWithin(state, result, min(2*fewest, (fewest+most)/2))
	}
	return 0
}

// bestMoves returns up to limit of the moves that keep the score, in ascending order.
func (s *search) bestMoves(state env.Keyed, limit int) []env.Action {
	score := s.score(state)
	var best []env.Action
	for _, action := range state.Legal(nil) {
		if s.err == nil && len(best) < limit && s.testMove(state, action, score, 0) >= score {
			best = append(best, action)
		}
	}
	return best
}
