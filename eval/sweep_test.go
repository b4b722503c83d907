package eval_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
)

func TestParseVariation(t *testing.T) {
	for text, want := range map[string]string{
		"blocks=0-3":          "blocks 0 1 2 3",
		"blocks=0..9:4":       "blocks 0 4 8",
		"Blocks = 1, 4-5, 9,": "blocks 1 4 5 9",
		"rows,cols=5,2X3":     "rows+cols 5 2x3",
		"blocked=b2+c3,d4":    "blocked b2+c3 d4",
	} {
		v, err := eval.ParseVariation(text)
		if got := v.Key + " " + strings.Join(v.Values, " "); err != nil || got != want {
			t.Errorf("%q: got %q, %v, want %q", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"blocks": "KEY=VALUES", "=1": "KEY=VALUES", "rows+=1": "KEY=VALUES", "rows=5,cols=5": "KEY=VALUES",
		"blocks=5-1": "upwards", "blocks=1-5:0": "step", "blocks=1-3,2": "twice", "blocks=0-999999999": "more than 1000",
	} {
		_, err := eval.ParseVariation(text)
		if _, isUsage := errors.AsType[spec.Error](err); !isUsage || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a usage error with %q", text, err, want)
		}
	}
}

func newSweep(t *testing.T, game, agent, opponent string, vary ...string) eval.Sweep {
	t.Helper()
	open := func(name string) policy.Maker {
		return func(game *env.Game) (*agents.Agent, error) { return agents.New(name, game) }
	}
	sweep := eval.Sweep{
		Game: game, Agent: open(agent), Opponent: open(opponent),
		Options: func(*env.Game) eval.Options { return eval.Options{Games: 20, Seed: 1} },
	}
	for _, text := range vary {
		variation, err := eval.ParseVariation(text)
		if err != nil {
			t.Fatal(err)
		}
		sweep.Vary = append(sweep.Vary, variation)
	}
	return sweep
}

func runSweep(t *testing.T, sweep eval.Sweep) []eval.Curve {
	t.Helper()
	curves, err := sweep.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return curves
}

// With perfect play the first seat loses 1x1, draws 1x2, wins 2x2 and loses 2x3.
func TestSweepFindsKnownCrossings(t *testing.T) {
	curves := runSweep(t, newSweep(t, "dots", "perfect", "perfect", "rows+cols=1,1x2,2,2x3"))
	if len(curves) != 2 || curves[0].Seat != "first" || curves[1].Seat != "second" {
		t.Fatalf("got %+v, want a curve for each seat", curves)
	}
	for i, want := range []float64{0, 0.5, 1, 0} {
		if first, second := curves[0].Points[i].Score, curves[1].Points[i].Score; first != want || second != 1-want {
			t.Errorf("%s: the seats score %v and %v, want %v for the first", curves[0].Points[i].Game, first, second, want)
		}
	}
	want := []eval.Crossing{{From: "1", To: "2", Rising: true, Clear: true}, {From: "2", To: "2x3", Clear: true}}
	if !slices.Equal(curves[0].Crossings, want) {
		t.Errorf("got %+v, want %+v", curves[0].Crossings, want)
	}
}

func TestSweepMakesAGridOverTheGamesOwnOptions(t *testing.T) {
	// The game is not valid as it stands.
	sweep := newSweep(t, "circlecat:Blocks=99,first=cat", "greedy", "circle", "blocks=0,2", "rows+cols=5,7")
	sweep.Options = func(game *env.Game) eval.Options { return eval.Options{Games: 2}.WithFairOpenings(game) }
	var got [][]string
	for _, curve := range runSweep(t, sweep) {
		got = append(got, []string{curve.Seat, curve.Fixed[0], curve.Points[0].Game, curve.Points[1].Game})
		if curve.Points[0].Openings != 0 {
			t.Error("blocks=0 has openings, and blocks=2 has none")
		}
	}
	want := [][]string{
		{"cat", "5", "circlecat:rows=5,cols=5,blocks=0,first=cat", "circlecat:rows=5,cols=5,blocks=2,first=cat"},
		{"cat", "7", "circlecat:rows=7,cols=7,blocks=0,first=cat", "circlecat:rows=7,cols=7,blocks=2,first=cat"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSweepChecksEveryPointFirst(t *testing.T) {
	sweep := newSweep(t, "circlecat", "circle", "greedy", "blocks=0,1,99")
	sweep.Progress = func(int, int) { t.Error("a game was played") }
	if _, err := sweep.Run(t.Context()); err == nil || !strings.HasPrefix(err.Error(), "at blocks=99: ") {
		t.Errorf("got %v, want an error about blocks=99", err)
	}
}

func TestSweepStopsWhenCancelled(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	sweep := newSweep(t, "circlecat", "circle", "greedy", "blocks=0-20")
	sweep.Progress = func(int, int) { stop() }
	if _, err := sweep.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
