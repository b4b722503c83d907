package ops

import (
	"github.com/pounce/pounce/models/internal/kernel"
)

// Pool sums up a board: the mean of each channel over the cells and then, if there is a
// focus, its sum weighted by that plane of the observation.
type Pool struct {
	Grid             Grid
	Channels, Planes int
	// Focus is a plane, or -1.
	Focus int
}

func (p *Pool) summaries() int {
	if p.Focus < 0 {
		return 1
	}
	return 2
}

// Out is the number of channels in the output.
func (p *Pool) Out() int { return p.summaries() * p.Channels }

// pooling is the working memory of a Pool for one sample.
type pooling struct {
	*Pool
	stride, outStride int
	// weights has a row of cells for each summary, and padded a row of channels.
	weights, padded   []float32
	forward, backward *kernel.Product
}

func (p *Pool) newPooling() *pooling {
	cells, stride := len(p.Grid.Places), kernel.Pad(p.Channels)
	var summaryRows, cellRows []kernel.Row
	var summaryTerms, cellTerms []kernel.Term
	for summary := range p.summaries() {
		summaryRows = append(summaryRows, kernel.Row{A: int32(summary * cells), C: int32(summary * stride)})
		summaryTerms = append(summaryTerms, kernel.Term{A: int32(summary * cells), B: int32(summary * stride)})
	}
	weights := make([]float32, p.summaries()*cells)
	for cell, place := range p.Grid.Places {
		cellRows = append(cellRows, kernel.Row{A: int32(cell), C: int32(place * stride)})
		cellTerms = append(cellTerms, kernel.Term{A: int32(cell), B: int32(place * stride)})
		weights[cell] = 1 / float32(cells)
	}
	return &pooling{
		Pool: p, stride: stride, outStride: kernel.Pad(p.Out()),
		weights: weights, padded: make([]float32, p.summaries()*stride),
		forward:  kernel.NewProduct(summaryRows, cellTerms, stride),
		backward: kernel.NewProduct(cellRows, summaryTerms, stride),
	}
}

func (p *pooling) focusOn(observations []float32, sample int) {
	if p.Focus < 0 {
		return
	}
	plane, weights := observations[sample*p.Grid.Span*p.Planes+p.Focus:], p.weights[len(p.Grid.Places):]
	for cell, place := range p.Grid.Places {
		weights[cell] = plane[place*p.Planes]
	}
}

// NewForward prepares the forward pass, which fills out with as many samples as it holds.
func (p *Pool) NewForward() func(out, in, observations []float32) {
	work := p.newPooling()
	return func(out, in, observations []float32) {
		for sample := range len(out) / work.outStride {
			work.focusOn(observations, sample)
			work.forward.Run(&kernel.Operands{A: work.weights, B: in[sample*p.Grid.Span*work.stride:], C: work.padded})
			for summary := range p.summaries() {
				copy(out[sample*work.outStride+summary*p.Channels:][:p.Channels], work.padded[summary*work.stride:])
			}
		}
	}
}

// NewBackward prepares the backward pass. It fills out with the gradient by the pool's input,
// zeroed where that input is zero, from the gradient by the output.
func (p *Pool) NewBackward() func(out, fromAbove, in, observations []float32) {
	work := p.newPooling()
	return func(out, fromAbove, in, observations []float32) {
		for sample := range len(fromAbove) / work.outStride {
			work.focusOn(observations, sample)
			for summary := range p.summaries() {
				copy(work.padded[summary*work.stride:][:p.Channels], fromAbove[sample*work.outStride+summary*p.Channels:])
			}
			start := sample * p.Grid.Span * work.stride
			work.backward.Run(&kernel.Operands{A: work.weights, B: work.padded, C: out[start:], Gate: in[start:]})
		}
	}
}
