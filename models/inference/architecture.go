// Package inference stores networks and tables, and runs them forward. It is all that playing
// needs, and links neither Gorgonia nor protobuf; package models adds training and ONNX.
//
// A [Network] is a list of fused layers over one flat slice of parameters, and an [Evaluator]
// runs it. A [Checkpoint] is the file that holds a network or a [Table].
package inference

import (
	"errors"
	"fmt"

	"github.com/pounce/pounce/models/internal/ops"
)

// Kind is a family of networks.
type Kind string

// The kinds.
const (
	MLP    Kind = "mlp"
	ResNet Kind = "resnet"
	// Pattern sums rows of a wide first layer, which windows on the board pick. It has a [ValueHead].
	Pattern Kind = "pattern"
)

// Head says what a network's outputs mean.
type Head string

// The heads.
const (
	// PolicyHead gives a logit for each action, and tanh of the value output is the position's value.
	PolicyHead Head = "policy"
	// QHead gives an advantage for each action, whose Q is tanh(value output + advantage).
	QHead Head = "q"
	// ValueHead gives the position's value alone, as tanh of its output.
	ValueHead Head = "value"
)

// Architecture is the shape of a network.
type Architecture struct {
	Kind Kind `json:"kind"`
	Head Head `json:"head"`
	// Rows, Cols and Planes shape the observation, with the planes of a cell side by side.
	Rows    int `json:"rows"`
	Cols    int `json:"cols"`
	Planes  int `json:"planes"`
	Actions int `json:"actions"`
	// Width and Depth are the units and hidden layers of an MLP, or the channels and blocks of a ResNet.
	Width int `json:"width"`
	Depth int `json:"depth"`
	// Grid is for a ResNet only.
	Grid *Grid `json:"grid,omitempty"`
	// Windows is for a Pattern network only, whose Width is that of its first layer, and whose Depth
	// counts the narrow layers after it.
	Windows *Windows `json:"windows,omitempty"`
}

// Grid says how a ResNet's cells touch, and where it gives each action's logit.
type Grid struct {
	// Neighbourhood is hex, square or cross.
	Neighbourhood string `json:"neighbourhood"`
	// Kinds is the number of logits for each cell.
	Kinds int `json:"kinds"`
	// Slots gives cell×Kinds + kind for each action. Nil means that this is the action's number.
	Slots []int `json:"slots,omitempty"`
	// Focus is the plane, never negative, that marks the cells which the value looks at; or -1.
	Focus int `json:"focus"`
	// Pooling adds a summary of the board to each cell, after every second block from the first.
	// If there are fewer actions than cells, a logit that is no action's is added to the nearest
	// action's of its kind.
	Pooling bool `json:"pooling,omitempty"`
	// Parity tells each cell, of each plane, whether an odd number of its cells are positive. In a
	// game that fills the board, that shows who will run out of safe moves.
	Parity bool `json:"parity,omitempty"`
}

// Parity says whether it is a ResNet with [Grid.Parity].
func (a Architecture) Parity() bool { return a.Grid != nil && a.Grid.Parity }

// Pooling says whether it is a ResNet with [Grid.Pooling].
func (a Architecture) Pooling() bool { return a.Grid != nil && a.Grid.Pooling }

func (g *Grid) slot(action int) int {
	if g.Slots == nil {
		return action
	}
	return g.Slots[action]
}

var neighbourhoods = map[string]func(rows, cols int) ops.Grid{
	"hex": ops.HexGrid, "square": ops.SquareGrid, "cross": ops.CrossGrid,
}

const (
	maxParameters = 20_000_000
	maxActions    = 1<<16 - 1
	// maxSampleFloats bounds the activations of one position, which few weights can make large.
	maxSampleFloats = 64 << 20
	summaryUnits    = 32
)

func (a *Architecture) validate() error {
	for _, size := range []struct {
		name        string
		value, most int
	}{
		{"rows", a.Rows, 256}, {"cols", a.Cols, 256}, {"planes", a.Planes, 4096},
		{"actions", a.Actions, maxActions}, {"width", a.Width, 1024}, {"depth", a.Depth, 20},
	} {
		if size.value < 1 || size.value > size.most {
			return fmt.Errorf("a network's %s must be from 1 to %d, not %d", size.name, size.most, size.value)
		}
	}
	switch {
	case a.Kind == Pattern:
		return a.validatePattern()
	case a.Head != PolicyHead && a.Head != QHead:
		return fmt.Errorf("unknown head %.20q", a.Head)
	case a.Kind == MLP:
		return nil
	case a.Kind != ResNet:
		return fmt.Errorf("unknown kind of network %.20q", a.Kind)
	case a.Grid == nil:
		return errors.New("a resnet needs a game with a grid: use an mlp")
	case neighbourhoods[a.Grid.Neighbourhood] == nil:
		return fmt.Errorf("unknown neighbourhood %.20q", a.Grid.Neighbourhood)
	case a.Grid.Focus >= a.Planes || a.Grid.Kinds < 1 || a.Grid.Kinds > maxActions || a.Grid.Slots != nil && len(a.Grid.Slots) != a.Actions:
		return errors.New("the grid does not fit the planes and actions")
	}
	for action := range a.Actions {
		if slot := a.Grid.slot(action); slot < 0 || slot >= a.Rows*a.Cols*a.Grid.Kinds {
			return fmt.Errorf("action %d has no place on the grid", action)
		}
	}
	return nil
}
