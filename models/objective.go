package models

import (
	"math"

	"github.com/pounce/pounce/models/inference"
)

// Example is one position to learn from.
type Example struct {
	Observation []float32
	// Seat is the one to move, which only a pattern network reads.
	Seat int
	// Actions are those whose logits the loss reads: the legal ones for [PolicyObjective], and
	// just the one taken for [QObjective].
	Actions []int
	// Policy holds the target probability of each of Actions. QObjective ignores it.
	Policy []float32
	// Value is the target, from -1 to 1, of the position's value or of the action's Q.
	Value float32
	// Extra is for the further targets of an [Objective] of your own.
	Extra []float32
}

// Loss is the two parts of the training loss, unweighted. The built-in ones are cross-entropies in nats.
type Loss struct {
	Policy, Value float64
	Drift         Drift
}

// Drift is what a policy-gradient objective may report beside its loss. It is logged, and not trained on.
type Drift struct {
	// KL estimates the divergence from the policy that played, and Clipped is 1 if the ratio to that is past the clip.
	KL, Clipped, Entropy float64
}

// Add adds a share of another.
func (d *Drift) Add(other Drift, share float64) {
	d.KL, d.Clipped, d.Entropy = d.KL+share*other.KL, d.Clipped+share*other.Clipped, d.Entropy+share*other.Entropy
}

// Objective is a loss on one example, with its derivatives. It is given the logit of each of
// example.Actions and the value output, before its tanh. It overwrites each logit with the
// derivative by that logit, and returns the loss and the derivative by the value output.
// Several goroutines call it at once.
type Objective func(example *Example, logits []float32, value float32) (loss Loss, byValue float32)

// PolicyObjective is AlphaZero's loss: the policy's cross-entropy plus valueWeight times the value's.
func PolicyObjective(valueWeight float64) Objective {
	return func(example *Example, logits []float32, value float32) (loss Loss, byValue float32) {
		loss.Policy = policyLoss(logits, example.Policy)
		loss.Value, byValue = ValueLoss(value, example.Value)
		return loss, float32(valueWeight) * byValue
	}
}

// QObjective is weight times the cross-entropy of one action's Q, for a [QHead].
func QObjective(weight float64) Objective {
	return func(example *Example, logits []float32, value float32) (loss Loss, byValue float32) {
		loss.Value, byValue = ValueLoss(value+logits[0], example.Value)
		logits[0] = float32(weight) * byValue
		return loss, logits[0]
	}
}

// ValueObjective is the value's cross-entropy alone, for a [ValueHead].
func ValueObjective(example *Example, _ []float32, value float32) (loss Loss, byValue float32) {
	loss.Value, byValue = ValueLoss(value, example.Value)
	return loss, byValue
}

// policyLoss replaces the logits with the gradient by them.
func policyLoss(logits, target []float32) float64 {
	var expected float64
	for i, logit := range logits {
		expected += float64(target[i] * logit)
	}
	logSum := inference.Softmax(logits)
	for i := range logits {
		logits[i] -= target[i]
	}
	return float64(logSum) - expected
}

// ValueLoss is the built-in loss of a value output, and its derivative by that output. It
// reads tanh(output) and the target as chances of winning. Unlike squared error, the
// cross-entropy between them keeps its gradient when a confident value is wrong.
func ValueLoss(output, target float32) (loss float64, gradient float32) {
	size := math.Abs(float64(output))
	return size + math.Log1p(math.Exp(-2*size)) - float64(target*output), Tanh(output) - target
}
