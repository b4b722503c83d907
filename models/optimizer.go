package models

import (
	"gonum.org/v1/gonum/blas/blas32"

	"github.com/pounce/pounce/models/internal/graph"
	"github.com/pounce/pounce/models/internal/kernel"
)

// Optimizer trains a network: the weights of convolutions by Muon, a pattern layer's rows by RMSProp,
// and the rest by AdamW.
// (Gorgonia's Adam cannot be saved, and its AdamW leaves the weights unchanged.)
type Optimizer struct {
	// Steps, Mean and Variance are its whole state. The moments are laid out as the parameters.
	Steps          int
	Mean, Variance []float32

	// Each runs tasks 0 to n-1, in any order and perhaps at once. It begins as a plain loop.
	Each func(n int, task func(i int))

	network *Network
	rows    [graph.Parts]rowIndex
	// above has the gradient by each sample's sums of rows, shard after shard.
	above []float32
	// muons is by stage, and nil for one that AdamW trains whole.
	muons []*kernel.Muon
}

// NewOptimizer returns an optimiser that is ready for a first step.
func NewOptimizer(network *Network) *Optimizer {
	size, stages := len(network.Parameters), network.Blueprint().Stages
	o := &Optimizer{Mean: make([]float32, size), Variance: make([]float32, size), network: network, muons: make([]*kernel.Muon, len(stages))}
	o.Each = func(n int, task func(int)) {
		for i := range n {
			task(i)
		}
	}
	for i, stage := range stages {
		// A dense layer has too few inputs in a batch to repay the levelling.
		if stage.Layer != nil && len(stage.Layer.Grid.Taps) > 1 {
			o.muons[i] = kernel.NewMuon(stage.Layer.FanIn(), stage.Layer.Out)
		}
	}
	return o
}

// Step updates the network by the shards of a batch. It sums them in order, into the first, so
// the result does not depend on which goroutines computed them.
func (o *Optimizer) Step(shards []*Gradient, rate, weightDecay float64) {
	o.Steps++
	adam, b := kernel.NewAdamStep(o.Steps, rate, weightDecay), o.network.Blueprint()
	parameters, sparse := o.network.Parameters, b.Sparse()
	if sparse > 0 {
		o.stepRows(shards, rate)
	}
	o.Each(len(b.Stages), func(i int) {
		stage := b.Stages[i]
		if stage.Layer == nil {
			return
		}
		from, to := max(stage.Offset, sparse), stage.Offset+stage.Layer.Size()
		sum := shards[0].values[from-sparse : to-sparse]
		for _, shard := range shards[1:] {
			blas32.Implementation().Saxpy(len(sum), 1, shard.values[from-sparse:], 1, sum, 1)
		}
		if muon := o.muons[i]; muon != nil {
			bias := to - stage.Layer.Stride()
			muon.Apply(parameters[from:bias], sum[:bias-from], o.Mean[from:bias], rate, weightDecay)
			from, sum = bias, sum[bias-from:]
		}
		adam.Apply(parameters[from:to], sum, o.Mean[from:to], o.Variance[from:to])
	})
}

// Blend moves a network's parameters that share of the way to those of another.
func Blend(average, toward *Network, share float32) {
	blas32.Implementation().Sscal(len(average.Parameters), 1-share, average.Parameters, 1)
	blas32.Implementation().Saxpy(len(average.Parameters), share, toward.Parameters, 1, average.Parameters, 1)
}
