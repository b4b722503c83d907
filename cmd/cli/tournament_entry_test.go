package cli

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models/store"
)

// runEntries enters a run of so many checkpoints, which are never read, and then random.
func runEntries(t *testing.T, saved int) entries {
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
	return entries{Names: []string{string(run), "random"}, Game: game, New: func(_, name string, game *env.Game) (*agents.Agent, error) {
		return &agents.Agent{Name: name, Game: game}, nil
	}}
}

func TestARunEntersEvenlySpacedCheckpoints(t *testing.T) {
	e := runEntries(t, 5)
	for most, want := range map[int][]int{0: {1, 2, 3, 4, 5}, 1: {5}, 3: {1, 3, 5}, 9: {1, 2, 3, 4, 5}} {
		isThinned := false
		e.Checkpoints, e.Thinned = most, func(string, int, int) { isThinned = true }
		all, anchor, err := e.open()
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
	e := runEntries(t, 2)
	e.Anchor = e.Names[0]
	if all, anchor, err := e.open(); err != nil || len(all) != 4 || anchor != 3 {
		t.Errorf("a run as the anchor: got %d entrants, anchor %d, %v", len(all), anchor, err)
	}
	e.Anchor = "mcts"
	if _, _, err := e.open(); err == nil || !strings.Contains(err.Error(), "does not play") {
		t.Errorf("got %v", err)
	}
	e.Names, e.Anchor, e.New = []string{"random", "smartguess"}, "nobody", policy.Named
	if _, _, err := e.open(); !errors.Is(err, errAnchor) {
		t.Errorf("got %v", err)
	}
}

func TestEntriesAreNeitherTooFewNorTooMany(t *testing.T) {
	for _, names := range [][]string{nil, {"random"}} {
		if _, _, err := (entries{Names: names}).open(); err == nil {
			t.Errorf("%q made a tournament", names)
		}
	}
	crowd := entries{Names: slices.Repeat([]string{"random"}, eval.MaxEntrants+1)}
	if _, _, err := crowd.open(); !errors.Is(err, errTooMany) {
		t.Errorf("got %v", err)
	}
}
