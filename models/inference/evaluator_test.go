package inference

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var int8Shapes = map[string]Architecture{
	"circlecat": {Kind: ResNet, Head: PolicyHead, Rows: 11, Cols: 11, Planes: 12, Actions: 121, Width: 16, Depth: 6, Grid: &Grid{Neighbourhood: "hex", Kinds: 1, Pooling: true}},
	"wide":      {Kind: ResNet, Head: PolicyHead, Rows: 11, Cols: 11, Planes: 3, Actions: 121, Width: 32, Depth: 4, Grid: &Grid{Neighbourhood: "square", Kinds: 1, Focus: -1}},
	"small":     {Kind: ResNet, Head: PolicyHead, Rows: 2, Cols: 3, Planes: 5, Actions: 12, Width: 40, Depth: 3, Grid: &Grid{Neighbourhood: "square", Kinds: 2, Focus: -1, Pooling: true}},
	"mlp":       {Kind: MLP, Head: PolicyHead, Rows: 1, Cols: 1, Planes: 370, Actions: 121, Width: 256, Depth: 2},
}

func randomCase(tb testing.TB, a Architecture, samples int) (*Network, []float32) {
	tb.Helper()
	rng := rand.New(rand.NewPCG(5, 5))
	network, err := NewNetwork(a, rng)
	if err != nil {
		tb.Fatal(err)
	}
	observations := make([]float32, samples*a.Rows*a.Cols*a.Planes)
	for i := range observations {
		observations[i] = max(0, 2*rng.Float32()-1)
	}
	return network, observations
}

func TestInt8IsNearFloatInAnyBatch(t *testing.T) {
	const samples = 19
	for name, a := range int8Shapes {
		network, observations := randomCase(t, a, samples)
		want, _ := NewEvaluator(network).Evaluate(observations)
		rounded := NewInt8Evaluator(network)
		got, _ := rounded.Evaluate(observations)
		got = slices.Clone(got)
		var miss, size float64
		for i := range want {
			miss, size = miss+math.Pow(float64(got[i]-want[i]), 2), size+math.Pow(float64(want[i]), 2)
		}
		if share := math.Sqrt(miss / size); share == 0 || share > 0.03 {
			t.Errorf("%s: the logits are out by a share of %g", name, share)
		}
		last := observations[len(observations)/samples*(samples-1):]
		if alone, _ := rounded.Evaluate(last); !slices.Equal(alone, got[len(got)-a.Actions:]) {
			t.Errorf("%s: a sample depends on its batch", name)
		}
		for i := range network.Parameters {
			network.Parameters[i] *= 1.5
		}
		rounded.Refresh()
		fresh, _ := NewInt8Evaluator(network).Evaluate(last)
		if refreshed, _ := rounded.Evaluate(last); !slices.Equal(refreshed, fresh) {
			t.Errorf("%s: Refresh has missed a change", name)
		}
	}
}

func BenchmarkForward(b *testing.B) {
	for name, a := range int8Shapes {
		network, observation := randomCase(b, a, 1)
		for kind, evaluator := range map[string]*Evaluator{"float32": NewEvaluator(network), "int8": NewInt8Evaluator(network)} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				for b.Loop() {
					evaluator.Evaluate(observation)
				}
			})
		}
	}
}
