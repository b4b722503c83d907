package models

import (
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/models/inference"
)

// Network is an architecture and its parameters.
type Network struct {
	Architecture Architecture
	// Parameters holds every weight and bias, with the zeros that pad them for the kernel.
	Parameters []float32
	// shape has no parameters of its own.
	shape *inference.Network
}

// NewNetwork returns a network with random weights (He et al., 2015), or zeros if rng is nil.
func NewNetwork(architecture Architecture, rng *rand.Rand) (*Network, error) {
	network, err := inference.NewNetwork(architecture.inference(), rng)
	return networkOf(network), err
}

func networkOf(n *inference.Network) *Network {
	if n == nil {
		return nil
	}
	return &Network{Architecture: ArchitectureOf(n.Architecture), Parameters: n.Parameters, shape: n.WithParameters(nil)}
}

// Inference returns the network as package inference has it. The two share their parameters.
func (n *Network) Inference() *inference.Network {
	if n == nil {
		return nil
	}
	return n.shape.WithParameters(n.Parameters)
}

// OnBoard is [inference.Network.OnBoard].
func (n *Network) OnBoard(board Architecture) (*Network, error) {
	network, err := n.Inference().OnBoard(board.inference())
	return networkOf(network), err
}

// Clone returns a network with its own copy of the parameters.
func (n *Network) Clone() *Network {
	clone := *n
	clone.Parameters = slices.Clone(n.Parameters)
	return &clone
}

// SampleBytes is about how much memory a Gradient needs for each example.
func (n *Network) SampleBytes() int { return 2 * 4 * n.shape.Blueprint().SampleFloats() }

// Finite says whether every parameter is a finite number.
func (n *Network) Finite() bool { return n.Inference().Finite() }

// Evaluator is [inference.Evaluator].
type Evaluator inference.Evaluator

// NewEvaluator returns an evaluator of the network, for one goroutine.
func NewEvaluator(network *Network) *Evaluator {
	return (*Evaluator)(inference.NewEvaluator(network.Inference()))
}

// Evaluate is [inference.Evaluator.Evaluate].
func (e *Evaluator) Evaluate(observations []float32) (logits, values []float32) {
	return (*inference.Evaluator)(e).Evaluate(observations)
}

// Softmax is [inference.Softmax].
func Softmax(logits []float32) (logSum float32) { return inference.Softmax(logits) }

// Tanh turns a value output into a value from -1 to 1.
func Tanh(x float32) float32 { return inference.Tanh(x) }
