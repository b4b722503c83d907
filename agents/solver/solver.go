// Package solver finds the exact value of positions.
//
// The general [Solver] takes any game whose states are [env.Keyed], on a small board. Under its
// perfect play each seat of an [env.Scored] game takes as many points as it can; in any other game
// the winner hurries and the loser delays. A game may bring a solver of its own for larger boards,
// as [env.Exact]. [Choose] decides between the two. A game with dice has an [Expectation] instead.
package solver

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// Memory limits, in megabytes.
const (
	DefaultMegabytes = 128
	MaxMegabytes     = 65536
)

// Result is how a game ends for the seat to move. It compares as a number.
type Result int8

// The results.
const (
	Loss Result = iota - 1
	Draw
	Win
)

// Outcome returns the end of the game in which mover has this result.
func (r Result) Outcome(mover env.Seat) env.Outcome {
	switch r {
	case Win:
		return env.Win(mover)
	case Loss:
		return env.Win(mover.Other())
	default:
		return env.Draw
	}
}

// ResultOf is the inverse of [Result.Outcome], for a finished game or a proved claim.
func ResultOf(outcome env.Outcome, seat env.Seat) Result { return Result(outcome.Reward(seat)) }

// Value is what perfect play gives the seat to move.
type Value struct {
	Result Result
	// Margin is its final lead in a Scored game, the points so far included. Otherwise it is 0.
	Margin int
	// Plies is the number of moves left. It is 0 for a draw, and in a Scored game.
	Plies int
}

// Solver answers for the positions of one game, finished ones included, and remembers what it
// has proved. Goroutines may share it, and take turns. No answer depends on earlier questions.
//
// A board that is too large, or a game that cycles, gives a [spec.Error].
type Solver struct {
	megabytes int
	// idle holds the search while nobody uses it. Unlike a mutex, a wait for it can be cancelled.
	idle chan *search
}

// New returns a solver whose table grows up to that many megabytes. It refuses a hopeless board.
func New(game *env.Game, megabytes int) (*Solver, error) {
	s, err := newSearch(game, megabytes)
	if err != nil {
		return nil, err
	}
	if !s.mayHold(game.Positions) {
		return nil, spec.Errorf("%s is far too large to solve in %d MB: choose a smaller board", game.Spec(), megabytes)
	}
	return newSolver(s, megabytes), nil
}

// mayHold allows for alpha-beta at its very best, which visits the square root of a tree.
func (s *search) mayHold(positions float64) bool {
	return math.Sqrt(positions) <= float64(s.table.capacity())
}

func newSolver(s *search, megabytes int) *Solver {
	solver := &Solver{megabytes: megabytes, idle: make(chan *search, 1)}
	solver.idle <- s
	return solver
}

func checkMemory(megabytes int) error {
	if megabytes < 1 || megabytes > MaxMegabytes {
		return spec.Errorf("memory is %d: must be from 1 to %d megabytes", megabytes, MaxMegabytes)
	}
	return nil
}

func newSearch(game *env.Game, megabytes int) (*search, error) {
	if err := checkMemory(megabytes); err != nil {
		return nil, err
	}
	if game.HasDice() {
		return nil, spec.Errorf("%s %w", game.Spec(), ErrDice)
	}
	start, keyed := game.Start(env.Rand(0)).(env.Keyed)
	if !keyed {
		return nil, notKeyed(game)
	}
	s := &search{game: game, folder: env.NewFolder(game), deadline: math.MaxInt64}
	key := start.Key(nil, 0)
	if scored, ok := start.(env.Scored); ok {
		s.scored, key = true, scored.RestKey(nil, 0)
	}
	s.table = newTable(len(key), int64(megabytes)<<20)
	for seat := range s.history {
		s.history[seat] = make([]int, len(game.Moves))
	}
	return s, nil
}

func notKeyed(game *env.Game) error {
	return spec.Errorf("%s cannot be solved: its states must implement env.Keyed", game.Spec())
}

// memoryError words [env.ErrOutOfMemory] for a user.
type memoryError struct {
	game      string
	megabytes int
}

func (e memoryError) Unwrap() error { return env.ErrOutOfMemory }

func (e memoryError) Error() string {
	return fmt.Sprintf("%s is too large to solve in %d MB: choose a smaller board, or allow more memory", e.game, e.megabytes)
}

func tooLarge(game *env.Game, megabytes int) error {
	return spec.Errorf("%w", memoryError{game.Spec(), megabytes})
}

// Result says who wins. It is much cheaper than Value.
func (s *Solver) Result(ctx context.Context, state env.State) (Result, error) {
	return ask(ctx, s, func(search *search) Result { return Result(search.result(state.(env.Keyed))) })
}

// Value says who wins, and by how much or how soon.
func (s *Solver) Value(ctx context.Context, state env.State) (Value, error) {
	keyed := state.(env.Keyed)
	return ask(ctx, s, func(search *search) Value {
		score := search.score(keyed)
		if search.scored {
			margin := score + lead(keyed, state.ToMove())
			return Value{Result: Result(sign(margin)), Margin: margin}
		}
		if score == 0 {
			return Value{Result: Draw}
		}
		return Value{Result: Result(sign(score)), Plies: win - max(score, -score)}
	})
}

// BestMoves returns the moves that keep the whole Value, in ascending order.
func (s *Solver) BestMoves(ctx context.Context, state env.State) ([]env.Action, error) {
	return ask(ctx, s, func(search *search) []env.Action { return search.bestMoves(state.(env.Keyed), math.MaxInt) })
}

// BestLine plays the first of the BestMoves until the game ends.
func (s *Solver) BestLine(ctx context.Context, state env.State) ([]env.Action, error) {
	position := state.Clone().(env.Keyed)
	var line []env.Action
	for position.Outcome() == env.Ongoing {
		best, err := ask(ctx, s, func(search *search) []env.Action {
			if len(line) == longestLine {
				search.err = errEndless
			}
			return search.bestMoves(position, 1)
		})
		if err != nil {
			return nil, err
		}
		line = append(line, best[0])
		position.Play(best[0])
	}
	return line, nil
}

// Watch has progress, unless it is nil, told now and then how many positions have been searched.
func (s *Solver) Watch(progress func(positions int)) {
	search := <-s.idle
	defer func() { s.idle <- search }()
	if progress != nil {
		search.progress = func(expanded int64) { progress(int(expanded)) }
	}
}

// Stored is the number of positions in the table. Symmetric ones count once.
func (s *Solver) Stored() int {
	search := <-s.idle
	defer func() { s.idle <- search }()
	return search.table.used
}

// ask gives question the search to itself.
func ask[T any](ctx context.Context, s *Solver, question func(*search) T) (T, error) {
	var none T
	var search *search
	select {
	case search = <-s.idle:
		defer func() { s.idle <- search }()
	case <-ctx.Done():
		return none, ctx.Err()
	}
	inherited := search.table.used
	search.ctx, search.err = ctx, ctx.Err()
	answer := question(search)
	if errors.Is(search.err, errFull) && inherited > 0 {
		// The room that earlier questions took up may be all that this one lacks.
		search.forget()
		answer = question(search)
	}
	switch err := search.err; {
	case err == nil:
		return answer, nil
	case errors.Is(err, errFull):
		search.forget()
		return none, tooLarge(search.game, s.megabytes)
	case errors.Is(err, errEndless):
		return none, spec.Errorf("%s cannot be solved, since play can go on for ever: it needs a move limit that is part of its key",
			search.game.Spec())
	default:
		return none, err
	}
}

func (s *search) forget() {
	s.table.clear()
	clear(s.history[0])
	clear(s.history[1])
	s.err = nil
}
