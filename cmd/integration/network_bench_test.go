package integration

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/pythontest"
)

// references are the two networks that speeds are quoted for, with their batch sizes and published ratios.
var references = []struct {
	name         string
	batch        int
	architecture inference.Architecture

	stock, torch, batch1, batch64 byKernel
}{
	{
		"MLP", 256, inference.Architecture{Kind: inference.MLP, Head: models.PolicyHead, Rows: 1, Cols: 1, Planes: 370, Actions: 121, Width: 256, Depth: 2},
		byKernel{17.0, 6.8}, byKernel{1.73, 0}, byKernel{4.13, 3.05}, byKernel{0.99, 0.99},
	},
	{
		"ResNet", 64, inference.Architecture{
			Kind: inference.ResNet, Head: models.PolicyHead, Rows: 11, Cols: 11, Planes: 3, Actions: 121, Width: 32, Depth: 4,
			Grid: &inference.Grid{Neighbourhood: "square", Kinds: 1, Focus: -1},
		},
		byKernel{21.1, 8.0}, byKernel{1.27, 0}, byKernel{4.22, 1.01}, byKernel{3.75, 0.90},
	},
}

// boards returns inputs of which three in ten are 1.
func boards(rng *rand.Rand, size int) []float32 {
	values := make([]float32, size)
	for i := range values {
		if rng.IntN(10) < 3 {
			values[i] = 1
		}
	}
	return values
}

// forward is a search's, in int8. It meets new boards in every call, so that the branch predictor cannot learn them.
func forward(a inference.Architecture, batch int) func() {
	const stock = 256
	rng, size := rand.New(rand.NewPCG(6, 6)), batch*a.Rows*a.Cols*a.Planes
	evaluator, inputs, next := inference.NewInt8Evaluator(must(inference.NewNetwork(a, rng))), boards(rng, stock/batch*size), 0
	return func() {
		evaluator.Evaluate(inputs[next:][:size])
		next = (next + size) % len(inputs)
	}
}

func fusedStep(a inference.Architecture, batch int) func() {
	rng := rand.New(rand.NewPCG(6, 6))
	network := must(inference.NewNetwork(a, rng))
	g := must(models.NewGradientOf(models.PolicyObjective(2), network, batch, batch))
	for i := range g.Examples {
		example := models.Example{Observation: boards(rng, a.Rows*a.Cols*a.Planes), Actions: rng.Perm(a.Actions), Policy: boards(rng, a.Actions)}
		inference.Softmax(example.Policy)
		g.Examples[i] = example
	}
	optimizer := models.NewOptimizer(network)
	return func() {
		must(g.Compute())
		optimizer.Step([]*models.Gradient{g}, 1e-3, 0)
	}
}

// stockGraph builds networks from Gorgonia's own ops.
type stockGraph struct {
	*gorgonia.ExprGraph
	rng        *rand.Rand
	parameters gorgonia.Nodes
}

func (s *stockGraph) input(scale float32, shape ...int) *gorgonia.Node {
	values := boards(s.rng, tensor.Shape(shape).TotalSize())
	for i := range values {
		values[i] = scale * (values[i] - 0.3)
	}
	return gorgonia.NewTensor(s.ExprGraph, gorgonia.Float32, len(shape), gorgonia.WithShape(shape...),
		gorgonia.WithName(fmt.Sprint("input", s.rng.Uint64())), gorgonia.WithValue(tensor.New(tensor.WithShape(shape...), tensor.WithBacking(values))))
}

func (s *stockGraph) parameter(shape ...int) *gorgonia.Node {
	node := s.input(0.1, shape...)
	s.parameters = append(s.parameters, node)
	return node
}

func (s *stockGraph) dense(x *gorgonia.Node, units int) *gorgonia.Node {
	return must(gorgonia.BroadcastAdd(must(gorgonia.Mul(x, s.parameter(x.Shape()[1], units))), s.parameter(1, units), nil, []byte{0}))
}

// convolve has no bias, which flatters the stock ops a little.
func (s *stockGraph) convolve(x *gorgonia.Node, channels, side int) *gorgonia.Node {
	filter := s.parameter(channels, x.Shape()[1], side, side)
	return must(gorgonia.Conv2d(x, filter, tensor.Shape{side, side}, []int{side / 2, side / 2}, []int{1, 1}, []int{1, 1}))
}

func stockStep(a inference.Architecture, batch int) func() {
	s := &stockGraph{ExprGraph: gorgonia.NewGraph(), rng: rand.New(rand.NewPCG(6, 6))}
	relu := func(x *gorgonia.Node) *gorgonia.Node { return must(gorgonia.Rectify(x)) }
	var logits, summary *gorgonia.Node
	if a.Kind == inference.MLP {
		summary = s.input(1, batch, a.Planes)
		for range a.Depth {
			summary = relu(s.dense(summary, a.Width))
		}
		logits = s.dense(summary, a.Actions)
	} else {
		x := relu(s.convolve(s.input(1, batch, a.Planes, a.Rows, a.Cols), a.Width, 3))
		for range a.Depth {
			x = relu(must(gorgonia.Add(x, s.convolve(relu(s.convolve(x, a.Width, 3)), a.Width, 3))))
		}
		logits = must(gorgonia.Reshape(s.convolve(x, 1, 1), tensor.Shape{batch, a.Actions}))
		means := must(gorgonia.Mean(must(gorgonia.Reshape(x, tensor.Shape{batch * a.Width, a.Rows * a.Cols})), 1))
		summary = relu(s.dense(must(gorgonia.Reshape(means, tensor.Shape{batch, a.Width})), 32))
	}
	miss := must(gorgonia.Sub(must(gorgonia.Tanh(s.dense(summary, 1))), s.input(1, batch, 1)))
	likelihood := must(gorgonia.HadamardProd(must(gorgonia.LogSoftMax(logits)), s.input(0.01, batch, a.Actions)))
	loss := must(gorgonia.Sub(must(gorgonia.Mean(must(gorgonia.Square(miss)))), must(gorgonia.Mean(likelihood))))
	must(gorgonia.Grad(loss, s.parameters...))
	machine, solver := gorgonia.NewTapeMachine(s.ExprGraph, gorgonia.BindDualValues(s.parameters...)), gorgonia.NewAdamSolver()
	return func() {
		machine.Reset()
		must(0, machine.RunAll())
		must(0, solver.Step(gorgonia.NodesToValueGrads(s.parameters)))
	}
}

// BenchmarkTrainingStep compares the fused ops with Gorgonia's own, on one core.
func BenchmarkTrainingStep(b *testing.B) {
	for _, reference := range references {
		b.Run(reference.name, func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			a, batch := reference.architecture, reference.batch
			compare(b, "training", 15, timer(batch, fusedStep(a, batch)), timer(batch, stockStep(a, batch)), reference.stock.here())
		})
	}
}

//go:embed testdata/peers.py
var peers string

// BenchmarkPeers compares training with PyTorch, and inference with ONNX Runtime, on one core.
func BenchmarkPeers(b *testing.B) {
	python := pythontest.Require(b, "torch", "onnx", "onnxruntime")
	for _, reference := range references {
		b.Run(reference.name, func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			ask := python.Start(peers, reference.name)
			peer := func(name string) func() float64 {
				return func() float64 { return must(strconv.ParseFloat(ask(name), 64)) }
			}
			a, batch := reference.architecture, reference.batch
			compare(b, "training", 15, timer(batch, fusedStep(a, batch)), peer("training"), reference.torch.here())
			compare(b, "batch 1", 15, timer(1, forward(a, 1)), peer("batch1"), reference.batch1.here())
			compare(b, "batch 64", 15, timer(64, forward(a, 64)), peer("batch64"), reference.batch64.here())
			compare(b, "batch 1 to int8", 15, timer(1, forward(a, 1)), peer("batch1-int8"), 0)
			compare(b, "batch 64 to int8", 15, timer(64, forward(a, 64)), peer("batch64-int8"), 0)
		})
	}
}
