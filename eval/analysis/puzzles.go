package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/internal/arena"
)

const (
	maxPuzzles = 10_000
	// drawsPerPuzzle bounds the search for puzzles of a kind that is rare, or does not exist.
	drawsPerPuzzle = 200
)

// Levels are the grades of a puzzle, easiest first.
var Levels = []string{"easy", "medium", "hard"}

// Puzzle is a start that is proved to be won for the seat to move.
type Puzzle struct {
	// Start is a spec. Moves, if there are any, untilSeat from it to the puzzle.
	Start string   `json:"start"`
	Moves []string `json:"moves,omitempty"`
	Level string   `json:"level"`
	// Solution is a first move that wins.
	Solution string `json:"solution"`
	// Winning lists first moves that win, out of Legal. It has them all unless the puzzle is easy.
	Winning []string `json:"winning"`
	Legal   int      `json:"legal_moves"`
	Board   string   `json:"board"`
}

// PuzzleSearch draws the starts of a game, and keeps those that a seat is proved to win. If the
// other seat moves first, it makes a random move, and the puzzle begins after that.
type PuzzleSearch struct {
	Game *env.Game
	Seat env.Seat
	// Level is one of Levels, or empty for any.
	Level string
	Count int
	Seed  uint64
	// Progress, if set, is told the puzzles found and the starts drawn.
	Progress func(found, drawn int)
}

// Run returns Count distinct puzzles, which depend on the settings alone. If the game has too few,
// or ctx ends, it returns those that it found and an error.
func (s PuzzleSearch) Run(ctx context.Context) ([]Puzzle, error) {
	if s.Count < 1 || s.Count > maxPuzzles {
		return nil, spec.Errorf("count is %d: must be from 1 to %d", s.Count, maxPuzzles)
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	var puzzles []Puzzle
	drawn, seen := 0, map[string]bool{}
	for puzzle, err := range arena.InOrder(ctx, drawsPerPuzzle*max(s.Count, 5), 0, s.try) {
		if err != nil {
			return puzzles, err
		}
		drawn++
		if puzzle != nil && !seen[puzzle.Board] {
			seen[puzzle.Board], puzzles = true, append(puzzles, *puzzle)
		}
		if s.Progress != nil {
			s.Progress(len(puzzles), drawn)
		}
		if len(puzzles) == s.Count {
			return puzzles, nil
		}
	}
	return puzzles, fmt.Errorf("only %d of %d starts gave such a puzzle for %s: choose another level, or options that suit that seat better",
		len(puzzles), drawn, s.Game.Seats[s.Seat])
}

func (s PuzzleSearch) check() error {
	switch {
	case s.Level != "" && !slices.Contains(Levels, s.Level):
		return spec.Unknown("level", s.Level, Levels)
	case !s.Game.RandomStart && !s.Game.HasDice():
		return spec.Errorf("%s has only one start, so it has no puzzles: give a game whose starts are drawn at random", s.Game.Spec())
	}
	_, err := solver.NewOracle(s.Game, solver.DefaultMegabytes, nil)
	return err
}

// Try makes a puzzle of the start that Game.Start draws from Seed. It returns the turn that the puzzle
// begins with, and nil for a start that is not won, is of another level, or takes too long to grade.
func (s PuzzleSearch) Try(ctx context.Context) (*Puzzle, env.Turn, error) {
	if err := s.check(); err != nil {
		return nil, env.Turn{}, err
	}
	turn := s.untilSeat(s.Game.Start(env.Rand(s.Seed)), env.Seed(s.Seed, arena.SeatStream))
	puzzle, err := s.grade(ctx, turn)
	return puzzle, turn, err
}

// mostWinning is how many first moves may win in a hard puzzle, and in a medium one.
func mostWinning(legal int) (hard, medium int) { return max(1, legal/50), max(2, legal/10) }

func (s PuzzleSearch) try(ctx context.Context, _, index int) (*Puzzle, error) {
	return s.grade(ctx, s.untilSeat(arena.DrawStart(s.Game, s.Seed, index), env.Seed(s.Seed, uint64(index), arena.SeatStream)))
}

// untilSeat moves at random until it is the seat's turn.
func (s PuzzleSearch) untilSeat(start env.State, seed uint64) env.Turn {
	turn := env.Turn{Start: start, State: start}
	for rng := env.Rand(seed); turn.State.Outcome() == env.Ongoing && turn.State.ToMove() != s.Seat; {
		legal := turn.State.Legal(nil)
		turn = arena.After(turn, legal[rng.IntN(len(legal))])
	}
	return turn
}

func (s PuzzleSearch) grade(ctx context.Context, turn env.Turn) (*Puzzle, error) {
	legal := turn.State.Legal(nil)
	if len(legal) == 0 {
		return nil, nil
	}
	hard, medium := mostWinning(len(legal))
	enough := medium + 1
	if s.Level == "hard" {
		enough = hard + 1
	}
	winning, err := s.winningMoves(ctx, turn.State, enough)
	level := "easy"
	switch {
	case len(winning) == len(legal):
	case len(winning) <= hard:
		level = "hard"
	case len(winning) <= medium:
		level = "medium"
	}
	if len(winning) == 0 || level != cmp.Or(s.Level, level) {
		return nil, err
	}
	puzzle := &Puzzle{
		Start: s.Game.SpecOf(turn.Start), Moves: s.Game.MoveNames(turn.Moves), Level: level,
		Solution: s.Game.Moves[winning[0]], Winning: s.Game.MoveNames(winning), Legal: len(legal), Board: turn.State.String(),
	}
	// Where a spec can give the position itself, no moves are needed.
	if pinned, err := env.Make(s.Game.SpecOf(turn.State)); err == nil && samePosition(pinned.Start(env.Rand(0)), turn.State) {
		puzzle.Start, puzzle.Moves = pinned.Spec(), nil
	}
	return puzzle, nil
}

func samePosition(a, b env.State) bool { return a.(env.Keyed).Position() == b.(env.Keyed).Position() }

// winningMoves returns up to enough of them, or none if any that it had to try could not be settled.
func (s PuzzleSearch) winningMoves(ctx context.Context, state env.State, enough int) (winning []env.Action, err error) {
	prover, err := newProver(s.Game, solver.DefaultMegabytes)
	if err != nil {
		return nil, err
	}
	left := solver.Effort(s.Game)
	wins := func(position env.State) (won, settled bool) {
		outcome := position.Outcome()
		if outcome == env.Ongoing && err == nil && left > 0 {
			var answer env.Answer
			answer, _, err = solver.Attempt(ctx, s.Game, prover, position, env.Question{Positions: left, OutcomeOnly: true})
			outcome, left = answer.Outcome, left-answer.Positions
		}
		return outcome == env.Win(s.Seat), outcome != env.Ongoing
	}
	if won, _ := wins(state); !won {
		return nil, err
	}
	for _, action := range likeliestFirst(state, policy.PretrainedGuide(s.Game)) {
		won, settled := wins(arena.After(env.Turn{State: state}, action).State)
		if !settled {
			return nil, err
		}
		if won {
			winning = append(winning, action)
		}
		if len(winning) == enough {
			break
		}
	}
	return winning, nil
}

// likeliestFirst lists the legal moves in the order of a guide, if there is one.
func likeliestFirst(state env.State, newGuide func() env.Guide) []env.Action {
	legal := state.Legal(nil)
	logits := make([]float32, len(legal))
	if newGuide != nil {
		newGuide().Evaluate(state, legal, logits)
	}
	logitOf := func(action env.Action) float32 { return logits[slices.Index(legal, action)] }
	return slices.SortedStableFunc(slices.Values(legal), func(a, b env.Action) int { return cmp.Compare(logitOf(b), logitOf(a)) })
}
