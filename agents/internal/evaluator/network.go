// Package evaluator reads networks and tables as opinions of a game's positions.
package evaluator

import (
	"slices"

	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// Architecture fits a network to a game, as the game's encoder shows it.
func Architecture(game *env.Game, kind inference.Kind, head inference.Head, width, depth int) inference.Architecture {
	architecture := inference.Architecture{
		Kind: kind, Head: head, Width: width, Depth: depth,
		Rows: game.Rows, Cols: game.Cols, Planes: len(game.Planes), Actions: len(game.Moves),
	}
	if grid := game.Grid; grid != nil && kind == inference.ResNet {
		architecture.Grid = &inference.Grid{
			Neighbourhood: string(grid.Neighbourhood), Kinds: grid.Kinds, Slots: grid.Slots,
			Focus: slices.Index(game.Planes, grid.Focus),
		}
	}
	return architecture
}

// Observe writes what a network sees of a position, as [env.Game.Observe] does.
type Observe func(state env.State, dst []float32)

// Network evaluates positions with a network. It serves one goroutine.
type Network struct {
	architecture inference.Architecture
	evaluator    *inference.Evaluator
	observe      Observe
	observations []float32
}

// NewNetwork returns an evaluator for the game that the network was made for.
func NewNetwork(network *inference.Network, observe Observe) *Network {
	return &Network{architecture: network.Architecture, evaluator: inference.NewEvaluator(network), observe: observe}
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
		n.observe(query.State, n.observations[i*size:][:size])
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
