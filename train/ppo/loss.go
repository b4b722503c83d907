package ppo

import (
	"math"
	"slices"

	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
)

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
	logProb := logits[slices.Index(example.Policy, 1)] - logSum
	gain, byLogProb := c.surrogate(float32(math.Exp(float64(logProb-example.Extra[logProbAt]))), example.Extra[advantageAt])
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
