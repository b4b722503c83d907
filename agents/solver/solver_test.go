package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/env/spec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(gameSpec string, megabytes int) (*env.Game, *solver.Solver) {
	game := must(env.Make(gameSpec))
	return game, must(solver.New(game, megabytes))
}

func start(game *env.Game) env.State { return game.Start(env.Rand(1)) }

func wantRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[spec.Error](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a spec.Error with %q", err, want)
	}
}

func TestKnownValues(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	for gameSpec, want := range map[string]solver.Value{
		"dots:rows=1,cols=1": {Result: solver.Loss, Margin: -1},
		"dots:rows=1,cols=2": {Result: solver.Draw},
		"dots:rows=1,cols=3": {Result: solver.Loss, Margin: -1},
		"dots:rows=2,cols=2": {Result: solver.Win, Margin: 2},
		"dots:rows=2,cols=3": {Result: solver.Loss, Margin: -2},
		"dots:rows=2,cols=4": {Result: solver.Win, Margin: 2},
		"dots:rows=3,cols=3": {Result: solver.Loss, Margin: -3},
		"catsmouse:size=6":   {Result: solver.Win, Plies: 25},
		"catsmouse:mouse=b1": {Result: solver.Loss, Plies: 44},
		"catsmouse:mouse=d1": {Result: solver.Loss, Plies: 44},
		"catsmouse:mouse=f1": {Result: solver.Loss, Plies: 44},
		"catsmouse:mouse=h1": {Result: solver.Loss, Plies: 44},
	} {
		game, exact := open(gameSpec, solver.DefaultMegabytes)
		state := start(game)
		if got := must(exact.Value(t.Context(), state)); got != want {
			t.Errorf("%s: got %+v, want %+v", gameSpec, got, want)
		}
		line := must(exact.BestLine(t.Context(), state))
		for _, action := range line {
			state.Play(action)
		}
		points, scored := state.(env.Scored)
		if state.Outcome() != want.Result.Outcome(0) || scored && points.Lead() != want.Margin || !scored && len(line) != want.Plies {
			t.Errorf("%s: the line %v does not give %+v", gameSpec, game.MoveNames(line), want)
		}
	}
}

func TestReachable(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	state := start(must(env.Make("catsmouse"))).(env.Keyed)
	for megabytes, want := range map[int]int{solver.DefaultMegabytes: 895_280, 1: 0} {
		if got := must(solver.Reachable(t.Context(), state, megabytes)); got != want {
			t.Errorf("in %d MB: got %d, want %d", megabytes, got, want)
		}
	}
}

func TestQuickWinOnALargeBoard(t *testing.T) {
	game, exact := open("circlecat:rows=6,cols=6,blocks=0", 64)
	if got := must(exact.Value(t.Context(), start(game))); got.Result != solver.Loss || exact.Stored() > 10_000 {
		t.Errorf("got %+v from %d positions, want the cat to win at little cost", got, exact.Stored())
	}
}

func TestRefusals(t *testing.T) {
	for _, gameSpec := range []string{"dara", "circlecat", "dots:rows=5,cols=5", "dots:rows=12,cols=12"} {
		_, err := solver.New(must(env.Make(gameSpec)), solver.DefaultMegabytes)
		wantRefusal(t, err, gameSpec+" is far too large")
	}
	_, err := solver.New(must(env.Make("dots")), 0)
	wantRefusal(t, err, "from 1 to")
	_, err = solver.New(must(env.Make("ring:keyed=false")), 1)
	wantRefusal(t, err, "env.Keyed")

	game, exact := open("dots", 1)
	_, err = exact.Value(t.Context(), start(game))
	wantRefusal(t, err, "dots is too large to solve in 1 MB")
}

func TestFullTableMakesRoom(t *testing.T) {
	const gameSpec = "dots:rows=3,cols=3"
	game, small := open(gameSpec, 1)
	_, large := open(gameSpec, 64)
	cleared := false
	for _, state := range randomPositions(game, 60) {
		if len(state.Legal(nil)) != 15 {
			continue
		}
		before := small.Stored()
		if got, want := must(small.Value(t.Context(), state)), must(large.Value(t.Context(), state)); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		cleared = cleared || small.Stored() < before
	}
	if !cleared {
		t.Error("the table never filled")
	}
}

// countdown is cancelled after it has been asked some times, and so in the middle of a search.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingSpoilsNothing(t *testing.T) {
	game, exact := open("catsmouse", 64)
	for polls := range 12 {
		if _, err := exact.BestMoves(&countdown{t.Context(), 1000 * polls}, start(game)); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v after %d polls", err, polls)
		}
	}
	if got := must(exact.Value(t.Context(), start(game))); got.Plies != 44 {
		t.Errorf("got %+v", got)
	}
}

func TestGoroutinesShareASolver(t *testing.T) {
	game, shared := open("dots:rows=2,cols=3", 16)
	alone := must(solver.New(game, 16))
	var group sync.WaitGroup
	for _, state := range randomPositions(game, 10) {
		want := must(alone.Value(t.Context(), state))
		group.Go(func() {
			if got := must(shared.Value(t.Context(), state)); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
	group.Wait()
}

// ring is a game with no end: the seats take turns to push a token round a ring.
type ring struct{ at uint64 }

func (r *ring) ToMove() env.Seat                    { return env.Seat(r.at % 2) }
func (r *ring) Outcome() env.Outcome                { return env.Ongoing }
func (r *ring) Legal(dst []env.Action) []env.Action { return append(dst, 0, 1) }
func (r *ring) Play(action env.Action)              { r.at = (r.at + 1 + uint64(action)) % 10 }
func (r *ring) Observe([]float32)                   {}
func (r *ring) Clone() env.State                    { return new(*r) }
func (r *ring) CopyFrom(other env.State)            { *r = *other.(*ring) }
func (r *ring) String() string                      { return fmt.Sprint(r.at) }
func (r *ring) Key(dst []uint64, _ int) []uint64    { return append(dst, r.at) }
func (r *ring) SetKey(key []uint64)                 { r.at = key[0] }
func (r *ring) Position() string                    { return r.String() }

func init() {
	env.Register(env.Definition{
		Name: "ring", Options: []spec.Option{{Name: "keyed", Default: "true"}},
		New: func(options *spec.Values) (*env.Game, error) {
			return &env.Game{Moves: []string{"step", "jump"}, Start: func(*rand.Rand) env.State {
				if options.Bool("keyed") {
					return &ring{}
				}
				return struct{ env.State }{&ring{}}
			}}, nil
		},
	})
}

func TestCycleIsAnError(t *testing.T) {
	game, exact := open("ring", 1)
	_, err := exact.Value(t.Context(), start(game))
	wantRefusal(t, err, "ring cannot be solved, since play can go on for ever")
}

func BenchmarkValue(b *testing.B) {
	for _, gameSpec := range []string{"dots", "catsmouse"} {
		b.Run(gameSpec, func(b *testing.B) {
			for b.Loop() {
				game, exact := open(gameSpec, solver.DefaultMegabytes)
				must(exact.Value(b.Context(), start(game)))
			}
		})
	}
}

func BenchmarkRefusal(b *testing.B) {
	for b.Loop() {
		game, exact := open("dots:rows=4,cols=4", solver.DefaultMegabytes)
		if _, err := exact.Value(b.Context(), start(game)); err == nil {
			b.Fatal("the board was solved")
		}
	}
}

func TestASearchStopsAtThePositionWhereItsContextEnds(t *testing.T) {
	game := must(env.Make("circlecat:rows=26,cols=26,cat=f6+m12+t18+k20"))
	prover := must(solver.NewProver(game, env.ProverSettings{Megabytes: 8}))
	answer, err := prover.Solve(&countdown{t.Context(), 10}, start(game), env.Question{Positions: 100})
	if !errors.Is(err, context.Canceled) || answer.Positions > 20 {
		t.Errorf("got %v after %d positions", err, answer.Positions)
	}
}
