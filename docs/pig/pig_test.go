package main

import (
	"errors"
	"math"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/analysis"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func solving(spec string, megabytes int) analysis.Solving {
	game := must(env.Make(spec))
	return analysis.Solving{Game: game, Turn: must(game.SetUp(0, "")), Megabytes: megabytes}
}

// The figures are those of Neller and Presser (2004). With a goal of 2, the first seat wins with p = 5/6 + (1-p)/6.
func TestSolveGivesThePublishedChance(t *testing.T) {
	t.Parallel()
	for spec, want := range map[string]float64{"pig": 0.5306, "pig:goal=2": 6.0 / 7} {
		if got := *must(solving(spec, solver.DefaultMegabytes).Run(t.Context())).Score; math.Abs(got-want) > 0.00005 {
			t.Errorf("%s: got %v, want %v", spec, got, want)
		}
	}
	if _, err := solving("pig", 1).Run(t.Context()); !errors.Is(err, env.ErrOutOfMemory) {
		t.Errorf("in one megabyte: %v", err)
	}
}

func TestHoldingAtTwentyTrailsPerfect(t *testing.T) {
	t.Parallel()
	game := must(env.Make("pig"))
	results := must(eval.Against(t.Context(), must(agents.New("twenty", game)), []*agents.Agent{must(agents.New("perfect", game))}, eval.Options{Games: 5000, Seed: 1}))
	if both := eval.Paired(results)[0]; both.Low > 0.46 || both.High < 0.46 || both.High > 0.48 {
		t.Errorf("got %+v", both)
	}
}
