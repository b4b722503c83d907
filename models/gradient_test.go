package models

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/models/internal/ops"
)

// architectures covers every kind, neighbourhood and head, with widths on and off the kernel's grain.
func architectures() map[string]inference.Architecture {
	resnet := func(neighbourhood string, head inference.Head, width, focus int, slots []int) inference.Architecture {
		return inference.Architecture{
			Kind: inference.ResNet, Head: head, Rows: 4, Cols: 3, Planes: 3, Actions: 24, Width: width, Depth: 2,
			Grid: &inference.Grid{Neighbourhood: neighbourhood, Kinds: 2, Focus: focus, Slots: slots},
		}
	}
	pooled, columns := resnet("hex", PolicyHead, 16, 1, nil), resnet("square", PolicyHead, 10, -1, nil)
	pooled.Grid.Pooling, pooled.Depth = true, 3
	pooled.Grid.Parity = true
	columns.Grid.Pooling, columns.Grid.Kinds, columns.Actions = true, 1, 4
	return map[string]inference.Architecture{
		"pooled": pooled, "columns": columns,
		"mlp":    {Kind: inference.MLP, Head: PolicyHead, Rows: 2, Cols: 3, Planes: 3, Actions: 7, Width: 20, Depth: 2},
		"mlp-q":  {Kind: inference.MLP, Head: QHead, Rows: 2, Cols: 3, Planes: 3, Actions: 7, Width: 16, Depth: 1},
		"hex":    resnet("hex", PolicyHead, 16, 1, nil),
		"square": resnet("square", PolicyHead, 10, -1, rand.New(rand.NewPCG(1, 1)).Perm(24)),
		"cross":  resnet("cross", QHead, 18, 0, nil),
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// eachParameter visits the parameters that are not padding.
func eachParameter(n *Network, visit func(layer string, index int)) {
	for _, stage := range n.Blueprint().Stages {
		for i := 0; stage.Layer != nil && i < stage.Layer.Size(); i++ {
			if i%stage.Layer.Stride() < stage.Layer.Out {
				visit(stage.Layer.Name, stage.Offset+i)
			}
		}
	}
}

func randomNetwork(a inference.Architecture, rng *rand.Rand) *Network {
	n := must(inference.NewNetwork(a, rng))
	eachParameter(n, func(_ string, i int) { n.Parameters[i] += float32(0.05 * rng.NormFloat64()) })
	return n
}

func fill(examples []Example, a inference.Architecture, rng *rand.Rand) {
	for i := range examples {
		e := &examples[i]
		for j := range e.Observation {
			e.Observation[j] = float32(rng.IntN(3)) / 2
		}
		e.Actions = rng.Perm(a.Actions)[:1+rng.IntN(a.Actions)]
		if a.Head == QHead {
			e.Actions = e.Actions[:1]
		}
		e.Value, e.Policy = 2*rng.Float32()-1, make([]float32, len(e.Actions))
		for j := range e.Policy {
			e.Policy[j] = 3 * rng.Float32()
		}
		inference.Softmax(e.Policy)
	}
}

const valueWeight = 2

func total(g *Gradient) float64 {
	loss := must(g.Compute())
	return loss.Policy + valueWeight*loss.Value
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	for name, a := range architectures() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(2, 2))
			network := randomNetwork(a, rng)
			g := must(newGradient(network, 3, 3, valueWeight))
			fill(g.Examples, a, rng)
			middle := total(g)
			analytic := slices.Clone(g.values)

			// A step may cross a ReLU's kink, so the slope on either side will do. Rounding in
			// float32 swamps the smallest slopes, so the measure is the error of a whole layer.
			const step, rounding = 1e-3, 3e-5
			miss, size := map[string]float64{}, map[string]float64{}
			visited := map[string]int{}
			eachParameter(network, func(layer string, i int) {
				// The short test takes a layer's first parameters, and then a sample.
				visited[layer]++
				if testing.Short() && visited[layer] > 20 && visited[layer]%23 != 0 {
					analytic[i] = 0
					return
				}
				original := network.Parameters[i]
				network.Parameters[i] = original + step
				above := total(g)
				network.Parameters[i] = original - step
				below := total(g)
				network.Parameters[i] = original
				right, left, want := (above-middle)/step, (middle-below)/step, float64(analytic[i])
				miss[layer] += max(0, min(math.Abs((right+left)/2-want), math.Abs(right-want), math.Abs(left-want))-rounding)
				size[layer] += math.Abs(right+left) / 2
				analytic[i] = 0
			})
			for layer := range miss {
				if !(miss[layer] < 0.01*size[layer]) {
					t.Errorf("%s: the gradient is off by %.3g in %.3g", layer, miss[layer], size[layer])
				}
			}
			if slices.ContainsFunc(analytic, func(g float32) bool { return g != 0 }) {
				t.Error("the padding has a gradient")
			}
		})
	}
}

func TestEvaluatorEqualsTheGraphInAnyBatch(t *testing.T) {
	const batch = 70
	for name, a := range architectures() {
		rng := rand.New(rand.NewPCG(3, 3))
		network := randomNetwork(a, rng)
		g := must(newGradient(network, batch, batch, valueWeight))
		fill(g.Examples, a, rng)
		want := total(g)

		var observations []float32
		for _, example := range g.Examples {
			observations = append(observations, example.Observation...)
		}
		logits, values := inference.NewEvaluator(network).Evaluate(observations)
		alone := inference.NewEvaluator(network)
		var got float64
		for i, example := range g.Examples {
			row, value := alone.Evaluate(example.Observation)
			if !slices.Equal(row, logits[i*a.Actions:][:a.Actions]) || value[0] != values[i] {
				t.Fatalf("%s: sample %d differs alone and in a batch", name, i)
			}
			var legal []float32
			for _, action := range example.Actions {
				legal = append(legal, row[action])
			}
			if a.Head == QHead {
				value[0] += legal[0]
			} else {
				got += policyLoss(legal, example.Policy) / batch
			}
			loss, _ := ValueLoss(value[0], example.Value)
			got += valueWeight * loss / batch
		}
		if !(math.Abs(got-want) < 1e-6) {
			t.Errorf("%s: loss %v by the evaluator and %v by the graph", name, got, want)
		}
		if allocations := testing.AllocsPerRun(5, func() { alone.Evaluate(g.Examples[0].Observation) }); allocations > 0 {
			t.Errorf("%s: %v allocations an evaluation", name, allocations)
		}
	}
}

func TestShardedStepsFitABatch(t *testing.T) {
	for name, a := range architectures() {
		rng := rand.New(rand.NewPCG(4, 4))
		network := must(inference.NewNetwork(a, rng))
		shards := []*Gradient{must(newGradient(network, 2, 5, valueWeight)), must(newGradient(network, 3, 5, valueWeight))}
		optimizer := NewOptimizer(network)
		for _, shard := range shards {
			fill(shard.Examples, a, rng)
		}
		for step := range 400 {
			total(shards[0])
			total(shards[1])
			optimizer.Step(shards, 0.005*float64(400-step)/400, 0)
		}
		for _, example := range slices.Concat(shards[0].Examples, shards[1].Examples) {
			logits, values := inference.NewEvaluator(network).Evaluate(example.Observation)
			if a.Head == QHead {
				values[0] += logits[example.Actions[0]]
			}
			if got := Tanh(values[0]); !(math.Abs(float64(got-example.Value)) < 0.05) {
				t.Errorf("%s: value %v, want %v", name, got, example.Value)
			}
		}
	}
}

func TestHexTapsAreTheNeighboursOfTheRules(t *testing.T) {
	const rows, cols = 6, 5
	grid := ops.HexGrid(rows, cols)
	for cell, want := range map[int]string{
		2*cols + 2: "[b2 c2 b3 c3 d3 b4 c4]", 3*cols + 2: "[c3 d3 b4 c4 d4 c5 d5]",
		0: "[a1 b1 a2]", 2*cols - 1: "[e1 d2 e2 e3]", cols: "[a1 b1 a2 b2 a3 b3]", 3*cols - 1: "[d2 e2 d3 e3 d4 e4]",
	} {
		var got []string
		for _, tap := range grid.Taps {
			if other := slices.Index(grid.Places, grid.Places[cell]+tap); other >= 0 {
				got = append(got, fmt.Sprintf("%c%d", 'a'+other%cols, other/cols+1))
			}
		}
		if fmt.Sprint(got) != want {
			t.Errorf("cell %d touches %v, want %s", cell, got, want)
		}
	}
}

func TestSoftmax(t *testing.T) {
	for _, logits := range [][]float32{{0}, {1, 2, 3}, {-1e30, 1e30}, {5, 5, 5}, {0, -0.3465, -17.2, -59, -1000}} {
		got := slices.Clone(logits)
		inference.Softmax(got)
		for i := range got {
			var inverse float64
			for _, other := range logits {
				inverse += math.Exp(float64(other - logits[i]))
			}
			if !(got[i] > 0 && math.Abs(float64(got[i])-1/inverse) <= 1e-5/inverse+1e-25) {
				t.Errorf("Softmax(%v)[%d] = %v, want %v", logits, i, got[i], 1/inverse)
			}
		}
	}
}

// A study or an experiment makes many runs in one process.
func TestAGradientThatIsDroppedIsFreed(t *testing.T) {
	network := must(inference.NewNetwork(architectures()["pooled"], nil))
	gradient := weak.Make(must(newGradient(network, 2, 2, 1)))
	// Gorgonia's pools keep what they hold through one collection.
	for range 3 {
		runtime.GC()
	}
	if gradient.Value() != nil {
		t.Error("it is still held")
	}
}

// newGradient has the built-in loss of the network's head.
func newGradient(network *Network, examples, batch int, valueWeight float64) (*Gradient, error) {
	if network.Architecture.Head == QHead {
		return NewGradientOf(QObjective(valueWeight), network, examples, batch)
	}
	return NewGradientOf(PolicyObjective(valueWeight), network, examples, batch)
}
