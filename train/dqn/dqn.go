// Package dqn is deep Q-learning (Mnih et al., 2015) with a duelling head, double Q, masked
// n-step targets, and the moving average of the weights as its target network. It steps
// through the vector gym environment, against itself or a fixed opponent.
package dqn

import (
	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/learn"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/learner"
)

type method struct {
	config configs.Config
	game   *env.Game
	// opponent, that of dqn.opponent, takes the place of the lineup unless it is nil.
	opponent *agents.Agent
}

func init() {
	neural.Register(configs.DeepQ, func(setup learner.Setup) (neural.Method, error) {
		if setup.Config.DQN.Opponent == "" {
			return New(setup.Config, setup.Game, nil), nil
		}
		opponent, err := setup.Config.Agent(setup.Config.DQN.Opponent, setup.Game)
		return New(setup.Config, setup.Game, opponent), err
	})
}

// New returns the method, for package train. A nil opponent means those of selfplay.opponents.
func New(config configs.Config, game *env.Game, opponent *agents.Agent) neural.Method {
	return &method{config, game, opponent}
}

func (*method) Head() inference.Head { return models.QHead }
func (*method) GamesAtOnce() int     { return neural.VectorGames }

func (m *method) Objective() models.Objective {
	return models.QObjective(m.config.Optimizer.ValueWeight)
}

func (m *method) NewActor(weights neural.Weights) (neural.Actor, error) {
	opponents, err := m.newOpponents(weights.Past)
	if err != nil {
		return nil, err
	}
	return neural.NewVectorActor(learner.Setup{Config: m.config, Game: m.game}, weights.Playing, opponents, m.choose), nil
}

func (m *method) newOpponents(past *models.Network) (*learn.Opponents, error) {
	if m.opponent != nil {
		return learn.Only(m.opponent)
	}
	return learn.NewOpponents(m.config, m.game, models.Checkpoint{Network: past})
}

// choose plays at random now and then, and otherwise draws from softmax(advantage / temperature),
// which among a hundred moves tries the promising ones far more often than ε alone would.
func (m *method) choose(c neural.Choice) (action env.Action, target neural.Target, learned bool) {
	if c.InOpening || c.Rand.Float64() < m.config.SelfPlay.Epsilon {
		return c.Any(), neural.Target{Explored: true}, true
	}
	return c.Draw(m.config.DQN.Temperature), neural.Target{}, true
}
