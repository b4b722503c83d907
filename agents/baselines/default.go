package baselines

import (
	"fmt"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
)

const (
	// mostLines bounds the tree of a search before pruning, which keeps a move to a moment.
	mostLines        = 1_000_000
	deepestDefault   = 8
	coachSimulations = 200
)

// Default names whom a person plays when they name nobody. It is decent, quick and plays both seats: the pretrained policy
// with search if one was trained on this size of board, and otherwise a search that needs no training.
func Default(game *env.Game) string {
	if trained, err := policy.Pretrained(game, policy.Options{}); err == nil && trainedOnItsBoard(trained) {
		return Coach(trained).Name
	}
	if _, evaluated := game.Start(env.Rand(0)).(env.Evaluated); evaluated {
		return fmt.Sprintf("alphabeta:depth=%d", affordableDepth(game))
	}
	return "mcts"
}

// Coach returns a trained agent as it gives hints and reviews: at no level, and with a quick search.
func Coach(trained *policy.Agent) *policy.Agent {
	return trained.With(policy.Options{Simulations: coachSimulations})
}

func trainedOnItsBoard(trained *policy.Agent) bool {
	own, err := env.Make(trained.Checkpoint.Game)
	return err == nil && own.Rows == trained.Game.Rows && own.Cols == trained.Game.Cols
}

// affordableDepth judges the size of the tree by the choices along one random opening.
func affordableDepth(game *env.Game) int {
	rng := env.Rand(0)
	state, lines := game.Start(rng), 1
	for depth := range deepestDefault {
		for range env.Roll(state, rng, nil) {
			lines = min(lines*len(game.Rolls), mostLines)
		}
		legal := state.Legal(nil)
		lines *= len(legal)
		if lines == 0 || lines > mostLines {
			return max(depth, 2)
		}
		state.Play(legal[rng.IntN(len(legal))])
	}
	return deepestDefault
}
