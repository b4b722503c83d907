// Package neural holds the tools of a learner that trains a network: a [Replay] of past games, and
// a [Trainer] that takes a step of the optimiser on all the cores. The learner owns its loop and
// calls them; package alphazero is the one to read first.
package neural

import (
	"cmp"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// Kit is a network and the tools that train it. A learner embeds it, and adds Advance.
type Kit struct {
	learner.Setup
	Pool    *selfplay.Pool
	Replay  *Replay
	Trainer *Trainer
}

// NewKit returns the tools for a fresh network of the shape that the config gives. Config.Workers must be positive.
func NewKit(setup learner.Setup, head inference.Head, objective models.Objective, actors selfplay.Actors) (Kit, error) {
	network, err := setup.NewNetwork(head)
	if err != nil {
		return Kit{}, err
	}
	return NewKitFor(setup, network, objective, actors)
}

// NewKitFor is [NewKit] for a network that the learner has made.
func NewKitFor(setup learner.Setup, network *models.Network, objective models.Objective, actors selfplay.Actors) (Kit, error) {
	pool, err := selfplay.NewPool(setup, network, actors)
	if err != nil {
		return Kit{}, err
	}
	var games []*env.Game
	for i, board := range pool.Boards {
		if err := cmp.Or(checkBatch(setup.Config.Optimizer, pool.OnBoard(i, network), len(pool.Boards)), checkEpisodes(setup.Config, board.Game, network.Architecture.Head)); err != nil {
			return Kit{}, err
		}
		games = append(games, board.Game)
	}
	return Kit{setup, pool, newReplay(setup.Config, games), newTrainer(setup.Config, pool, network, objective)}, nil
}

// SharedPool lets a cluster play the learner's games.
func (k Kit) SharedPool() *selfplay.Pool { return k.Pool }

// Close ends any programs among the opponents.
func (k Kit) Close() { k.Pool.Close() }

// Model returns the moving average of the weights.
func (k Kit) Model() *models.Checkpoint { return &models.Checkpoint{Network: k.Trainer.Average} }

// Adopt starts a new learner from the weights of a checkpoint of its own shape.
func (k Kit) Adopt(from *models.Checkpoint) error {
	for _, network := range []*models.Network{k.Trainer.Online, k.Trainer.Average, k.Pool.Playing, k.Pool.Past} {
		if network != nil {
			copy(network.Parameters, from.Network.Parameters)
		}
	}
	return nil
}
