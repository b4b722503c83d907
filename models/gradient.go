package models

import (
	"fmt"
	"runtime"
	"sync"

	"gorgonia.org/gorgonia"

	"github.com/pounce/pounce/models/internal/graph"
	"github.com/pounce/pounce/models/internal/ops"
)

// Gradient is a network and its loss as a Gorgonia graph, for a fixed number of examples.
// Several can share a network and run at once.
type Gradient struct {
	// Examples are for the caller to fill before Compute. Their observations are allocated.
	Examples []Example

	network      *Network
	blueprint    *ops.Blueprint
	objective    Objective
	machine      gorgonia.VM
	observations []float32
	// values is laid out as the network's parameters, from the first that is not a pattern's row.
	// The gradient of those is in sparse, and seats has the examples' for them.
	values []float32
	sparse graph.SparseGradient
	seats  []int

	// share is the weight of one example in the whole batch.
	share float32
	loss  Loss
	// The gradient of each example's loss, by the logit of each of its actions and by its value.
	byLogit [][]float32
	byValue []float32
}

// differentiating guards gorgonia.Grad, which writes to a constant that all graphs share.
var differentiating sync.Mutex

// NewGradientOf builds the graph of an objective for some examples, out of a batch whose mean loss is wanted.
func NewGradientOf(objective Objective, network *Network, examples, batch int) (*Gradient, error) {
	a, b := &network.Architecture, network.Blueprint()
	g := &Gradient{
		Examples: make([]Example, examples), network: network, blueprint: b, objective: objective, share: 1 / float32(batch),
		observations: make([]float32, examples*b.Sizes[0]), values: make([]float32, b.Parameters-b.Sparse()), seats: make([]int, examples),
		byLogit: make([][]float32, examples), byValue: make([]float32, examples),
	}
	for i := range g.Examples {
		g.Examples[i].Observation = make([]float32, a.Rows*a.Cols*a.Planes)
	}

	expression := gorgonia.NewGraph()
	activations := []*graph.Activation{{Node: graph.Matrix(expression, "observations", b.Channels, g.observations)}}
	var parameters gorgonia.Nodes
	for i, stage := range b.Stages {
		in := activations[stage.Input]
		if p := b.Patterns; p != nil && i == 0 {
			rows := graph.Matrix(expression, "patterns.rows", p.Width, network.Parameters[:b.Sparse()])
			bias := graph.Matrix(expression, "patterns.bias", p.Width, network.Parameters[b.Sparse():][:p.Width])
			parameters = append(parameters, bias)
			activations = append(activations, graph.Patterns(p, in.Node, rows, bias, g.seats, g.values[:p.Width], &g.sparse))
			continue
		}
		if stage.Pool != nil {
			activations = append(activations, graph.Pool(stage.Pool, in, activations[0]))
			continue
		}
		if stage.Spread != nil {
			activations = append(activations, graph.Spread(stage.Spread, in, activations[stage.Shortcut]))
			continue
		}
		var shortcut *graph.Activation
		if stage.Shortcut != 0 {
			shortcut = activations[stage.Shortcut]
		}
		own := graph.Matrix(expression, stage.Layer.Name+".parameters", stage.Layer.Stride(), stage.Parameters(network.Parameters))
		parameters = append(parameters, own)
		activations = append(activations, graph.Layer(stage.Layer, in, shortcut, own, g.values[stage.Offset-b.Sparse():][:stage.Layer.Size()]))
	}
	outputs := gorgonia.Nodes{activations[b.Value].Node}
	if b.Patterns == nil {
		outputs = append(outputs, activations[b.Policy].Node)
	}
	loss := graph.Loss(outputs, g.measure, g.differentiate)
	differentiating.Lock()
	defer differentiating.Unlock()
	if _, err := gorgonia.Grad(loss, parameters...); err != nil {
		return nil, fmt.Errorf("differentiating the network: %w", err)
	}
	g.machine = gorgonia.NewTapeMachine(expression)
	// The finalizer is for CUDA. The graph points back to g, and a cycle with a finalizer is never freed.
	runtime.SetFinalizer(g.machine, nil)
	return g, nil
}

// Compute works out the gradient on the examples, and returns their share of the batch's loss.
func (g *Gradient) Compute() (Loss, error) {
	for i := range g.Examples {
		g.blueprint.Place(g.observations, i, g.Examples[i].Observation, g.network.Architecture.Cols)
		g.seats[i] = g.Examples[i].Seat
	}
	g.machine.Reset()
	if err := g.machine.RunAll(); err != nil {
		return Loss{}, fmt.Errorf("running the network's graph: %w", err)
	}
	return g.loss, nil
}

// measure takes the value outputs, and then those of the policy if there is one.
func (g *Gradient) measure(outputs [][]float32) float32 {
	b, values, policies := g.blueprint, outputs[0], outputs[len(outputs)-1]
	g.loss = Loss{}
	for i := range g.Examples {
		example := &g.Examples[i]
		logits, value := g.byLogit[i][:0], values[i*b.Sizes[b.Value]]
		for _, action := range example.Actions {
			logits = append(logits, b.Logit(policies[i*b.Sizes[b.Policy]:], action))
		}
		g.byLogit[i] = logits

		var loss Loss
		loss, g.byValue[i] = g.objective(example, logits, value)
		g.loss.Policy += float64(g.share) * loss.Policy
		g.loss.Value += float64(g.share) * loss.Value
		g.loss.Drift.Add(loss.Drift, float64(g.share))
	}
	return float32(g.loss.Policy) + float32(g.loss.Value)
}

func (g *Gradient) differentiate(which int, scale float32, gradient []float32) {
	b := g.blueprint
	scale *= g.share
	for i := range g.Examples {
		if which == 0 {
			gradient[i*b.Sizes[b.Value]] = scale * g.byValue[i]
			continue
		}
		for j, action := range g.Examples[i].Actions {
			b.AddToLogit(gradient[i*b.Sizes[b.Policy]:], action, scale*g.byLogit[i][j])
		}
	}
}
