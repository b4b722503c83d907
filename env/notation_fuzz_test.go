package env_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/env/spec"
)

var fuzzedSpecs = []string{
	"circlecat:rows=5,cols=6,blocks=2-4", "CircleCat: rows=5, cols=5, cat=b2+c3, eats=1, blocked=a1+d4, first=cat",
	"dara:rows=4,cols=4,pieces=4,protect=false,quiet=9", "dots:rows=2,cols=3", "catsmouse:size=6,mouse=b1",
}

// randomPosition plays up to so many moves, and stops before the one that would end the game.
func randomPosition(game *env.Game, seed uint64, plies int) env.State {
	rng := env.Rand(seed)
	state := game.Start(rng)
	for range plies {
		legal, next := state.Legal(nil), state.Clone()
		if next.Play(legal[rng.IntN(len(legal))]); next.Outcome() != env.Ongoing {
			break
		}
		state = next
	}
	return state
}

func isShortLine(err error) bool {
	return len(err.Error()) < 600 && !strings.Contains(err.Error(), "\n")
}

func FuzzGameSpec(f *testing.F) {
	for _, text := range append(fuzzedSpecs, "", ":", "dots:rows=99999999999999999999", "circlecat:blocks=-1-", "circlecat:cat=+", "dara:=,=") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		game, err := env.Make(text)
		if err != nil {
			if !errors.As(err, new(spec.Error)) || !isShortLine(err) {
				t.Fatalf("got %q, want a spec.Error of one short line", err)
			}
			return
		}
		if again := makeGame(t, game.Spec()); again.Spec() != game.Spec() {
			t.Errorf("%s is tidied again, to %s", game.Spec(), again.Spec())
		}
		start := game.Start(env.Rand(0))
		if pinned := makeGame(t, game.SpecOf(start)).Start(env.Rand(1)); pinned.String() != start.String() {
			t.Errorf("%s starts at\n%s\nwant\n%s", game.SpecOf(start), pinned, start)
		}
		randomPosition(game, 0, 8).Observe(make([]float32, game.ObservationSize()))
	})
}

func FuzzMove(f *testing.F) {
	var games []*env.Game
	for _, text := range fuzzedSpecs {
		game, err := env.Make(text)
		if err != nil {
			f.Fatal(err)
		}
		games = append(games, game)
	}
	for i, text := range []string{"c3", " B2 - c3", "xa1", "b1-a1", "b1-c2", "", "-", "x", "a0-a1", "a01", "a1-a1-a1", "é9", strings.Repeat("a1", 500)} {
		f.Add(text, uint8(i), uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, seed, plies uint8) {
		for _, game := range games {
			state := randomPosition(game, uint64(seed), int(plies%32))
			action, err := game.ParseMove(state, text)
			if err != nil {
				if !isShortLine(err) {
					t.Errorf("%s: got %q, want one short line", game.Spec(), err)
				}
				continue
			}
			if again, err := game.ParseMove(state, game.Moves[action]); err != nil || again != action || !slices.Contains(state.Legal(nil), action) {
				t.Errorf("%s: read as %s, which is not legal (%v) in\n%s", game.Spec(), game.Moves[action], err, state)
			}
		}
	})
}
