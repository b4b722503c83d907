package dara

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

func greedyMove(t *testing.T, turn env.Turn) env.Action {
	t.Helper()
	action, err := new(greedy).Move(turn)
	if err != nil {
		t.Fatal(err)
	}
	return action
}

func TestGreedyChoices(t *testing.T) {
	for c, want := range map[scene]string{
		{"", "xx.x/..../oo.o", sliding, 0, ""}:           "d1-c1",
		{"", "x..x/..x./oo.o", sliding, 0, ""}:           "c2-c3",
		{"", "xx.x/x.../oo.o/...o", sliding, 0, "d1-c1"}: "xa3 xb3 xd3",
		{"", "x..x/x.../oo.o", dropping, 0, ""}:          "c3",
		{"", "oo.x/ox../x...", sliding, 0, ""}:           "d1-c1",
	} {
		game, s := c.play(t)
		played := map[string]bool{}
		for seed := range uint64(50) {
			played[game.Moves[greedyMove(t, env.Turn{State: s, Rand: env.Rand(seed)})]] = true
		}
		if got := strings.Join(slices.Sorted(maps.Keys(played)), " "); got != want {
			t.Errorf("%s: it plays %s, want %s", s.Position(), got, want)
		}
	}
}

func TestGreedyBeatsRandom(t *testing.T) {
	const games = 400
	game, won := makeGame(t, "dara"), 0
	for seed := range uint64(games) {
		rng, seat := env.Rand(seed), env.Seat(seed%2)
		s := game.Start(rng)
		for s.Outcome() == env.Ongoing {
			if legal := s.Legal(nil); s.ToMove() != seat {
				s.Play(legal[rng.IntN(len(legal))])
			} else {
				s.Play(greedyMove(t, env.Turn{State: s, Rand: rng}))
			}
		}
		if s.Outcome() == env.Win(seat) {
			won++
		}
	}
	t.Logf("it won %d of %d games", won, games)
	if won < games*85/100 {
		t.Fail()
	}
}
