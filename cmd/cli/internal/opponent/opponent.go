// Package opponent chooses whom a person plays when they name nobody.
package opponent

import (
	"fmt"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
)

const (
	pretrained = "pretrained:sims=200"
	// mostLines bounds the tree of a search before pruning, which keeps a move to a moment.
	mostLines = 1_000_000
	maxDepth  = 8
)

// Default names a decent, quick agent that plays both seats of a game: the pretrained policy
// with search if one was trained on this size of board, and otherwise a search that needs no training.
func Default(game *env.Game) string {
	if agent, err := agents.New(pretrained, game); err == nil && trainedOnItsBoard(agent) {
		return pretrained
	}
	if _, evaluated := game.Start(env.Rand(0)).(env.Evaluated); evaluated {
		return fmt.Sprintf("alphabeta:depth=%d", affordableDepth(game))
	}
	return "mcts"
}

func trainedOnItsBoard(agent *agents.Agent) bool {
	own, err := env.Make(agent.Checkpoint.Game)
	return err == nil && own.Rows == agent.Game.Rows && own.Cols == agent.Game.Cols
}

// affordableDepth judges the size of the tree by the choices along one random opening.
func affordableDepth(game *env.Game) int {
	rng := env.Rand(0)
	state, lines := game.Start(rng), 1
	for depth := range maxDepth {
		legal := state.Legal(nil)
		lines *= len(legal)
		if lines == 0 || lines > mostLines {
			return max(depth, 2)
		}
		state.Play(legal[rng.IntN(len(legal))])
	}
	return maxDepth
}
