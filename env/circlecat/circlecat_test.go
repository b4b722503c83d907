package circlecat

import (
	"math"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
)

var (
	_ env.Keyed     = (*state)(nil)
	_ env.Evaluated = (*state)(nil)
	_ env.Pinned    = (*state)(nil)
	_ env.Explained = (*state)(nil)
)

func TestConformance(t *testing.T) {
	for _, options := range []string{
		"", "blocks=0", "blocks=0-60,first=cat", "cat=b2,blocked=a1+c2+f6",
		"rows=3,cols=3", "rows=4,cols=4", "rows=3,cols=26", "rows=26,cols=3", "rows=8,cols=8",
		"rows=26,cols=26,blocks=338",
		"cat=e6+g6", "eats=1", "rows=3,cols=3,eats=9", "rows=4,cols=4,cat=b2+c2+b3+c3,blocks=8",
		"rows=7,cols=7,cat=c3+d3+c4+d4+e4+d5+b6+f2,eats=2,blocks=0-24,first=cat", "rows=5,cols=6,cat=c3+d3,eats=1,blocked=b3+e3",
	} {
		t.Run(options, func(t *testing.T) {
			game := makeGame(t, "circlecat:"+options)
			if testing.Short() && game.Rows*game.Cols > 100 {
				t.Skip("the board is large")
			}
			t.Parallel()
			if err := envtest.Check(game); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestKeysAreShort(t *testing.T) {
	for options, want := range map[string]int{"rows=7,cols=8": 1, "rows=8,cols=8": 2, "": 2, "rows=26,cols=26": 11} {
		start := makeGame(t, "circlecat:"+options).Start(env.Rand(1)).(env.Keyed)
		if words := len(start.Key(nil, 0)); words != want {
			t.Errorf("%q: a key has %d words, want %d", options, words, want)
		}
	}
}

func TestText(t *testing.T) {
	start := makeGame(t, "circlecat:rows=3,cols=4,blocked=d3+a2").Start(nil).(env.Keyed)
	const drawing = "   a b c d\n 1 . . . .\n 2  # . C .\n 3 . . . #\n"
	if start.String() != drawing {
		t.Errorf("got\n%swant\n%s", start, drawing)
	}
	if got, want := start.Position(), "cat=c2 to_move=blocker blocked=a2+d3"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A search that ends on the cat's turn must not judge the position as if the blocker were to move.
func TestEvaluateAllowsForTheCatsStep(t *testing.T) {
	game := makeGame(t, "circlecat:first=cat,blocks=20")
	for seed := range uint64(200) {
		start, best := game.Start(env.Rand(seed)), math.MaxInt
		for _, action := range start.Legal(nil) {
			next := start.Clone()
			next.Play(action)
			best = min(best, next.(env.Evaluated).Evaluate())
		}
		if got := start.(env.Evaluated).Evaluate(); got != best {
			t.Fatalf("seed %d: %d, but %d after the cat's best step", seed, got, best)
		}
	}
}

// makeGame builds a game or ends the test.
func makeGame(tb testing.TB, spec string) *env.Game {
	tb.Helper()
	game, err := env.Make(spec)
	if err != nil {
		tb.Fatal(err)
	}
	return game
}
