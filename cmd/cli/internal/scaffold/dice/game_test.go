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
		"roll:1 a1 roll:6 f1 roll:2 b1 roll:6 f2":           "",
		"roll:1 a1 roll:6 f1 roll:2 b1 roll:6 f2 roll:3 c1": "x",
		// The first column is full, so x loses a turn.
		"roll:1 a1 roll:1 a2 roll:1 a3 roll:1 a4 roll:6 f1 roll:2 b4 roll:1 roll:3 c4": "o",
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
