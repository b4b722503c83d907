package baselines_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func player(name string, game *env.Game) env.Player {
	return must(agents.New(name, game)).NewPlayer()
}

// randomGame returns the unfinished positions of one game.
func randomGame(game *env.Game, seed uint64) (positions []env.State) {
	rng := env.Rand(seed)
	for state := game.Start(rng); state.Outcome() == env.Ongoing; {
		positions = append(positions, state.Clone())
		legal := state.Legal(nil)
		state.Play(legal[rng.IntN(len(legal))])
	}
	return positions
}

func TestStrength(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for _, test := range []struct {
		game, stronger, weaker string
		seats                  []env.Seat
		leastScore             float64
	}{
		{"dots", "mcts:sims=200", "random", nil, 0.9},
		{"dots", "mcts:sims=400", "mcts:sims=20", nil, 0.8},
		{"dots", "alphabeta", "random", nil, 0.9},
		{"dara", "alphabeta:depth=2", "random", nil, 0.8},
		{"dara", "alphabeta:depth=4", "alphabeta:depth=1", nil, 0.8},
		{"dots:rows=2,cols=3", "perfect", "alphabeta", []env.Seat{1}, 1},
		{"dots:rows=2,cols=2", "perfect", "mcts", []env.Seat{0}, 1},
		{"catsmouse:size=6", "perfect", "perfect", []env.Seat{0}, 1},
	} {
		game := must(env.Make(test.game))
		agent, opponents := must(agents.New(test.stronger, game)), []*agents.Agent{must(agents.New(test.weaker, game))}
		for _, result := range must(eval.Against(t.Context(), agent, opponents, eval.Options{Seats: test.seats, Games: 30, Seed: 1})) {
			if result.Score < test.leastScore || result.DistinctGames < 25 {
				t.Errorf("%s on %s: got %+v, want varied games and a score of %v", test.stronger, test.game, result, test.leastScore)
			}
		}
	}
}

func TestChoiceDependsOnTheTurnAlone(t *testing.T) {
	game := must(env.Make("dots:rows=2,cols=2"))
	for _, name := range []string{"mcts:sims=100", "alphabeta", "perfect"} {
		veteran := player(name, game)
		for seed := range uint64(10) {
			for _, state := range randomGame(game, seed) {
				got := must(veteran.Move(env.Turn{State: state, Rand: env.Rand(seed)}))
				if want := must(player(name, game).Move(env.Turn{State: state, Rand: env.Rand(seed)})); got != want {
					t.Fatalf("%s plays %d, but %d when new, in\n%s", name, got, want, state)
				}
			}
		}
	}
}

func TestLongSearchesGiveUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	game := must(env.Make("dots:rows=4,cols=4"))
	turn := env.Turn{State: game.Start(env.Rand(1)), Rand: env.Rand(1)}.WithContext(ctx)
	for _, name := range []string{"mcts:sims=1000000", "alphabeta:depth=40", "perfect"} {
		if _, err := player(name, game).Move(turn); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestRefusedWhenMade(t *testing.T) {
	for name, want := range map[string]string{
		"perfect":           "dara is far too large",
		"perfect:memory=0":  "memory=0: must be",
		"alphabeta:depth=0": "depth=0: must be",
		"mcts:sims=0":       "sims=0: must be",
	} {
		_, err := agents.New(name, must(env.Make("dara")))
		if _, ok := errors.AsType[spec.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a spec.Error with %q", name, err, want)
		}
	}
}

// endless never ends. After action 1, no move costs any depth.
type endless struct{ free bool }

func (e *endless) ToMove() env.Seat         { return 0 }
func (e *endless) Outcome() env.Outcome     { return env.Ongoing }
func (e *endless) Play(action env.Action)   { e.free = e.free || action == 1 }
func (e *endless) Observe([]float32)        {}
func (e *endless) Clone() env.State         { return new(*e) }
func (e *endless) CopyFrom(other env.State) { *e = *other.(*endless) }
func (e *endless) String() string           { return "" }
func (e *endless) Unsettled() bool          { return e.free }

func (e *endless) Legal(dst []env.Action) []env.Action {
	if e.free {
		return append(dst, 0)
	}
	return append(dst, 0, 1)
}

func init() {
	env.Register(env.Definition{Name: "endless", New: func(*spec.Values) (*env.Game, error) {
		return &env.Game{Moves: []string{"a", "b"}, Start: func(*rand.Rand) env.State { return &endless{} }}, nil
	}})
}

func TestSearchesEndInAGameThatCycles(t *testing.T) {
	for _, name := range []string{"mcts", "alphabeta"} {
		if _, err := player(name, must(env.Make("endless"))).Move(env.Turn{State: &endless{}, Rand: env.Rand(1)}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestALostPerfectCatPlaysByTheSearch(t *testing.T) {
	game := must(env.Make("circlecat:blocks=20"))
	perfect, search := must(agents.New("perfect", game)).NewPlayer(), must(agents.New("pretrained:sims=64", game)).NewPlayer()
	for seed := range uint64(10) {
		// With so many blocks the blocker has won.
		turn := env.Turn{State: game.Start(env.Rand(seed)), Rand: env.Rand(seed)}
		turn.State.Play(must(perfect.Move(turn)))
		if turn.State.Outcome() == env.Ongoing && must(perfect.Move(turn)) != must(search.Move(turn)) {
			t.Errorf("they differ on\n%s", turn.State)
		}
	}
}
