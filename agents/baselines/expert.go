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
	var positions int
	if _, keyed := game.Start(env.Rand(0)).(env.Keyed); (keyed || game.Exact != nil) && !game.HasDice() {
		positions = solver.Effort(game)
	}
	if trained, err := policy.Pretrained(game, policy.Options{Simulations: expertSimulations, Prove: positions}); err == nil {
		return trained.NewPlayer, nil
	}
	return func() env.Player {
		player := &mcts{simulations: expertPlayouts, dice: game.HasDice(), state: game.Start(env.Rand(0))}
		if positions == 0 {
			return player
		}
		return solver.NewProving(game, positions, nil, player)
	}, nil
}
