package env_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

func TestParseMove(t *testing.T) {
	game := makeGame(t, "circlecat:rows=5,cols=5,blocked=b2+d3+c4,first=cat")
	state := game.Start(nil)
	for text, want := range map[string]string{
		"z9":                    "z9 is not on the 5x5 board",
		"a0":                    "a0 is not on the 5x5 board",
		"a99999999999999999999": "is not on the 5x5 board",
		"b2":                    "b2 is blocked",
		"c3":                    "the cat is on c3",
		"e5":                    "e5 is not next to the cat on c3",
		"north":                 `"north" is not a move: write one like c2`,
		"":                      "is not a move",
	} {
		if _, err := game.ParseMove(state, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
	unexplained := struct{ env.State }{state}
	if _, err := game.ParseMove(unexplained, "b2"); err == nil || !strings.HasPrefix(err.Error(), "b2 is not legal now (legal: c2") {
		t.Errorf("got %v, want a legal move to be offered", err)
	}
	for _, text := range []string{" B 3\n", "ｅ１", "A3"} {
		action, err := game.ParseMove(state, text)
		if err != nil {
			t.Fatal(err)
		}
		state.Play(action)
	}
	if _, err := game.ParseMove(state, "a1"); !errors.Is(err, env.ErrGameOver) {
		t.Errorf("got %v, want ErrGameOver", err)
	}
}
