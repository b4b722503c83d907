package models

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pounce/pounce/models/inference"
)

func TestOwnObjectiveIsMinimised(t *testing.T) {
	// Squared error, of the first logit against Extra and of the raw value against Value.
	squared := func(example *Example, logits []float32, value float32) (Loss, float32) {
		logitMiss, valueMiss := logits[0]-example.Extra[0], value-example.Value
		clear(logits)
		logits[0] = 2 * logitMiss
		return Loss{Policy: float64(logitMiss * logitMiss), Value: float64(valueMiss * valueMiss)}, 2 * valueMiss
	}
	a, rng := architectures()["hex"], rand.New(rand.NewPCG(6, 6))
	network := must(inference.NewNetwork(a, rng))
	g := must(NewGradientOf(squared, network, 1, 1))
	fill(g.Examples, a, rng)
	example := &g.Examples[0]
	example.Extra = []float32{3}
	optimizer := NewOptimizer(network)
	for step := range 300 {
		must(g.Compute())
		optimizer.Step([]*Gradient{g}, 0.005*(1-float64(step)/300), 0)
	}
	logits, values := inference.NewEvaluator(network).Evaluate(example.Observation)
	if logit := logits[example.Actions[0]]; math.Abs(float64(logit-3)) > 0.05 || math.Abs(float64(values[0]-example.Value)) > 0.05 {
		t.Errorf("the logit is %v and the value %v, want 3 and %v", logit, values[0], example.Value)
	}
}
