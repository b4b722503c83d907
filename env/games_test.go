package env_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/pounce/pounce/env"
)

// makeGame builds a game or ends the test.
func makeGame(tb testing.TB, spec string) *env.Game {
	tb.Helper()
	game, err := env.Make(spec)
	if err != nil {
		tb.Fatal(err)
	}
	return game
}

// forEachGame runs a check for each built-in game, whose directory has its name.
func forEachGame(t *testing.T, check func(t *testing.T, dir string)) {
	for _, dir := range []string{"catsmouse", "circlecat", "dara", "dots"} {
		t.Run(dir, func(t *testing.T) { check(t, dir) })
	}
}

// TestPerft checks each game's testdata/perft.jsonl, which gives the number of move sequences of each length.
func TestPerft(t *testing.T) { forEachGame(t, checkPerft) }

func checkPerft(t *testing.T, dir string) {
	type vector struct {
		Game  string `json:"game"`
		Nodes []int  `json:"nodes"`
	}
	for _, want := range readLines[vector](t, dir, "perft.jsonl") {
		start := makeGame(t, want.Game).Start(env.Rand(0))
		plies := make([]ply, len(want.Nodes))
		for i := range plies {
			plies[i].state = start.Clone()
		}
		countSequences(plies)
		for i, nodes := range want.Nodes {
			if plies[i].sequences != nodes {
				t.Errorf("%s: %d sequences of %d moves, want %d", want.Game, plies[i].sequences, i+1, nodes)
			}
		}
	}
}

// ply is one depth of a perft walk.
type ply struct {
	state     env.State
	legal     []env.Action
	sequences int
}

func countSequences(plies []ply) {
	here, deeper := &plies[0], plies[1:]
	here.legal = here.state.Legal(here.legal[:0])
	here.sequences += len(here.legal)
	if len(deeper) == 0 {
		return
	}
	for _, action := range here.legal {
		deeper[0].state.CopyFrom(here.state)
		deeper[0].state.Play(action)
		countSequences(deeper)
	}
}

// TestPlaythroughs checks each game's testdata/playthroughs.jsonl, which gives whole games with the
// seat to move and the number of legal moves before each move.
func TestPlaythroughs(t *testing.T) { forEachGame(t, checkPlaythroughs) }

func checkPlaythroughs(t *testing.T, dir string) {
	type vector struct {
		Game        string   `json:"game"`
		Moves       []string `json:"moves"`
		ToMove      []string `json:"to_move"`
		LegalCounts []int    `json:"legal_counts"`
		Winner      string   `json:"winner"`
	}
	for line, want := range readLines[vector](t, dir, "playthroughs.jsonl") {
		game := makeGame(t, want.Game)
		state := game.Start(env.Rand(0))
		for i, move := range want.Moves {
			seat, count := game.Seats[state.ToMove()], len(state.Legal(nil))
			if seat != want.ToMove[i] || count != want.LegalCounts[i] {
				t.Fatalf("line %d, move %d: %s has %d moves, want %s with %d\n%s",
					line+1, i+1, seat, count, want.ToMove[i], want.LegalCounts[i], state)
			}
			action, err := game.ParseMove(state, move)
			if err != nil {
				t.Fatalf("line %d, move %d: %v\n%s", line+1, i+1, err, state)
			}
			state.Play(action)
		}
		if winner := game.OutcomeName(state.Outcome()); winner != want.Winner {
			t.Errorf("line %d: the winner is %q, want %q\n%s", line+1, winner, want.Winner, state)
		}
	}
}

func readLines[T any](t *testing.T, dir, name string) []T {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, "testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	var lines []T
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var line T
		if err := decoder.Decode(&line); err != nil {
			t.Fatalf("%s, line %d: %v", name, len(lines)+1, err)
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		t.Fatalf("%s is empty", name)
	}
	return lines
}
