package dqn

import (
	"math"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/learner"
)

// evaluator is what a collator needs of a [inference.Evaluator].
type evaluator interface {
	Evaluate(observations []float32) (advantages, values []float32)
}

type collator struct {
	*method
	online, target evaluator
	state          env.State
	scratch        []float32
	legal          []env.Action
}

func (m *method) NewCollator(online, average *models.Network) neural.Collator {
	return m.newCollator(inference.NewEvaluator(online), inference.NewEvaluator(average))
}

func (m *method) newCollator(online, target evaluator) *collator {
	return &collator{
		method: m, online: online, target: target,
		state: m.game.Start(env.Rand(0)), scratch: make([]float32, m.game.ObservationSize()),
	}
}

func (c *collator) Collate(examples []models.Example, samples []neural.Sample) {
	for i, sample := range samples {
		example, episode := &examples[i], sample.Episode
		from, to := episode.Targets[sample.Target].Ply, c.horizon(episode, sample.Target)
		sample.Seek(c.state, from)
		sample.Observe(c.game, c.state, example.Observation, c.scratch)
		example.Actions = append(example.Actions[:0], int(c.game.Image(env.Action(episode.Moves[from]), sample.Symmetry)))

		seat := c.state.ToMove()
		for _, move := range episode.Moves[from:to] {
			c.state.Play(env.Action(move))
		}
		discount := float32(math.Pow(c.config.SelfPlay.Discount, float64(to-from)))
		example.Value = discount * learner.Sign(c.state.ToMove(), seat) * c.value()
	}
}

// horizon returns the ply at which a target's value is taken: n of the learner's moves on, or
// sooner at a random move, whose outcome is not the policy's.
func (c *collator) horizon(episode *neural.Episode, number int) int {
	for ahead, later := range episode.Targets[number+1:] {
		if ahead+1 == c.config.DQN.Steps || later.Explored {
			return later.Ply
		}
	}
	return len(episode.Moves)
}

// value is the worth of the collator's state to the seat to move. Unless the rules have ended
// the game, the online network picks a legal move and the target network rates it.
func (c *collator) value() float32 {
	c.legal = c.state.Legal(c.legal[:0])
	if len(c.legal) == 0 {
		return c.state.Outcome().Reward(c.state.ToMove())
	}
	c.game.Observe(c.state, c.scratch)
	advantages, _ := c.online.Evaluate(c.scratch)
	best := c.legal[0]
	for _, action := range c.legal {
		if advantages[action] > advantages[best] {
			best = action
		}
	}
	advantages, values := c.target.Evaluate(c.scratch)
	return models.Tanh(values[0] + advantages[best])
}
