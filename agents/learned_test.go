package agents_test

import (
	"math"
	"slices"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
)

// Weights this large give logits in the millions, the greatest of them often illegal.
func TestHugeIllegalLogitsLeaveAPolicy(t *testing.T) {
	game, err := env.Make("dots:rows=2,cols=2")
	if err != nil {
		t.Fatal(err)
	}
	network, err := inference.NewNetwork(learned.Architecture(game, inference.Architecture{Kind: inference.MLP, Head: models.PolicyHead, Width: 16, Depth: 1}), env.Rand(1))
	if err != nil {
		t.Fatal(err)
	}
	for i := range network.Parameters {
		network.Parameters[i] *= 1e4
	}
	checkpoint := &models.Checkpoint{Game: game.Spec(), ObservationVersion: game.ObservationVersion, Discount: 1, Network: network}
	for _, sims := range []int{0, 1, 16} {
		agent, err := agents.FromCheckpoint("huge", checkpoint, game, sims)
		if err != nil {
			t.Fatal(err)
		}
		player := agent.NewPlayer()
		for state := game.Start(env.Rand(0)); state.Outcome() == env.Ongoing; {
			priors, value := player.(policy.Advisor).Advise(state)
			action, err := player.Move(env.Turn{State: state})
			var legalSum float64
			for _, legal := range state.Legal(nil) {
				legalSum += float64(priors[legal])
			}
			if err != nil || !slices.Contains(state.Legal(nil), action) || !(math.Abs(legalSum-1) < 1e-5) || !(value*value <= 1) {
				t.Fatalf("sims=%d: move %d (%v), priors %v, value %v in\n%s", sims, action, err, priors, value, state)
			}
			state.Play(action)
		}
	}
}
