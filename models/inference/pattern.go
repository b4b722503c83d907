package inference

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/models/internal/kernel"
	"github.com/pounce/pounce/models/internal/ops"
)

// Windows says how a [Pattern] network reads an observation.
type Windows struct {
	// Cells lists the cells of each window, and Pieces what may fill one.
	Cells  [][]int `json:"cells"`
	Pieces []Piece `json:"pieces"`
	// Uniform lists the planes that are the same on every cell, of which only the first cell is read.
	// Unread lists those that say no more than that a cell has no piece.
	Uniform []int `json:"uniform"`
	Unread  []int `json:"unread"`
}

// Piece is a value that a plane can have on a cell.
type Piece = ops.Piece

// patternUnits is the width of the layers after the first.
var patternUnits = 32

// Weights is how many a first layer of that width needs for the windows. It is a float64, since a
// long window has more patterns than an int can count.
func (w *Windows) Weights(width int) (weights float64) {
	for _, cells := range w.Cells {
		weights += 2 * float64(width) * (math.Pow(float64(len(w.Pieces)+1), float64(len(cells))) - 1)
	}
	return weights
}

func (a *Architecture) validatePattern() error {
	w := a.Windows
	if a.Head != ValueHead || w == nil {
		return errors.New("a pattern network has a value and no policy, so only td trains one")
	}
	if weights := w.Weights(kernel.Pad(a.Width)); weights > maxParameters {
		return fmt.Errorf("its windows would have %.3g weights; the limit is %d: name fewer or smaller ones, or lower its width", weights, maxParameters)
	}
	if inputs := a.Rows * a.Cols * a.Planes; inputs > maxParameters {
		return fmt.Errorf("it would have %d inputs; the limit is %d", inputs, maxParameters)
	}
	for _, cells := range w.Cells {
		sorted := slices.Sorted(slices.Values(cells))
		if len(cells) == 0 || sorted[0] < 0 || sorted[len(cells)-1] >= a.Rows*a.Cols || len(slices.Compact(sorted)) < len(cells) {
			return fmt.Errorf("the window %.60s must list cells from 0 to %d, each once", fmt.Sprint(cells), a.Rows*a.Cols-1)
		}
	}
	if slices.ContainsFunc(w.Pieces, func(p Piece) bool {
		return p.Plane < 0 || p.Plane >= a.Planes || p.Value == 0 || slices.Contains(w.Uniform, p.Plane) || slices.Contains(w.Unread, p.Plane)
	}) {
		return errors.New("its pieces do not fit its planes")
	}
	return nil
}

func layOutPattern(a Architecture) *ops.Blueprint {
	b, w := ops.NewBlueprint(ops.Point, a.Rows*a.Cols*a.Planes), a.Windows
	b.Patterns = ops.NewPatterns(a.Rows*a.Cols, a.Planes, kernel.Pad(a.Width), func(cell, plane int) bool {
		return !slices.Contains(w.Unread, plane) && (cell == 0 || !slices.Contains(w.Uniform, plane))
	}, w.Pieces, w.Cells)
	top, units := b.Add(ops.Layer{Name: "patterns", Grid: ops.Point, In: 2 * b.Patterns.Rows, Out: a.Width, ReLU: true}, 0, 0, 0), a.Width
	for i := range a.Depth {
		top = b.Add(ops.Layer{Name: fmt.Sprint("hidden", i), Grid: ops.Point, In: units, Out: patternUnits, ReLU: true}, top, 0, 1)
		units = patternUnits
	}
	b.Value = b.Add(ops.Layer{Name: "value", Grid: ops.Point, In: units, Out: 1}, top, 0, 2*headGain)
	return b
}

// drawInputRows leaves the windows' rows at zero, so that a pattern that was never met adds no noise.
func (n *Network) drawInputRows(rng *rand.Rand) {
	const deviation = 0.1
	p := n.blueprint.Patterns
	for row := range p.Inputs {
		for col := range n.Architecture.Width {
			n.Parameters[row*p.Width+col] = float32(deviation * rng.NormFloat64())
			n.Parameters[(p.Rows+row)*p.Width+col] = n.Parameters[row*p.Width+col]
		}
	}
}
