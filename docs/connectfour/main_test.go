package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/alphazero"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestKeepsTheContracts(t *testing.T) {
	if err := envtest.Check(must(env.Make("connectfour"))); err != nil {
		t.Fatal(err)
	}
}

func count(state env.State, depth int) (lines int) {
	if depth == 0 {
		return 1
	}
	for _, action := range state.Legal(nil) {
		next := state.Clone()
		next.Play(action)
		lines += count(next, depth-1)
	}
	return lines
}

// Full columns first show at seven moves, and wins at eight.
func TestCountsOfLines(t *testing.T) {
	if got := count(new(state), 8); got != 5_673_234 {
		t.Errorf("%d lines of eight moves, want 5,673,234", got)
	}
}

func TestDiagonalsWin(t *testing.T) {
	for _, moves := range []string{"abbccdcddgd", "gffeededdad"} {
		s := new(state)
		for i, col := range moves {
			s.Play(env.Action(col - 'a'))
			if won := s.Outcome() == env.Win(0); won != (i == len(moves)-1) {
				t.Errorf("after %s the outcome is %v", moves[:i+1], s.Outcome())
			}
		}
	}
}

// The defaults for a bare board bring parity and a growing replay, which no preset has.
func TestDefaultsGiveTheSameWeightsOnAnyNumberOfWorkers(t *testing.T) {
	weights := func(workers string) []float32 {
		config, dir := must(configs.Load("connectfour.yaml", "algorithm=alphazero", "budget.games=64", "evaluation.games=1", workers)), t.TempDir()
		must(train.Run(t.Context(), config, dir, train.Options{}))
		network := must(models.Load(filepath.Join(dir, "best.safetensors"))).Network
		if config.Replay.Share == 0 || !network.Architecture.Grid.Parity {
			t.Fatalf("these are not the defaults for a bare board: %+v", config)
		}
		return network.Parameters
	}
	if !slices.Equal(weights("workers=1"), weights("workers=3")) {
		t.Error("the weights differ")
	}
}

func TestAStoredStudyKeepsTheDefaultsThatItHad(t *testing.T) {
	path := filepath.Join(t.TempDir(), "study.yaml")
	must(0, os.WriteFile(path, []byte("game: connectfour\ntune: {space: {selfplay.epsilon: [0, 0.1]}}"), 0o666))
	stored := map[string]string{"replay.reuse": "2", "search.simulations": "12", "network.pooling": "true or false"}
	stored["algorithm"] = "alphazero"
	configs.Migrate(stored)
	got := must(must(configs.LoadStudy(path)).WithDefaults(stored)).Base
	if got.Replay.Reuse != 2 || got.Defaults()["search.lambda"] != "0.9" || got.Section().(alphazero.Settings).Simulations != 12 || got.Replay.Share != 0 || got.Network.Parity {
		t.Errorf("it goes on with %+v", got)
	}
}

func TestColumnsAreTappedAndDiscsKeepTheirColours(t *testing.T) {
	game := must(env.Make("connectfour"))
	picture := game.Picture(must(game.SetUp(0, "", "d")).State)
	column := env.Shape{Form: env.BarForm, Role: env.Ground, At: env.Centre(0, 3), To: env.Centre(5, 3), Size: 0.96, Spot: "d"}
	disc := env.Shape{Form: env.DiscForm, Role: env.Owned(0), At: env.Centre(5, 3), Size: 0.72}
	if !slices.Contains(picture.Shapes, column) || !slices.Contains(picture.Shapes, disc) || !slices.Equal(picture.Clicks[3], []string{"d"}) {
		t.Errorf("got %+v", picture)
	}
}
