package main

import (
	"testing"
	"testing/fstest"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/train"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestKeepsTheContracts(t *testing.T) {
	game, err := env.Make("tictactoe")
	if err != nil {
		t.Fatal(err)
	}
	if err := envtest.Check(game); err != nil {
		t.Fatal(err)
	}
}

func TestIsADraw(t *testing.T) {
	game := must(env.Make("tictactoe"))
	start := game.Start(env.Rand(1))
	if result := must(must(solver.New(game, 1)).Result(t.Context(), start)); result != solver.Draw {
		t.Errorf("the result is %d, want a draw", result)
	}
	if positions := must(solver.Reachable(t.Context(), start.(env.Keyed), 1)); positions != 5478 {
		t.Errorf("got %d positions, want 5478", positions)
	}
}

func TestEveryLearnerLearnsIt(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for _, test := range []struct {
		algorithm, games, opponent string
		leastScore                 float64
	}{
		// Nobody beats perfect, so half the points means no loss.
		{"qlearning", "200000", "perfect", 0.5},
		{"alphazero", "6000", "random", 0.8},
		{"dqn", "4000", "random", 0.8},
	} {
		t.Run(test.algorithm, func(t *testing.T) {
			config := must(configs.Load("tictactoe.yaml", "algorithm="+test.algorithm, "budget.games="+test.games))
			summary := must(train.Run(t.Context(), config, t.TempDir(), train.Options{}))
			agent := must(agents.New(summary.Best, nil))
			opponents := []*agents.Agent{must(agents.New(test.opponent, agent.Game))}
			for _, result := range must(eval.Against(t.Context(), agent, opponents, eval.Options{Games: 1000, Seed: 7})) {
				if result.Score < test.leastScore {
					t.Errorf("got %+v, want a score of %v", result, test.leastScore)
				}
			}
		})
	}
}

func TestOnlyItsOwnPresetsAreListed(t *testing.T) {
	configs.AddPresets(fstest.MapFS{"noughts.yaml": {Data: []byte("# A table.\ngame: tictactoe\nalgorithm: qlearning\n")}})
	if presets := configs.Presets(); len(presets) != 1 || presets[0] != (configs.Preset{Name: "noughts", Summary: "A table."}) {
		t.Errorf("the presets are %v", presets)
	}
	if config, err := configs.Load("noughts"); err != nil || config.Algorithm != configs.QLearning {
		t.Errorf("got %v, %v", config.Algorithm, err)
	}
}
