package eval

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/store"
)

// entries enters a run of so many checkpoints, which are never read, and then random.
func entries(t *testing.T, saved int) Entries {
	t.Helper()
	run := store.Dir(t.TempDir())
	for number := range saved {
		if err := run.Write(store.CheckpointFile(number+1), strings.NewReader("")); err != nil {
			t.Fatal(err)
		}
	}
	game, err := env.Make("dots")
	if err != nil {
		t.Fatal(err)
	}
	return Entries{Names: []string{string(run), "random"}, Game: game, New: func(name string, game *env.Game) (*agents.Agent, error) {
		return &agents.Agent{Name: name, Game: game}, nil
	}}
}

func TestARunEntersEvenlySpacedCheckpoints(t *testing.T) {
	e := entries(t, 5)
	for most, want := range map[int][]int{0: {1, 2, 3, 4, 5}, 1: {5}, 3: {1, 3, 5}, 9: {1, 2, 3, 4, 5}} {
		isThinned := false
		e.Checkpoints, e.Thinned = most, func(string, int, int) { isThinned = true }
		all, anchor, err := e.Open()
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		for _, agent := range all[:anchor] {
			got = append(got, store.CheckpointNumber(agent.Name))
		}
		if !slices.Equal(got, want) || all[anchor].Name != "random" || isThinned != (len(want) < 5) {
			t.Errorf("at most %d: got %v before the anchor, thinned: %t; want %v", most, got, isThinned, want)
		}
	}
}

func TestAnAnchorMustPlay(t *testing.T) {
	e := entries(t, 2)
	e.Anchor = e.Names[0]
	if all, anchor, err := e.Open(); err != nil || len(all) != 4 || anchor != 3 {
		t.Errorf("a run as the anchor: got %d entrants, anchor %d, %v", len(all), anchor, err)
	}
	e.Anchor = "mcts"
	if _, _, err := e.Open(); err == nil || !strings.Contains(err.Error(), "does not play") {
		t.Errorf("got %v", err)
	}
	e.Names, e.Anchor, e.New = []string{"random", "smartguess"}, "nobody", nil
	if _, _, err := e.Open(); !errors.Is(err, ErrAnchor) {
		t.Errorf("got %v", err)
	}
}

func TestEntriesAreNeitherTooFewNorTooMany(t *testing.T) {
	for _, names := range [][]string{nil, {"random"}} {
		if _, _, err := (Entries{Names: names}).Open(); err == nil {
			t.Errorf("%q made a tournament", names)
		}
	}
	crowd := Entries{Names: slices.Repeat([]string{"random"}, MaxEntrants+1)}
	if _, _, err := crowd.Open(); !errors.Is(err, ErrTooMany) {
		t.Errorf("got %v", err)
	}
}
