// Package alphazero is Gumbel AlphaZero: a network plays itself through a small search, and
// learns to predict what the search chose and how the game went.
package alphazero

import (
	"math"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/learner"
)

type method struct {
	config configs.Config
	game   *env.Game
}

func init() {
	neural.Register(configs.AlphaZero, func(setup learner.Setup) (neural.Method, error) {
		return New(setup.Config, setup.Game), nil
	})
}

// New returns the method, for package train.
func New(config configs.Config, game *env.Game) neural.Method { return &method{config, game} }

func (*method) Head() inference.Head { return models.PolicyHead }
func (*method) GamesAtOnce() int     { return 1 }

func (m *method) Objective() models.Objective {
	objective := models.PolicyObjective(m.config.Optimizer.ValueWeight)
	return func(example *models.Example, logits []float32, value float32) (models.Loss, float32) {
		kind := neural.Kind(example.Extra[0])
		if kind != neural.Searched {
			shareByLogits(example.Policy, logits)
		}
		loss, byValue := objective(example, logits, value)
		if kind == neural.Drilled {
			return models.Loss{Policy: loss.Policy}, 0
		}
		return loss, byValue
	}
}

// shareByLogits shares a target among its actions as the network does. The gradient is then that of
// the chance of picking any one of them, and no weights are spent on telling them apart.
func shareByLogits(target, logits []float32) {
	for i, share := range target {
		target[i] = -math.MaxFloat32
		if share > 0 {
			target[i] = logits[i]
		}
	}
	inference.Softmax(target)
}
