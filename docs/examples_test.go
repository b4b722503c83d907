package docs_test

// The fragments of Go that the pages show, with what they need to run.

import (
	"context"
	"fmt"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/agents/policy"
	_ "github.com/pounce/pounce/agents/pretrained/circlecat"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/learner"
)

func TestARunPlaysFromGo(t *testing.T) {
	t.Chdir(t.TempDir())
	must(train.Run(t.Context(), must(configs.Load("dots", "budget.games=4", "evaluation.games=1")), "runs/dots", train.Options{}))

	agent, err := agents.New("runs/dots:sims=200", nil)
	must(0, err)
	move, err := agent.MoveAfter("a1-b1", "a2-b2")
	must(0, err)
	if _, err := agent.MoveAfter("a1-b1", "a2-b2", move); err != nil {
		t.Errorf("its move cannot be played: %v", err)
	}
}

func TestALevelPlaysFromGo(t *testing.T) {
	game, rng := must(env.Make("circlecat:first=cat")), env.Rand(1)
	state := game.Start(rng)

	trained, err := policy.Pretrained(game, policy.Options{Level: 4})
	must(0, err)
	cat := trained.NewPlayer()
	action, err := cat.Move(env.Turn{State: state, Rand: rng})
	must(0, err)
	state.Play(action)
	if next := game.Seats[state.ToMove()]; next != "blocker" {
		t.Errorf("the %s is to move", next)
	}
}

func weightedValue(example *models.Example, logits []float32, value float32) (models.Loss, float32) {
	clear(logits) // This loss does not depend on them.
	weight, guess := example.Extra[0], models.Tanh(value)
	miss := guess - example.Value
	return models.Loss{Value: float64(weight * miss * miss)}, 2 * weight * miss * (1 - guess*guess)
}

// Half of the examples ask for the opposite value, but weigh nothing.
func TestAnOwnLossIsLearned(t *testing.T) {
	setup := must(learner.NewSetup(must(configs.Load("dots", "game=dots:rows=1,cols=2", "network.width=8", "network.depth=1")), ""))
	game, network := setup.Game, must(setup.NewNetwork(models.PolicyHead))
	state := game.Start(env.Rand(1))
	gradient, optimizer := must(models.NewGradientOf(weightedValue, network, 64, 64)), models.NewOptimizer(network)
	for i := range gradient.Examples {
		example := &gradient.Examples[i]
		game.Observe(state, example.Observation)
		example.Value, example.Extra = float32(i%2)-0.5, []float32{float32(i % 2)}
	}
	evaluator, legal := learned.NewCachedFor(game, network), state.Legal(nil)
	before := evaluator.Evaluate(state, legal, make([]float32, len(legal)))
	for range 200 {
		must(gradient.Compute())
		optimizer.Step([]*models.Gradient{gradient}, 0.002, 0)
	}
	evaluator.Forget()
	if after := evaluator.Evaluate(state, legal, make([]float32, len(legal))); after < 0.4 || after > 0.6 {
		t.Errorf("the value went from %v to %v, want 0.5", before, after)
	}
}

type firstMove struct{}

func (firstMove) Move(turn env.Turn) (env.Action, error) { return turn.State.Legal(nil)[0], nil }

func score(ctx context.Context, game *env.Game) (eval.Result, error) {
	mine := agents.FromPlayer("first-move", game, func() env.Player { return firstMove{} })
	random, err := agents.New("random", game)
	if err != nil {
		return eval.Result{}, err
	}
	return eval.Match{Agent: mine, Opponent: random, Games: 400, Seed: 1}.Play(ctx)
}

// One box has four lines, so the second seat always takes it.
func Example_scoringAnyPlayer() {
	result := must(score(context.Background(), must(env.Make("dots:rows=1,cols=1"))))
	fmt.Println(result.Wins, "wins and", result.Losses, "losses")
	// Output: 0 wins and 400 losses
}
