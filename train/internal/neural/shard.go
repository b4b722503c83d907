package neural

import (
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/selfplay"
)

// Shard is where a part of a batch is made into examples. It serves one goroutine.
type Shard struct {
	Game *env.Game
	// State is the position at hand.
	State env.State

	online, average *models.Network
	evaluators      [2]*inference.Evaluator
	gradient        *models.Gradient
	// work is that of one gradient.
	work    float64
	scratch []float32
	legal   []env.Action
}

// NewShard returns a shard for a board and the networks that are fitted to it.
func NewShard(game *env.Game, online, average *models.Network) *Shard {
	return &Shard{Game: game, State: game.Start(env.Rand(0)), online: online, average: average, scratch: make([]float32, game.ObservationSize())}
}

// Seek sets State to the position of a sample, by playing its episode again.
func (s *Shard) Seek(sample *Sample) {
	target := sample.Target()
	if target.Key != nil {
		s.State.(env.Keyed).SetKey(target.Key)
		return
	}
	s.State.CopyFrom(sample.Start)
	for _, move := range sample.Episode.Moves[:target.Ply] {
		sample.Episode.Play(s.State, move)
	}
}

// Observe writes the observation of State under a symmetry.
func (s *Shard) Observe(dst []float32, symmetry int) {
	if symmetry == 0 {
		s.Game.Observe(s.State, dst)
		return
	}
	s.Game.Observe(s.State, s.scratch)
	s.Game.Symmetries[symmetry-1].Observation(dst, s.scratch)
}

// Legal returns the legal moves of State, which are valid until the next call.
func (s *Shard) Legal() []env.Action {
	s.legal = s.State.Legal(s.legal[:0])
	return s.legal
}

// SetPolicy gives an example the legal moves of State under a symmetry, and their shares of a policy.
func (s *Shard) SetPolicy(example *models.Example, shares []selfplay.Share, symmetry int) {
	var total float32
	for _, share := range shares {
		total += float32(share.Weight)
	}
	example.Actions, example.Policy = example.Actions[:0], example.Policy[:0]
	for _, action := range s.Legal() {
		var probability float32
		if len(shares) > 0 && env.Action(shares[0].Action) == action {
			probability, shares = float32(shares[0].Weight)/total, shares[1:]
		}
		example.Actions = append(example.Actions, int(s.Game.Image(action, symmetry)))
		example.Policy = append(example.Policy, probability)
	}
}

// Evaluate runs the network being trained, and then its moving average, on State.
func (s *Shard) Evaluate() (online, average Outputs) {
	if s.evaluators[0] == nil {
		s.evaluators = [2]*inference.Evaluator{inference.NewEvaluator(s.online), inference.NewEvaluator(s.average)}
	}
	s.Observe(s.scratch, 0)
	run := func(evaluator *inference.Evaluator) Outputs {
		logits, values := evaluator.Evaluate(s.scratch)
		return Outputs{logits, values[0]}
	}
	return run(s.evaluators[0]), run(s.evaluators[1])
}

// Outputs are a network's for one position. Logits is by action, and Value is before its tanh.
type Outputs struct {
	Logits []float32
	Value  float32
}
