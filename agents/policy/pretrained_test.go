package policy_test

import (
	"testing"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/dara"
	"github.com/pounce/pounce/models/inference"
)

func TestPretrainedPrefersANetworkThatIsBoundToTheBoard(t *testing.T) {
	game := must(env.Make("dara:rows=4,cols=4,pieces=4"))
	for _, shape := range []inference.Architecture{
		{Kind: inference.ResNet, Head: inference.PolicyHead, Width: 4, Depth: 1},
		{Kind: inference.Pattern, Head: inference.ValueHead, Width: 4, Depth: 1, Windows: &inference.Windows{}},
	} {
		network := must(inference.NewNetwork(learned.Architecture(game, shape), env.Rand(1)))
		policy.Register(must((&inference.Checkpoint{Game: game.Spec(), ObservationVersion: game.ObservationVersion, Network: network}).Encode()))
	}
	for board, want := range map[string]inference.Kind{game.Spec(): inference.Pattern, "dara:rows=4,cols=5,pieces=4": inference.ResNet} {
		if got := must(policy.Pretrained(must(env.Make(board)), policy.Options{})).Checkpoint.Network.Architecture.Kind; got != want {
			t.Errorf("%s got a %s network, want a %s one", board, got, want)
		}
	}
}

func TestASolverIsGuidedByTheSmallerNetworkOfItsBoard(t *testing.T) {
	for board, smaller := range map[string]bool{"circlecat": true, "circlecat:rows=7,cols=7": true, "dots:rows=5,cols=5": false} {
		game := must(env.Make(board))
		state := game.Start(env.Rand(1))
		value := func(guide env.Guide) float32 {
			legal := state.Legal(nil)
			return guide.Evaluate(state, legal, make([]float32, len(legal)))
		}
		player := must(policy.Pretrained(game, policy.Options{}))
		if differs := value(policy.PretrainedGuide(game)()) != value(player.NewGuide()); differs != smaller {
			t.Errorf("%s: the guide is another network: %t", board, differs)
		}
	}
}
