// Package learned reads networks and tables as policies of a game. Each of its evaluators
// serves one goroutine.
package learned

import (
	"github.com/pounce/pounce/agents/internal/evaluator"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
)

// Architecture fits a network to a game, as the game's encoder shows it.
func Architecture(game *env.Game, kind models.Kind, head models.Head, width, depth int) models.Architecture {
	return models.ArchitectureOf(evaluator.Architecture(game, inference.Kind(kind), inference.Head(head), width, depth))
}

// Network evaluates positions with a network.
type Network struct{ network evaluator.Network }

// NewNetwork returns an evaluator for a network that sees the standard encoder.
func NewNetwork(network *models.Network) *Network {
	return &Network{*evaluator.NewNetwork(network.Inference(), env.State.Observe)}
}

// Evaluate writes the logit of each legal action, and returns the value for the seat to move.
// A Q network's logits are its advantages, and its value is its greatest Q.
func (n *Network) Evaluate(state env.State, legal []env.Action, logits []float32) float32 {
	return n.network.Evaluate(state, legal, logits)
}

// Cached is a Network that remembers its answers, for searches. It never changes a result, but
// must be told to Forget when the weights change.
type Cached struct{ cached evaluator.Cached }

// NewCached returns an evaluator for a network that sees the standard encoder.
func NewCached(network *models.Network) *Cached {
	return &Cached{*evaluator.NewCached(network.Inference(), env.State.Observe)}
}

// NewCachedFor returns an evaluator for a network that sees the game's encoder: see [env.Game.WithEncoder].
func NewCachedFor(game *env.Game, network *models.Network) *Cached {
	return &Cached{*evaluator.NewCached(network.Inference(), game.Observe)}
}

// Forget empties the cache.
func (c *Cached) Forget() { c.cached.Forget() }

// Evaluate is [Network.Evaluate].
func (c *Cached) Evaluate(state env.State, legal []env.Action, logits []float32) float32 {
	return c.cached.Evaluate(state, legal, logits)
}

// EvaluateBatch implements [search.BatchEvaluator].
func (c *Cached) EvaluateBatch(queries []search.Query) { c.cached.EvaluateBatch(queries) }

// Table evaluates positions with a Q table, whose rows are for folded positions.
type Table evaluator.Table

// NewTable returns an evaluator for a game whose states are [env.Keyed].
func NewTable(game *env.Game, table *models.Table) *Table {
	return (*Table)(evaluator.NewTable(game, (*inference.Table)(table)))
}

// Evaluate writes the Q of each legal action and returns the greatest. What the table has
// not met is worth zero.
func (t *Table) Evaluate(state env.State, legal []env.Action, q []float32) float32 {
	return (*evaluator.Table)(t).Evaluate(state, legal, q)
}
