package inference

import (
	"github.com/pounce/pounce/models/internal/kernel"
	"github.com/pounce/pounce/models/internal/ops"
)

// Accumulator runs a [Pattern] network on batches of positions that are much alike, such as those
// after each legal move. For each seat to move it keeps the first layer's sums of a base position, and
// a position of the batch costs only the rows in which it differs from that. It serves one goroutine.
//
// Sums that are kept gather rounding errors, which depend on what was asked before. Call Reset
// wherever a result must not, and after any change to the weights.
type Accumulator struct {
	// Observations has room for a batch. The caller fills the first few, and calls Evaluate.
	Observations [][]float32

	dense  *Evaluator
	diff   *ops.Diff
	bases  [2]base
	common []float32
	alike  []int
	// differing is room for [kernel.Differing].
	differing []int32
	values    []float32
}

type base struct {
	*ops.Position
	sums []float32
}

// NewAccumulator returns an accumulator of the network.
func NewAccumulator(network *Network) *Accumulator {
	p := network.blueprint.Patterns
	a := &Accumulator{dense: NewEvaluator(network), diff: p.NewDiff(), common: p.NewObservation()}
	a.differing = make([]int32, len(a.common))
	for range len(a.dense.passes) - 1 {
		a.Observations = append(a.Observations, p.NewObservation()[:len(p.InputRows)])
	}
	for seat := range a.bases {
		a.bases[seat] = base{p.NewPosition(), make([]float32, p.Width)}
	}
	a.Reset()
	return a
}

// Reset forgets the sums.
func (a *Accumulator) Reset() {
	bias := a.dense.network.Parameters[2*a.diff.Rows*a.diff.Width:]
	for _, base := range a.bases {
		base.Clear()
		copy(base.sums, bias)
	}
}

// Evaluate takes the seat to move of each of the first Observations, and returns their value outputs,
// which are valid until the next call.
func (a *Accumulator) Evaluate(seats []int) []float32 {
	b, weights, d := a.dense.network.blueprint, a.dense.network.Parameters, a.diff
	for seat, base := range a.bases {
		a.alike = a.alike[:0]
		for i, own := range seats {
			if own == seat {
				a.alike = append(a.alike, i)
			}
		}
		if len(a.alike) == 0 {
			continue
		}
		d.Between(base.Position, a.commonGround(), seat, true)
		kernel.SumRows(base.sums, base.sums, d.Scales, weights, d.Terms, false)
		for _, i := range a.alike {
			d.Between(base.Position, a.padded(i), seat, false)
			kernel.SumRows(a.dense.activations[1][i*d.Width:][:d.Width], base.sums, d.Scales, weights, d.Terms, true)
		}
	}
	for _, run := range a.dense.pass(len(seats)) {
		run()
	}
	a.values = a.values[:0]
	for i := range seats {
		a.values = append(a.values, a.dense.activations[b.Value][i*b.Sizes[b.Value]])
	}
	return a.values
}

func (a *Accumulator) padded(i int) []float32 { return a.Observations[i][:len(a.common)] }

// commonGround is what most of three of the batch agree on, input by input. If each made a different
// move, that is the position before the move as the next seat sees it, which is half as far from
// each of the batch as they are from each other.
func (a *Accumulator) commonGround() []float32 {
	first, middle, last := a.padded(a.alike[0]), a.padded(a.alike[len(a.alike)/2]), a.padded(a.alike[len(a.alike)-1])
	copy(a.common, first)
	for _, input := range kernel.Differing(a.differing, first, middle, a.diff.Wanted) {
		a.common[input] = last[input]
	}
	return a.common
}
