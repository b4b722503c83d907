package models

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/pounce/pounce/models/internal/kernel"
)

// rowIndex is a batch's picks of a pattern layer's rows, sorted by row. Each row's are then the terms
// of a sum that gives its gradient.
type rowIndex struct {
	// The terms of row r are those from starts[r] up to starts[r+1].
	starts []int32
	terms  []kernel.Term
	scales []float32
	// above has the gradient by each sample's sums, shard after shard.
	above []float32
}

// fill is a counting sort, which keeps each row's picks in the order of the batch.
func (x *rowIndex) fill(shards []*Gradient, rows, width int) {
	x.starts = slices.Grow(x.starts[:0], rows+2)[:rows+2]
	clear(x.starts)
	picks := 0
	for _, shard := range shards {
		picks += len(shard.sparse.Picks)
		for _, pick := range shard.sparse.Picks {
			x.starts[pick.Row+2]++
		}
	}
	for row := range rows {
		x.starts[row+2] += x.starts[row+1]
	}
	x.terms, x.scales, x.above = slices.Grow(x.terms[:0], picks)[:picks], slices.Grow(x.scales[:0], picks)[:picks], x.above[:0]
	for _, shard := range shards {
		first := int32(len(x.above))
		for _, pick := range shard.sparse.Picks {
			at := x.starts[pick.Row+1]
			x.starts[pick.Row+1]++
			x.terms[at], x.scales[at] = kernel.Term{A: at, B: first + pick.Sample*int32(width)}, pick.Scale
		}
		x.above = append(x.above, shard.sparse.Above...)
	}
}

// gradient writes that of a row, and says whether any sample picked it.
func (x *rowIndex) gradient(dst []float32, row int) (picked bool) {
	terms := x.terms[x.starts[row]:x.starts[row+1]]
	if len(terms) > 0 {
		kernel.SumRows(dst, nil, x.scales, x.above, terms, false)
	}
	return len(terms) > 0
}

// stepRows updates the rows that the batch picked, and leaves the rest alone. It is RMSProp with one
// variance for a whole row, and those are the first entries of Variance. That learns as
// well as Adam, and touches a third of the memory.
func (o *Optimizer) stepRows(shards []*Gradient, rate float64) {
	// A sum has many rows, so each takes only rowShare of the rate.
	const parts, rowShare, varianceGain, epsilon = 16, 0.3, 0.01, 1e-5
	p := o.network.Blueprint().Patterns
	rows := 2 * p.Rows
	o.rows.fill(shards, rows, p.Width)
	o.Each(parts, func(part int) {
		gradient, scale, whole := make([]float32, p.Width), []float32{0}, []kernel.Term{{}}
		for row := part * rows / parts; row < (part+1)*rows/parts; row++ {
			if !o.rows.gradient(gradient, row) {
				continue
			}
			weights, variance := o.network.Parameters[row*p.Width:][:p.Width], &o.Variance[row]
			*variance += varianceGain * (blas32.Implementation().Sdot(p.Width, gradient, 1, gradient, 1)/float32(p.Width) - *variance)
			scale[0] = float32(-rate * rowShare / (math.Sqrt(float64(*variance)) + epsilon))
			kernel.SumRows(weights, weights, scale, gradient, whole, false)
		}
	})
}
