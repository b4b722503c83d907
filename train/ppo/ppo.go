// Package ppo is proximal policy optimisation (Schulman et al., 2017) with action masks.
//
// The network plays a generation of games by drawing moves from its policy. Each move gets an
// advantage: how much better things went than the network's value had foreseen. A few epochs of
// minibatches then make moves with a positive advantage likelier, and the others less likely. A
// clip keeps the policy near the one that played, since the games say little about any other.
//
// It uses only what a learner of your own can: see package [rollout].
package ppo

import (
	"math"
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/learner"
	"github.com/pounce/pounce/train/learner/rollout"
)

func newLearner(setup learner.Setup, settings Settings) (learner.Learner, error) {
	objective := clipped{clip: float32(settings.Clip), entropy: float32(settings.Entropy), valueWeight: setup.Config.Optimizer.ValueWeight}
	return rollout.NewLearner(setup, objective.loss, func(rollouts []rollout.Rollout, epoch func([]rollout.Sample) error) error {
		samples := samplesOf(rollouts, setup.Config.SelfPlay.Discount, settings.Lambda)
		for range settings.Epochs {
			if err := epoch(samples); err != nil {
				return err
			}
		}
		return nil
	})
}

// The places in a sample's Extra.
const (
	advantageAt = iota
	logProbAt
)

// samplesOf gives each step its return as the value's target, and its advantage. Values lie between
// -1 and 1 in every game, so the advantages need no normalising.
func samplesOf(rollouts []rollout.Rollout, discount, lambda float64) (samples []rollout.Sample) {
	for _, game := range rollouts {
		for i, advantage := range advantages(game, discount, lambda) {
			step := game.Steps[i]
			samples = append(samples, rollout.Sample{
				Step: step, Value: step.Value + advantage, Extra: []float32{advantageAt: advantage, logProbAt: step.LogProb},
			})
		}
	}
	return samples
}

// advantages is generalised advantage estimation (Schulman et al., 2016), for two seats. It works
// back from the result, which is the only reward:
//
//	A[t] = γ · sign · (V[t+1] + λ·A[t+1]) − V[t]
//
// Values belong to the seat that moves, so sign is -1 if the next step is the other seat's, and 1
// if a seat moves again. An opponent's moves are not steps, but γ counts them too.
func advantages(game rollout.Rollout, discount, lambda float64) []float32 {
	all := make([]float32, len(game.Steps))
	ahead, seat, ply := game.Result, env.Seat(0), game.Plies
	for i, step := range slices.Backward(game.Steps) {
		shrink := float32(math.Pow(discount, float64(ply-step.Ply)))
		all[i] = shrink*learner.Sign(seat, step.Seat)*ahead - step.Value
		ahead, seat, ply = step.Value+float32(lambda)*all[i], step.Seat, step.Ply
	}
	return all
}

// clipped is PPO's loss, equation 9 of the paper. With r the ratio of the move's probability now to
// that when it was played, and A its advantage, the policy's part is
//
//	−min(r·A, clip(r, 1−ε, 1+ε)·A) − entropy·H
//
// An example lists only the legal moves, and that is the action mask: the others take no part in
// the softmax or in its entropy H, and get no gradient.
type clipped struct {
	clip, entropy float32
	valueWeight   float64
}

// loss is a [models.Objective].
func (c clipped) loss(example *models.Example, logits []float32, value float32) (loss models.Loss, byValue float32) {
	// This spares most games an allocation for each example.
	var room [256]float32
	probabilities := append(room[:0], logits...)
	logSum := inference.Softmax(probabilities)
	var entropy float32
	for i, probability := range probabilities {
		entropy -= probability * (logits[i] - logSum)
	}
	logRatio := float64(logits[slices.Index(example.Policy, 1)] - logSum - example.Extra[logProbAt])
	ratio := math.Exp(logRatio)
	gain, byLogProb := c.surrogate(float32(ratio), example.Extra[advantageAt])
	// This estimate of the divergence has no bias, and is never negative.
	loss.Drift = models.Drift{KL: math.Expm1(logRatio) - logRatio, Entropy: float64(entropy)}
	if math.Abs(ratio-1) > float64(c.clip) {
		loss.Drift.Clipped = 1
	}
	for i, probability := range probabilities {
		byEntropy := -probability * (logits[i] - logSum + entropy)
		logits[i] = -byLogProb*(example.Policy[i]-probability) - c.entropy*byEntropy
	}
	loss.Policy = float64(-gain - c.entropy*entropy)
	loss.Value, byValue = models.ValueLoss(value, example.Value)
	return loss, float32(c.valueWeight) * byValue
}

// surrogate returns what a move gains, and its derivative by the move's log-probability. That is
// zero once the ratio has moved past the clip in the direction that the advantage asks for.
func (c clipped) surrogate(ratio, advantage float32) (gain, byLogProb float32) {
	bounded := min(max(ratio, 1-c.clip), 1+c.clip)
	if bounded*advantage < ratio*advantage {
		return bounded * advantage, 0
	}
	return ratio * advantage, ratio * advantage
}
