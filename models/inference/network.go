package inference

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/pounce/pounce/models/internal/ops"
)

// Network is an architecture and its parameters.
type Network struct {
	Architecture Architecture
	// Parameters holds every weight and bias, with the zeros that pad them for the kernel.
	Parameters []float32
	blueprint  *ops.Blueprint
}

// NewNetwork returns a network with random weights (He et al., 2015), or zeros if rng is nil.
func NewNetwork(architecture Architecture, rng *rand.Rand) (*Network, error) {
	blueprint, err := newBlueprint(architecture)
	if err != nil {
		return nil, err
	}
	n := &Network{Architecture: architecture, Parameters: make([]float32, blueprint.Parameters), blueprint: blueprint}
	for _, stage := range blueprint.Stages {
		if stage.Gain == 0 || rng == nil {
			continue
		}
		layer, weights := stage.Layer, stage.Parameters(n.Parameters)
		deviation := stage.Gain * math.Sqrt(2/float64(layer.FanIn()))
		for row := range layer.FanIn() {
			for col := range layer.Out {
				weights[row*layer.Stride()+col] = float32(deviation * rng.NormFloat64())
			}
		}
	}
	if blueprint.Patterns != nil && rng != nil {
		n.drawInputRows(rng)
	}
	return n, nil
}

// Clone returns a network with its own copy of the parameters.
func (n *Network) Clone() *Network {
	return &Network{Architecture: n.Architecture, Parameters: slices.Clone(n.Parameters), blueprint: n.blueprint}
}

// OnBoard returns a ResNet that shares this one's parameters, and has the Rows, Cols, Actions and
// Grid.Slots of board. No weight belongs to a cell, so the rest of the architecture must agree.
// Any other network has only its own board.
func (n *Network) OnBoard(board Architecture) (*Network, error) {
	if reflect.DeepEqual(n.Architecture, board) {
		return n, nil
	}
	blueprint, err := newBlueprint(board)
	if err != nil {
		return nil, err
	}
	if n.Architecture.Kind != ResNet || !reflect.DeepEqual(n.Architecture.boardless(), board.boardless()) {
		return nil, ErrOtherShape
	}
	return &Network{Architecture: board, Parameters: n.Parameters, blueprint: blueprint}, nil
}

// ErrOtherShape says that a network's weights do not fit an architecture.
var ErrOtherShape = errors.New("the network has another shape")

func (a Architecture) boardless() Architecture {
	a.Rows, a.Cols, a.Actions = 0, 0, 0
	if a.Grid != nil {
		a.Grid = new(*a.Grid)
		a.Grid.Slots = nil
	}
	return a
}

// Finite says whether every parameter is a finite number.
func (n *Network) Finite() bool { return finite(n.Parameters) }

// finite has no branch for each value, since a run checks all its weights after each generation.
func finite(values []float32) bool {
	// Only the exponent of an infinity or a NaN carries into the sign when one is added to it.
	const exponent, one = 0xff << 23, 1 << 23
	var carried uint32
	for _, value := range values {
		carried |= math.Float32bits(value)&exponent + one
	}
	return carried&signBit == 0
}

// Blueprint is how the parameters are laid out. It is for package models, and may change.
func (n *Network) Blueprint() *ops.Blueprint { return n.blueprint }
