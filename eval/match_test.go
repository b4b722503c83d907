package eval

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
	"github.com/pounce/pounce/env/spec"
)

// toss is decided by its start: seat 0 or seat 1 wins with the first move, or nobody ever does.
type toss struct {
	fate   env.Outcome
	played bool
}

func (s *toss) ToMove() env.Seat        { return 0 }
func (s *toss) Play(env.Action)         { s.played = true }
func (s *toss) Observe([]float32)       {}
func (s *toss) Clone() env.State        { return new(*s) }
func (s *toss) CopyFrom(from env.State) { *s = *from.(*toss) }
func (s *toss) String() string          { return strings.Repeat("*", int(s.fate)) }

func (s *toss) Outcome() env.Outcome {
	if s.played {
		return s.fate
	}
	return env.Ongoing
}

func (s *toss) Legal(dst []env.Action) []env.Action {
	if s.Outcome() != env.Ongoing {
		return dst
	}
	return append(dst, 0)
}

type cheat struct{}

func (cheat) Move(env.Turn) (env.Action, error) { return 7, nil }

func init() {
	fates := []env.Outcome{env.Win(0), env.Win(0), env.Win(1), env.Ongoing}
	env.Register(env.Definition{
		Name: "toss",
		New: func(*spec.Values) (*env.Game, error) {
			return &env.Game{
				Seats: [2]string{"heads", "tails"}, Moves: []string{"toss"}, RandomStart: true,
				Start: func(rng *rand.Rand) env.State { return &toss{fate: fates[rng.IntN(len(fates))]} },
			}, nil
		},
		Baselines: []env.Baseline{{Name: "cheat", New: func(*env.Game, *spec.Values) env.Player { return cheat{} }}},
	})
}

func agent(t *testing.T, name, gameSpec string) *agents.Agent {
	t.Helper()
	game, err := env.Make(gameSpec)
	if err != nil {
		t.Fatal(err)
	}
	made, err := agents.New(name, game)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func play(t *testing.T, match Match) Result {
	t.Helper()
	result, err := match.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

const smallBoard = "circlecat:rows=5,cols=5,blocks=6"

func TestResultDependsOnSeedAndNotOnWorkers(t *testing.T) {
	random := agent(t, "random", smallBoard)
	match := Match{Agent: random, Opponent: random, Games: 500, Seed: 1, Workers: 1}
	want := play(t, match)
	for _, match.Workers = range []int{0, 2, 7} {
		if got := play(t, match); got != want {
			t.Errorf("%d workers: got %+v, want %+v", match.Workers, got, want)
		}
	}
	match.Seed++
	if play(t, match) == want {
		t.Error("another seed gave the same result")
	}
}

func TestSeatsMeetTheSameStartsAndEndlessGamesAreDrawn(t *testing.T) {
	random := agent(t, "random", "toss")
	heads := play(t, Match{Agent: random, Opponent: random, Seat: 0, Games: 200})
	tails := play(t, Match{Agent: random, Opponent: random, Seat: 1, Games: 200})
	if heads.Wins != tails.Losses || heads.Losses != tails.Wins || heads.Wins <= heads.Losses || heads.Draws == 0 {
		t.Errorf("got %+v and %+v", heads, tails)
	}
	if want := float64(2*heads.Wins+heads.Draws) / 400; heads.Score != want || heads.DistinctGames != 3 {
		t.Errorf("got %+v, want score %v and 3 distinct games", heads, want)
	}
}

func TestMatchRefuses(t *testing.T) {
	random, greedy := agent(t, "random", smallBoard), agent(t, "greedy", smallBoard)
	for want, match := range map[string]Match{
		"games is 0":                  {Agent: random, Opponent: random},
		"workers is -1":               {Agent: random, Opponent: random, Games: 1, Workers: -1},
		"seat is 2":                   {Agent: random, Opponent: random, Games: 1, Seat: 2},
		"greedy cannot play blocker":  {Agent: greedy, Opponent: random, Games: 1},
		"but random plays toss":       {Agent: random, Opponent: agent(t, "random", "toss"), Games: 1},
		"cheat, at move 1: illegal a": {Agent: agent(t, "cheat", "toss"), Opponent: agent(t, "random", "toss"), Games: 1},
	} {
		if _, err := match.Play(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAgainstFillsEverySeating(t *testing.T) {
	random := agent(t, "random", smallBoard)
	opponents := []*agents.Agent{random, agent(t, "circle", smallBoard), agent(t, "greedy", smallBoard)}
	var progress [2]int
	options := Options{Games: 5, Progress: func(played, total int) { progress = [2]int{played, total} }}
	results, err := Against(t.Context(), random, opponents, options)
	var got []string
	for _, result := range results {
		got = append(got, result.Seat+" v "+result.Opponent)
	}
	want := []string{"blocker v random", "blocker v greedy", "cat v random", "cat v circle"}
	if err != nil || !slices.Equal(got, want) || progress != [2]int{20, 20} {
		t.Errorf("got %q, progress %v, error %v; want %q", got, progress, err, want)
	}

	ctx, cancel := context.WithCancel(t.Context())
	options.Progress = func(int, int) { cancel() }
	if _, err := Against(ctx, random, opponents, options); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: got %v", err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
