package dara

import (
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
)

var (
	_ env.Keyed     = (*state)(nil)
	_ env.Evaluated = (*state)(nil)
	_ env.Unsettled = (*state)(nil)
	_ env.Explained = (*state)(nil)
)

func TestConformance(t *testing.T) {
	for _, options := range []string{
		"", "protect=false,quiet=1", "rows=3,cols=3", "rows=3,cols=4,pieces=3,quiet=10000", "rows=4,cols=4,pieces=4,quiet=20",
		"rows=3,cols=8,quiet=9", "rows=8,cols=5,quiet=9", "rows=8,cols=8,pieces=24,quiet=4",
	} {
		t.Run(options, func(t *testing.T) {
			game := makeGame(t, "dara:"+options)
			if testing.Short() && game.Rows*game.Cols > 20 {
				t.Skip("the board is large")
			}
			t.Parallel()
			if err := envtest.Check(game); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestShapeFollowsTheBoard(t *testing.T) {
	for options, want := range map[string]struct{ pieces, symmetries, keyWords int }{
		"":                        {12, 3, 1},
		"rows=3,cols=3":           {4, 7, 1},
		"rows=4,cols=6":           {11, 3, 1},
		"rows=5,cols=7":           {12, 3, 1},
		"rows=5,cols=7,quiet=200": {12, 3, 2},
		"rows=8,cols=8,pieces=31": {31, 7, 2},
	} {
		game := makeGame(t, "dara:"+options)
		start := game.Start(nil).(*state)
		got := want
		got.pieces, got.symmetries, got.keyWords = start.variant.pieces, len(game.Symmetries), len(start.Key(nil, 0))
		if got != want {
			t.Errorf("%q: got %+v, want %+v", options, got, want)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for options, want := range map[string]string{
		"rows=2":                 "from 3 to 8",
		"cols=9":                 "from 3 to 8",
		"pieces=2":               "from 3 to",
		"pieces=15":              "at most 14",
		"rows=3,cols=3,pieces=5": "at most 4",
		"protect=maybe":          "true or false",
		"quiet=0":                "from 1 to",
	} {
		if _, err := env.Make("dara:" + options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", options, err, want)
		}
	}
}

func TestPositionsBoundsTheReachable(t *testing.T) {
	game := makeGame(t, "dara:rows=3,cols=3,quiet=4")
	seen := map[uint64]bool{}
	var visit func(s state)
	visit = func(s state) {
		key := s.Key(nil, 0)[0]
		if seen[key] {
			return
		}
		seen[key] = true
		for _, action := range s.Legal(nil) {
			next := s
			next.Play(action)
			visit(next)
		}
	}
	visit(*game.Start(nil).(*state))
	if reachable := float64(len(seen)); game.Positions < reachable || game.Positions > 20*reachable {
		t.Errorf("the bound is %v for %v positions", game.Positions, reachable)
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
