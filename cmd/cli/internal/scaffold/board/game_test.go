package main

import (
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
)

func newGame(t *testing.T) *env.Game {
	t.Helper()
	game, err := env.Make("mygame")
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// This test suits any rules. It plays random games, and reports the moves that lead to a fault.
func TestKeepsTheContracts(t *testing.T) {
	if err := envtest.Check(newGame(t)); err != nil {
		t.Fatal(err)
	}
}

// Put games from your own rule book here.
func TestWinners(t *testing.T) {
	game := newGame(t)
	for moves, want := range map[string]string{
		"a1 a2 b1 b2 c1 c2":       "",
		"a1 a2 b1 b2 c1 c2 d1":    "x",
		"a1 e1 a2 d2 a3 b4 e5 c3": "o",
	} {
		turn, err := game.Replay(game.Start(env.Rand(1)), strings.Fields(moves)...)
		if err != nil {
			t.Fatal(err)
		}
		if got := game.OutcomeName(turn.State.Outcome()); got != want {
			t.Errorf("after %s the winner is %q, want %q:\n%s", moves, got, want, turn.State)
		}
	}
}
