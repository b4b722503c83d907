package dots

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

func TestEndgameChoices(t *testing.T) {
	const twoChains = "a1-b1 b1-c1 c1-d1 a2-b2 b2-c2 c2-d2 a3-b3 b3-c3 c3-d3"
	const shortAndLong = "a1-b1 b1-c1 c1-d1 d1-e1 b1-b2 c2-d2 d2-e2"
	for _, test := range []struct {
		why, options, moves string
		lines               int
		want                string
	}{
		{"it takes a box", "", "a1-b1 a1-a2 a2-b2", 0, "b1-b2"},
		{"it gives nothing away", "rows=1,cols=2", "a1-b1 a2-b2 b1-c1", 0, "b2-c2 c1-c2"},
		{"it draws any line", "rows=1,cols=4", shortAndLong, 5, "a1-a2 a2-b2 b2-c2 c1-c2 d1-d2 e1-e2"},
		{"it solves from that many lines", "rows=1,cols=4", shortAndLong, 6, "a1-a2 a2-b2"},
		{"it declines", "rows=2,cols=3", twoChains + " a1-a2 b1-b2", 38, "d1-d2"},
	} {
		game, s := after(t, test.options, test.moves)
		player, seen := &endgame{lines: test.lines, exact: game.Exact}, map[string]bool{}
		for seed := range uint64(30) {
			action, err := player.Move(env.Turn{State: s, Rand: env.Rand(seed)})
			if err != nil {
				t.Fatal(err)
			}
			seen[game.Moves[action]] = true
		}
		if got := strings.Join(slices.Sorted(maps.Keys(seen)), " "); got != test.want {
			t.Errorf("%s: got %s, want %s", test.why, got, test.want)
		}
	}
}

func TestEndgameDependsOnTheTurnAlone(t *testing.T) {
	game, s := after(t, "rows=4,cols=4", "")
	veteran := &endgame{lines: 26, exact: game.Exact}
	for seed := uint64(0); s.Outcome() == env.Ongoing; seed++ {
		got, err := veteran.Move(env.Turn{State: s, Rand: env.Rand(seed)})
		want, _ := (&endgame{lines: 26, exact: game.Exact}).Move(env.Turn{State: s, Rand: env.Rand(seed)})
		if err != nil || got != want {
			t.Fatalf("%s: got %d (%v), but a new player chose %d", s.Position(), got, err, want)
		}
		s.Play(got)
	}
	_, err := veteran.Move(env.Turn{State: s})
	if !errors.Is(err, env.ErrGameOver) {
		t.Errorf("after the end: got %v", err)
	}
}

func TestEndgameHonoursTheContext(t *testing.T) {
	game, s := after(t, "rows=4,cols=4", "")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := (&endgame{lines: 40, exact: game.Exact}).Move(env.Turn{State: s, Rand: env.Rand(1)}.WithContext(ctx))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
