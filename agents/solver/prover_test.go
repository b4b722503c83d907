package solver_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents/policy"
	_ "github.com/pounce/pounce/agents/pretrained/circlecat"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
)

type vector struct {
	Game, Winner string
	Evaluations  int
}

func vectors() (all []vector) {
	for line := range bytes.Lines(must(os.ReadFile("testdata/circlecat-values.jsonl"))) {
		all = append(all, vector{})
		must(0, json.Unmarshal(line, &all[len(all)-1]))
	}
	return all
}

func pretrainedProver(game *env.Game, workers int) env.Prover {
	return must(solver.NewProver(game, env.ProverSettings{
		Megabytes: solver.DefaultMegabytes, Workers: workers, NewGuide: policy.PretrainedGuide(game), Proofs: true,
	}))
}

func TestKnownWinnersAreProved(t *testing.T) {
	for i, want := range vectors() {
		if testing.Short() && want.Evaluations > 1000 {
			continue
		}
		game := must(env.Make(want.Game))
		prover, state := pretrainedProver(game, 1+i%2), start(game)
		answer := must(prover.Solve(t.Context(), state, env.Question{OutcomeOnly: true}))
		var proof strings.Builder
		must(0, prover.Prove(t.Context(), state, answer.Claim, &proof))
		if err := game.Exact.Check(state, answer.Claim, strings.Lines(proof.String())); err != nil || game.OutcomeName(answer.Outcome) != want.Winner {
			t.Errorf("%s: %s wins (%v), want %s", want.Game, game.OutcomeName(answer.Outcome), err, want.Winner)
		}
	}
}

type randomGuide struct{ *rand.Rand }

func (g randomGuide) Evaluate(_ env.State, _ []env.Action, logits []float32) float32 {
	for i := range logits {
		logits[i] = g.Float32()
	}
	return 2*g.Float32() - 1
}

func TestOwnProverAgreesWithTheGeneralSolverUnderAnyGuide(t *testing.T) {
	games, positions, wins := uint64(150), 0, map[solver.Result]int{}
	if testing.Short() {
		games = 15
	}
	for _, text := range []string{"rows=5,cols=5,blocks=8-12", "rows=4,cols=7,blocks=9-14,first=cat", "rows=6,cols=6,blocks=15-18", "rows=5,cols=7,blocks=14-17"} {
		game, general := open("circlecat:"+text, solver.DefaultMegabytes)
		var seed uint64
		provers := []env.Prover{pretrainedProver(game, 1), must(solver.NewProver(game, env.ProverSettings{Megabytes: 8}))}
		provers = append(provers, must(solver.NewProver(game, env.ProverSettings{Megabytes: 8, Workers: 2, NewGuide: func() env.Guide {
			seed++
			return randomGuide{env.Rand(seed)}
		}})))
		for _, state := range randomPositions(game, games) {
			if state.Outcome() != env.Ongoing {
				continue
			}
			want := must(general.Result(t.Context(), state))
			positions, wins[want] = positions+1, wins[want]+1
			for i, prover := range provers {
				answer, next := must(prover.Solve(t.Context(), state, env.Question{})), state.Clone()
				if answer.Outcome != want.Outcome(state.ToMove()) || !slices.Contains(state.Legal(nil), answer.Moves[0]) {
					t.Fatalf("prover %d gives %+v, want %d, in\n%s", i, answer, want, state)
				}
				next.Play(answer.Moves[0])
				if must(general.Result(t.Context(), next)).Outcome(next.ToMove()) != answer.Outcome {
					t.Fatalf("prover %d throws its win away with %s in\n%s", i, game.Moves[answer.Moves[0]], state)
				}
			}
		}
	}
	if positions < int(15*games) || wins[solver.Win] < positions/4 || wins[solver.Loss] < positions/4 {
		t.Errorf("only %d positions were tried: %v", positions, wins)
	}
}

func TestGeneralProverKeepsTheResultWithinItsBudget(t *testing.T) {
	for _, text := range []string{"catsmouse:size=6", "circlecat:rows=4,cols=5,blocks=9,eats=1"} {
		game, general := open(text, solver.DefaultMegabytes)
		for _, state := range randomPositions(game, 4) {
			if state.Outcome() != env.Ongoing {
				continue
			}
			answer := must(must(solver.NewProver(game, env.ProverSettings{Megabytes: 8})).Solve(t.Context(), state, env.Question{}))
			if best := must(general.BestMoves(t.Context(), state)); answer.Moves[0] != best[0] {
				t.Fatalf("got %+v, want one of %v in\n%s", answer, best, state)
			}
		}
	}
	game := must(env.Make("dara"))
	answer, err := must(solver.NewProver(game, env.ProverSettings{Megabytes: 8})).Solve(t.Context(), start(game), env.Question{Positions: 5000})
	if !errors.Is(err, env.ErrOutOfPositions) || answer.Positions > 5100 {
		t.Errorf("got %+v and %v", answer, err)
	}
}

func TestABudgetHoldsOnceTheWinnerIsKnown(t *testing.T) {
	game, solved := must(env.Make("dara")), 0
	for _, state := range randomPositions(game, 3) {
		if state.Outcome() != env.Ongoing {
			continue
		}
		answer, err := must(solver.NewProver(game, env.ProverSettings{Megabytes: 8})).Solve(t.Context(), state, env.Question{Positions: 100})
		if answer.Positions > 250 {
			t.Fatalf("it searched %d positions in\n%s", answer.Positions, state)
		}
		if err == nil {
			solved++
		}
	}
	if solved == 0 {
		t.Error("no position was solved")
	}
}

func ExampleNewProver() {
	game := must(env.Make("circlecat:blocks=0"))
	prover := must(solver.NewProver(game, env.ProverSettings{Megabytes: 128, NewGuide: policy.PretrainedGuide(game)}))
	answer := must(prover.Solve(context.Background(), game.Start(nil), env.Question{OutcomeOnly: true}))
	fmt.Println(game.OutcomeName(answer.Outcome))
	// Output: cat
}
