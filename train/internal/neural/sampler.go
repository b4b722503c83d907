package neural

import (
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/learn"
	"github.com/pounce/pounce/train/learner"
)

// sampler is the method of every on-policy learner: it draws each move from the policy, and notes
// how likely that was. Its games do not depend on the objective, so a cluster's worker needs none.
type sampler struct {
	learner.Setup
	objective models.Objective
}

func (sampler) Head() inference.Head          { return models.PolicyHead }
func (sampler) GamesAtOnce() int              { return VectorGames }
func (s sampler) Objective() models.Objective { return s.objective }

func (s sampler) NewActor(weights Weights) (Actor, error) {
	opponents, err := learn.NewOpponents(s.Config, s.Game, models.Checkpoint{Network: weights.Past})
	if err != nil {
		return nil, err
	}
	var legalLogits []float32
	return NewVectorActor(s.Setup, weights.Playing, opponents, func(c Choice) (env.Action, Target, bool) {
		if c.InOpening {
			return c.Any(), Target{}, false
		}
		legalLogits = legalLogits[:0]
		for _, action := range c.Legal {
			legalLogits = append(legalLogits, c.Logits[action])
		}
		action := c.Draw(1)
		return action, Target{Seat: c.ToMove, Value: models.Tanh(c.Value), LogProb: c.Logits[action] - inference.Softmax(legalLogits)}, true
	}), nil
}

func (s sampler) NewCollator(_, _ *models.Network) Collator {
	return &moveCollator{game: s.Game, state: s.Game.Start(env.Rand(0)), scratch: make([]float32, s.Game.ObservationSize())}
}

// moveCollator gives an example the legal moves, and a policy that is 1 for the move made.
type moveCollator struct {
	game    *env.Game
	state   env.State
	legal   []env.Action
	scratch []float32
}

func (c *moveCollator) Collate(examples []models.Example, samples []Sample) {
	for i, sample := range samples {
		example, ply := &examples[i], sample.Episode.Targets[sample.Target].Ply
		sample.Seek(c.state, ply)
		sample.Observe(c.game, c.state, example.Observation, c.scratch)
		c.legal = c.state.Legal(c.legal[:0])
		example.Actions, example.Policy = example.Actions[:0], example.Policy[:0]
		for _, action := range c.legal {
			example.Actions = append(example.Actions, int(c.game.Image(action, sample.Symmetry)))
			example.Policy = append(example.Policy, 0)
		}
		example.Policy[slices.Index(c.legal, env.Action(sample.Episode.Moves[ply]))] = 1
		example.Value, example.Extra = sample.Value, append(example.Extra[:0], sample.Extra...)
	}
}
