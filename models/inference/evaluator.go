package inference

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
}

// cachedFloats bounds one activation of a pass, so that a layer's input is still in the cache.
const cachedFloats = 16 << 10

// NewEvaluator returns an evaluator of the network.
func NewEvaluator(network *Network) *Evaluator {
	b := network.blueprint
	most := max(1, min(64, cachedFloats/b.Sizes[1]))
	e := &Evaluator{network: network, passes: make([][]func(), most+1)}
	for _, size := range b.Sizes {
		e.activations = append(e.activations, make([]float32, most*size))
	}
	return e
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
