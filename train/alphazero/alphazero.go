// Package alphazero is Gumbel AlphaZero: a network plays itself through a small search, and
// learns to predict what the search chose and how the game went.
package alphazero

import (
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/learner"
)

type method struct {
	config configs.Config
	game   *env.Game
}

func init() {
	neural.Register(configs.AlphaZero, func(setup learner.Setup) (neural.Method, error) { return New(setup.Config, setup.Game), nil })
}

// New returns the method, for package train.
func New(config configs.Config, game *env.Game) neural.Method { return &method{config, game} }

func (*method) Head() models.Head { return models.PolicyHead }
func (*method) GamesAtOnce() int  { return 1 }

func (m *method) Objective() models.Objective {
	return models.PolicyObjective(m.config.Optimizer.ValueWeight)
}
