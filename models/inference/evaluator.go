package inference

import (
	"slices"

	"github.com/pounce/pounce/models/internal/ops"
)

// Evaluator runs a network forward on the graph's own kernels, with no tape and no allocation.
// A sample's result does not depend on its batch. It serves one goroutine, and sees changes
// to the network's parameters. A [Pattern] network needs an [Accumulator].
type Evaluator struct {
	network *Network
	// passes[n] runs n samples. It is built when first needed.
	passes      [][]func()
	activations [][]float32
	logits      []float32
	values      []float32
	// int8 is by stage, and holds what was rounded from the parameters in rounded.
	int8    map[int]ops.Int8Layer
	rounded []float32
}

// cachedFloats bounds one activation of a pass, so that a layer's input is still in the cache.
const cachedFloats = 16 << 10

// NewEvaluator returns an evaluator of the network.
func NewEvaluator(network *Network) *Evaluator {
	return newEvaluator(network, max(1, min(64, cachedFloats/network.blueprint.Sizes[1])))
}

// NewInt8Evaluator returns an evaluator that runs the inner layers in int8, where their shape gains
// by it. It is up to three times as fast, and a little less exact. It sees changes only at [Evaluator.Refresh].
func NewInt8Evaluator(network *Network) *Evaluator {
	b := network.blueprint
	if !slices.ContainsFunc(b.Stages, b.SuitsInt8) {
		return NewEvaluator(network)
	}
	// A board is rows enough for the kernel, and one alone stays in the nearest cache.
	e := newEvaluator(network, max(1, 16/len(b.Grid.Places)))
	e.int8 = map[int]ops.Int8Layer{}
	for i, stage := range b.Stages {
		if b.SuitsInt8(stage) {
			e.int8[i] = stage.Layer.NewInt8()
		}
	}
	return e
}

func newEvaluator(network *Network, samples int) *Evaluator {
	b := network.blueprint
	e := &Evaluator{network: network, passes: make([][]func(), samples+1)}
	for activation, size := range b.Sizes {
		if spent := b.Reusable(activation); spent > 0 {
			e.activations = append(e.activations, e.activations[spent])
		} else {
			e.activations = append(e.activations, make([]float32, samples*size))
		}
	}
	return e
}

// Refresh rounds the network's parameters again, if they have changed.
func (e *Evaluator) Refresh() {
	if parameters := e.network.Parameters; e.int8 != nil && !slices.Equal(e.rounded, parameters) {
		e.rounded = append(e.rounded[:0], parameters...)
		for i, layer := range e.int8 {
			layer.Load(e.network.blueprint.Stages[i].Parameters(parameters))
		}
	}
}

func (e *Evaluator) pass(samples int) []func() {
	if e.passes[samples] == nil {
		e.passes[samples] = e.newPass(samples)
	}
	return e.passes[samples]
}

func (e *Evaluator) newPass(samples int) (pass []func()) {
	b := e.network.blueprint
	for i, stage := range b.Stages {
		if i == 0 && b.Patterns != nil {
			// An [Accumulator] fills this one.
			continue
		}
		out, in := e.activations[i+1][:samples*b.Sizes[i+1]], e.activations[stage.Input]
		if stage.Pool != nil {
			forward := stage.Pool.NewForward()
			pass = append(pass, func() { forward(out, in, e.activations[0]) })
			continue
		}
		if stage.Spread != nil {
			forward := stage.Spread.NewForward()
			pass = append(pass, func() { forward(out, in, e.activations[stage.Shortcut]) })
			continue
		}
		var shortcut []float32
		if stage.Shortcut != 0 {
			shortcut = e.activations[stage.Shortcut]
		}
		if layer, rounded := e.int8[i]; rounded {
			for sample := range samples {
				at := sample * b.Sizes[i+1]
				out, in, shortcut := out[at:], in[sample*b.Sizes[stage.Input]:], shortcut[min(at, len(shortcut)):]
				pass = append(pass, func() { layer.Run(out, in, shortcut) })
			}
			continue
		}
		forward, parameters := stage.Layer.NewForward(samples), stage.Parameters(e.network.Parameters)
		pass = append(pass, func() { forward(out, in, parameters, shortcut) })
	}
	return pass
}

// Evaluate takes observations laid end to end. For each it returns a row of logits, by action,
// and the value output; [Head] says what they mean. They are valid until the next call.
func (e *Evaluator) Evaluate(observations []float32) (logits, values []float32) {
	a, b := &e.network.Architecture, e.network.blueprint
	size := a.Rows * a.Cols * a.Planes
	total := len(observations) / size
	if e.rounded == nil {
		// A solver may never ask its guide, so the rounding waits until now.
		e.Refresh()
	}
	if len(e.values) < total {
		e.logits, e.values = make([]float32, total*a.Actions), make([]float32, total)
	}
	for first := 0; first < total; first += len(e.passes) - 1 {
		samples := min(total-first, len(e.passes)-1)
		for sample := range samples {
			b.Place(e.activations[0], sample, observations[(first+sample)*size:], a.Cols)
		}
		for _, run := range e.pass(samples) {
			run()
		}
		for sample := range samples {
			policy, row := e.activations[b.Policy][sample*b.Sizes[b.Policy]:], e.logits[(first+sample)*a.Actions:]
			b.Logits(row, policy)
			e.values[first+sample] = e.activations[b.Value][sample*b.Sizes[b.Value]]
		}
	}
	return e.logits[:total*a.Actions], e.values[:total]
}
