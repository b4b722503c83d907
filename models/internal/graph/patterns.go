package graph

import (
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/pounce/pounce/models/internal/kernel"
	"github.com/pounce/pounce/models/internal/ops"
)

// SparseGradient is that of a pattern layer's rows, of which a batch picks few. As with an embedding,
// it is kept as the picks and the gradient from above: a row's own is the sum, over its picks, of the
// scale times the sample's row of Above.
type SparseGradient struct {
	// Picks is by the part that a row is in. The parts can be updated at once.
	Picks [Parts][]Pick
	Above []float32
}

const (
	// Parts is how many the rows are dealt out to.
	Parts = 16
	// They are dealt in runs, so that no two parts write to one cache line.
	run = 16
)

// RowOf returns the row at a place in a part.
func RowOf(part, place int) int { return (place/run*Parts+part)*run + place%run }

// Places is the most rows, of so many, that a part holds.
func Places(rows int) int { return (rows/(Parts*run) + 1) * run }

// Pick is a sample's use of the row at a place in its part.
type Pick struct {
	Sample, Place int32
	Scale         float32
}

// Patterns adds the first layer of a pattern network to a graph. Seats gives the seat to move in each
// observation. The gradient of its bias will be written to biasGradient, and that of its rows to sparse.
func Patterns(p *ops.Patterns, observations, rows, bias *gorgonia.Node, seats []int, biasGradient []float32, sparse *SparseGradient) *Activation {
	diff, empty, observation := p.NewDiff(), p.NewPosition(), p.NewObservation()
	// A division for each pick would take as long as its sum.
	perWidth := 1 / float64(p.Width)
	return &Activation{Node: (&op{
		name:  "patterns",
		shape: tensor.Shape{len(seats), p.Width},
		compute: func(out []float32, in [][]float32) {
			for part := range Parts {
				sparse.Picks[part] = sparse.Picks[part][:0]
			}
			for sample, seat := range seats {
				copy(observation, in[0][sample*len(p.InputRows):][:len(p.InputRows)])
				diff.Between(empty, observation, seat, false)
				kernel.SumRows(out[sample*p.Width:][:p.Width], in[2], diff.Scales, in[1], diff.Terms, true)
				for _, term := range diff.Terms {
					row := uint32(float64(term.B)*perWidth + 0.5)
					picks := &sparse.Picks[row/run%Parts]
					*picks = append(*picks, Pick{int32(sample), int32(row/(Parts*run)*run + row%run), diff.Scales[term.A]})
				}
			}
		},
		differentiable: []bool{false, false, true},
		gradients: func(_, fromAbove *gorgonia.Node) gorgonia.Nodes {
			return gorgonia.Nodes{nil, nil, (&op{
				name:   "patterns/parameters",
				shape:  bias.Shape().Clone(),
				buffer: biasGradient,
				compute: func(out []float32, in [][]float32) {
					sumRows(out, in[0])
					sparse.Above = in[0]
				},
			}).apply(fromAbove)}
		},
	}).apply(observations, rows, bias)}
}
