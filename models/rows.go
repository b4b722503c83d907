package models

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/pounce/pounce/models/internal/graph"
	"github.com/pounce/pounce/models/internal/kernel"
)

// rowIndex is a batch's picks of one part of a pattern layer's rows, sorted by row. Each row's are then
// the terms of a sum that gives its gradient.
type rowIndex struct {
	// The terms of the row at a place are those from starts[place] up to starts[place+1].
	starts []int32
	terms  []kernel.Term
	scales []float32
}

// fill is a counting sort, which keeps each row's picks in the order of the batch.
func (x *rowIndex) fill(shards []*Gradient, part, places, width int) {
	starts := slices.Grow(x.starts[:0], places+2)[:places+2]
	clear(starts)
	picks := 0
	for _, shard := range shards {
		picks += len(shard.sparse.Picks[part])
		for _, pick := range shard.sparse.Picks[part] {
			starts[pick.Place+2]++
		}
	}
	for place := range places {
		starts[place+2] += starts[place+1]
	}
	terms, scales := slices.Grow(x.terms[:0], picks)[:picks], slices.Grow(x.scales[:0], picks)[:picks]
	var first int32
	for _, shard := range shards {
		for _, pick := range shard.sparse.Picks[part] {
			at := starts[pick.Place+1]
			starts[pick.Place+1]++
			terms[at], scales[at] = kernel.Term{A: at, B: first + pick.Sample*int32(width)}, pick.Scale
		}
		first += int32(len(shard.sparse.Above))
	}
	*x = rowIndex{starts, terms, scales}
}

// gradient writes that of a row, and says whether any sample picked it.
func (x *rowIndex) gradient(dst, above []float32, place int) (picked bool) {
	terms := x.terms[x.starts[place]:x.starts[place+1]]
	if len(terms) > 0 {
		kernel.SumRows(dst, nil, x.scales, above, terms, false)
	}
	return len(terms) > 0
}

// stepRows updates the rows that the batch picked, and leaves the rest alone. It is RMSProp with one
// variance for a whole row, and those are the first entries of Variance. That learns as
// well as Adam, and touches a third of the memory.
func (o *Optimizer) stepRows(shards []*Gradient, rate float64) {
	// A sum has many rows, so each takes only rowShare of the rate.
	const rowShare, varianceGain, epsilon = 0.3, 0.01, 1e-5
	p := o.network.Blueprint().Patterns
	places := graph.Places(2 * p.Rows)
	o.above = o.above[:0]
	for _, shard := range shards {
		o.above = append(o.above, shard.sparse.Above...)
	}
	o.Each(graph.Parts, func(part int) {
		index := &o.rows[part]
		index.fill(shards, part, places, p.Width)
		gradient, scale, whole := make([]float32, p.Width), []float32{0}, []kernel.Term{{}}
		for place := range places {
			if !index.gradient(gradient, o.above, place) {
				continue
			}
			row := graph.RowOf(part, place)
			weights, variance := o.network.Parameters[row*p.Width:][:p.Width], &o.Variance[row]
			*variance += varianceGain * (blas32.Implementation().Sdot(p.Width, gradient, 1, gradient, 1)/float32(p.Width) - *variance)
			scale[0] = float32(-rate * rowShare / (math.Sqrt(float64(*variance)) + epsilon))
			kernel.SumRows(weights, weights, scale, gradient, whole, false)
		}
	})
}
