package solver

import (
	"context"
	"errors"

	"github.com/pounce/pounce/env"
)

// A score is for the seat to move. In a game won on points it is the net points still to
// come. In any other it is 0 for a draw, win-n for a win in n plies and n-win for such a loss.
const win = 1 << 20

// longestLine is the depth at which a game is taken to cycle.
const longestLine = 100_000

var (
	errFull       = errors.New("the table is full")
	errEndless    = errors.New("a line has no end")
	errOverBudget = errors.New("the budget of positions is spent")
)

// search is alpha-beta with null windows and memory (Plaat et al., "Best-first fixed-depth
// minimax algorithms", 1996). It serves one goroutine.
type search struct {
	game   *env.Game
	scored bool
	folder *env.Folder
	table  *table
	frames []*frame
	// history counts the cutoffs of each seat's actions.
	history [2][]int

	ctx context.Context
	// expanded counts positions whose moves were tried. Passing deadline is errOverBudget.
	expanded, deadline int64
	// limit, unless 0, is a deadline for the whole question, and progress is told of expanded.
	limit    int64
	progress func(expanded int64)
	// err unwinds the search, whose results then mean nothing and are not stored.
	err error
}

// frame is the scratch memory of one ply.
type frame struct {
	child      env.Keyed
	key        []uint64
	legal      []env.Action
	candidates []candidate
}

func (s *search) frame(state env.Keyed, ply int) *frame {
	for len(s.frames) <= ply {
		s.frames = append(s.frames, &frame{child: state.Clone().(env.Keyed)})
	}
	return s.frames[ply]
}

// lookUp returns what is known of an unfinished position. The key is valid until the next call.
func (s *search) lookUp(state env.Keyed) (known entry, key []uint64, symmetry int) {
	if s.scored {
		key, symmetry = s.folder.Fold(state.(env.Scored).RestKey)
	} else {
		key, symmetry = s.folder.Fold(state.Key)
	}
	known, found := s.table.get(key)
	if !found {
		known = entry{bounds{1 - win, win - 1}, -1}
	}
	return known, key, symmetry
}

func (s *search) finalScore(state env.Keyed) int {
	if s.scored {
		return 0
	}
	return win * int(state.Outcome().Reward(state.ToMove()))
}

// test finds whether the position's score reaches target. It returns a lower bound of at
// least target if so, and otherwise an upper bound below it.
func (s *search) test(state env.Keyed, target, ply int) int {
	if state.Outcome() != env.Ongoing {
		return s.finalScore(state)
	}
	known, key, symmetry := s.lookUp(state)
	switch {
	case known.lower >= target:
		return known.lower
	case known.upper < target:
		return known.upper
	case !s.mayExpand(ply):
		return 0
	}
	f := s.frame(state, ply)
	f.key = append(f.key[:0], key...)
	s.listCandidates(f, state, known.hint, symmetry)

	best := -win
	for i := range f.candidates {
		action := takeBest(f.candidates[i:])
		best = max(best, s.testMove(state, action, target, ply))
		if s.err != nil {
			return 0
		}
		if best >= target {
			known.hint = s.game.Image(action, symmetry)
			s.history[state.ToMove()][action]++
			break
		}
	}
	if best >= target {
		known.lower = best
	} else {
		known.upper = best
	}
	if !s.table.put(f.key, known) {
		s.err = errFull
	}
	return best
}

// testMove is test for the score that the mover gets by playing action.
func (s *search) testMove(state env.Keyed, action env.Action, target, ply int) int {
	mover, child := state.ToMove(), s.frame(state, ply).child
	child.CopyFrom(state)
	child.Play(action)
	gain := 0
	switch {
	case s.scored:
		gain = lead(child, mover) - lead(state, mover)
		target -= gain
	// The end is one ply nearer. Targets 0 and 1 ask only for the result.
	case target > 1:
		target++
	case target < 0:
		target--
	}
	var score int
	if child.ToMove() == mover {
		score = s.test(child, target, ply+1)
	} else {
		score = -s.test(child, 1-target, ply+1)
	}
	if s.scored {
		return score + gain
	}
	return score - sign(score)
}

func (s *search) mayExpand(ply int) bool {
	const reportEvery = 1024
	s.expanded++
	switch {
	case s.err != nil:
	case ply >= longestLine:
		s.err = errEndless
	case s.limit > 0 && s.expanded > s.limit:
		s.err = env.ErrOutOfPositions
	case s.expanded > s.deadline:
		s.err = errOverBudget
	default:
		// One position of a large board can cost as much as a thousand of a small one, so each looks.
		s.err = s.ctx.Err()
		if s.progress != nil && s.expanded%reportEvery == 0 {
			s.progress(s.expanded)
		}
	}
	return s.err == nil
}

// lead is how many points a seat is ahead in a Scored state.
func lead(state env.Keyed, seat env.Seat) int { return forSeat(seat, state.(env.Scored).Lead()) }

// forSeat turns a quantity that favours seat 0 into one that favours seat.
func forSeat(seat env.Seat, quantity int) int { return (1 - 2*int(seat)) * quantity }

func sign(n int) int { return max(-1, min(n, 1)) }
