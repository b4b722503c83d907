package main

import (
	"errors"
	"math"
	"strings"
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

func TestAGoProgramRollsForItsPlayers(t *testing.T) {
	game := must(env.Make("pig"))
	agent := must(agents.New("twenty", game))
	player, rng, dice := agent.NewPlayer(), env.Rand(1), env.Rand(2)
	state := game.Start(rng)
	moves := env.Roll(state, dice, nil)
	for state.Outcome() == env.Ongoing {
		action, err := player.Move(env.Turn{State: state, Rand: rng})
		if err != nil {
			t.Fatal(err)
		}
		state.Play(action)
		moves = env.Roll(state, dice, append(moves, action))
	}
	names := game.MoveNames(moves)
	if _, err := agent.MoveAfter(names...); !errors.Is(err, env.ErrGameOver) {
		t.Errorf("after %v: %v", names, err)
	}
	if _, err := agent.MoveAfter("roll"); err == nil || !strings.Contains(err.Error(), "a roll is due") {
		t.Errorf("with a roll due: %v", err)
	}
}
