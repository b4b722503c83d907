// Package models holds what is learned: networks, Q tables, and the checkpoints that store
// them. It knows shapes, not games.
//
// An [Evaluator] runs a [Network] forward, a [Gradient] differentiates it as a Gorgonia graph,
// and an [Optimizer] updates it. The storing and the forward pass are those of package
// [inference], which a program that only plays can import alone.
package models

import "github.com/pounce/pounce/models/inference"

// Kind is a family of networks.
type Kind string

// The kinds.
const (
	MLP    Kind = Kind(inference.MLP)
	ResNet Kind = Kind(inference.ResNet)
)

// Head says what a network's outputs mean.
type Head string

// The heads.
const (
	// PolicyHead gives a logit for each action, and tanh of the value output is the position's value.
	PolicyHead Head = Head(inference.PolicyHead)
	// QHead gives an advantage for each action, whose Q is tanh(value output + advantage).
	QHead Head = Head(inference.QHead)
)

// Architecture is the shape of a network: see [inference.Architecture].
type Architecture struct {
	Kind    Kind  `json:"kind"`
	Head    Head  `json:"head"`
	Rows    int   `json:"rows"`
	Cols    int   `json:"cols"`
	Planes  int   `json:"planes"`
	Actions int   `json:"actions"`
	Width   int   `json:"width"`
	Depth   int   `json:"depth"`
	Grid    *Grid `json:"grid,omitempty"`
}

// Grid says how a ResNet's cells touch, and where it gives each action's logit.
type Grid inference.Grid

// ArchitectureOf converts an architecture of package inference.
func ArchitectureOf(a inference.Architecture) Architecture {
	return Architecture{Kind(a.Kind), Head(a.Head), a.Rows, a.Cols, a.Planes, a.Actions, a.Width, a.Depth, (*Grid)(a.Grid)}
}

func (a Architecture) inference() inference.Architecture {
	return inference.Architecture{
		Kind: inference.Kind(a.Kind), Head: inference.Head(a.Head), Grid: (*inference.Grid)(a.Grid),
		Rows: a.Rows, Cols: a.Cols, Planes: a.Planes, Actions: a.Actions, Width: a.Width, Depth: a.Depth,
	}
}
