// Package models trains networks: a [Gradient] differentiates a [Network] as a Gorgonia graph, and
// an [Optimizer] updates it. It knows shapes, not games.
//
// Networks, tables and checkpoints are defined in package [inference], which a program that only
// plays can import alone. The names that a learner needs are given here too.
package models

import "github.com/pounce/pounce/models/inference"

type (
	// Network is an architecture and its parameters.
	Network = inference.Network
	// Table holds a Q value for each legal action of each position that it has met.
	Table = inference.Table
	// Checkpoint is a network or a table, with all that is needed to play it.
	Checkpoint = inference.Checkpoint
)

// What a network's outputs mean: see [inference.Head].
const (
	PolicyHead = inference.PolicyHead
	QHead      = inference.QHead
	ValueHead  = inference.ValueHead
)

// NewTable returns an empty table whose keys are that many words long.
func NewTable(words int) *Table { return inference.NewTable(words) }

// Load reads a checkpoint file, and refuses one that is cut short or altered.
func Load(path string) (*Checkpoint, error) { return inference.Load(path) }

// Decode reads a checkpoint from the bytes of its file.
func Decode(data []byte) (*Checkpoint, error) { return inference.Decode(data) }

// Tanh turns a value output into a value from -1 to 1.
func Tanh(x float32) float32 { return inference.Tanh(x) }
