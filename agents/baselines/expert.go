package baselines

import (
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// These sizes keep a move to about a tenth of a second.
const expertSimulations, expertPlayouts = 400, 10_000

// prepareExpert falls back on tree search with random playouts where no pretrained policy fits.
func prepareExpert(game *env.Game, _ *spec.Values) (func() env.Player, error) {
	if trained, err := policy.Pretrained(game, policy.Options{}); err == nil {
		return Expert(trained).NewPlayer, nil
	}
	positions := provable(game)
	return func() env.Player {
		player := &mcts{simulations: expertPlayouts, dice: game.HasDice(), state: game.Start(env.Rand(0))}
		if positions == 0 {
			return player
		}
		return solver.NewProving(game, positions, nil, player)
	}, nil
}

// Expert returns a trained agent as expert plays it: with search, and the solver where it can prove a move.
func Expert(trained *policy.Agent) *policy.Agent {
	return trained.With(policy.Options{Simulations: expertSimulations, Prove: provable(trained.Game)})
}

// provable is how many positions the solver searches for a move, or 0 if the game has no solver.
func provable(game *env.Game) int {
	if _, keyed := game.Start(env.Rand(0)).(env.Keyed); (keyed || game.Exact != nil) && !game.HasDice() {
		return solver.Effort(game)
	}
	return 0
}
