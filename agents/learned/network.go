// Package learned reads networks and tables as opinions of a game's positions: each is a
// [search.Evaluator], and serves one goroutine.
package learned

import (
	"slices"

	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// Network evaluates positions with a network. It serves one goroutine.
type Network struct {
	architecture inference.Architecture
	evaluator    *inference.Evaluator
	game         *env.Game
	observations []float32
}

// NewNetwork returns an evaluator for a network that sees the game's encoder: see [env.Game.WithEncoder].
func NewNetwork(game *env.Game, network *inference.Network) *Network {
	return &Network{architecture: network.Architecture, evaluator: inference.NewEvaluator(network), game: game}
}

// NewInt8Network is [NewNetwork] for a search or a solver, which gains more by speed than it loses by rounding.
func NewInt8Network(game *env.Game, network *inference.Network) *Network {
	return &Network{architecture: network.Architecture, evaluator: inference.NewInt8Evaluator(network), game: game}
}

// Evaluate writes the logit of each legal action, and returns the value for the seat to move.
// A Q network's logits are its advantages, and its value is its greatest Q.
func (n *Network) Evaluate(state env.State, legal []env.Action, logits []float32) float32 {
	queries := [1]search.Query{{State: state, Legal: legal, Logits: logits}}
	n.EvaluateBatch(queries[:])
	return queries[0].Value
}

// EvaluateBatch implements [search.BatchEvaluator].
func (n *Network) EvaluateBatch(queries []search.Query) {
	a := &n.architecture
	size := a.Rows * a.Cols * a.Planes
	n.observations = slices.Grow(n.observations[:0], len(queries)*size)[:len(queries)*size]
	for i, query := range queries {
		n.game.Observe(query.State, n.observations[i*size:][:size])
	}
	logits, values := n.evaluator.Evaluate(n.observations)
	for i, query := range queries {
		for j, action := range query.Legal {
			query.Logits[j] = logits[i*a.Actions+int(action)]
		}
		if a.Head == inference.QHead {
			values[i] += slices.Max(query.Logits)
		}
		queries[i].Value = inference.Tanh(values[i])
	}
}
