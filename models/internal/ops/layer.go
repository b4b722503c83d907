package ops

import (
	"github.com/pounce/pounce/models/internal/kernel"
)

// Layer is a convolution, its bias, an optional shortcut and an optional ReLU, fused.
//
// Its parameters are one matrix: a row for each input channel of each tap, then the bias.
// The columns past Out are zero, and stay so because their gradient is.
type Layer struct {
	Name    string
	Grid    Grid
	In, Out int
	// InStride is the number of columns in the input.
	InStride int
	ReLU     bool
}

// Stride is the number of columns in the output and in the parameters.
func (l *Layer) Stride() int { return kernel.Pad(l.Out) }

// FanIn is the number of rows of weights.
func (l *Layer) FanIn() int { return len(l.Grid.Taps) * l.In }

// Size is the number of parameters, padding included.
func (l *Layer) Size() int { return (l.FanIn() + 1) * l.Stride() }

// Forward is a layer's forward pass on a number of samples. The shortcut may be nil.
type Forward func(out, in, parameters, shortcut []float32)

// NewForward prepares the forward pass.
func (l *Layer) NewForward(samples int) Forward {
	stride := l.Stride()
	product := kernel.NewProduct(l.Grid.CellRows(samples, l.InStride, stride), l.Grid.TapTerms(l.In, l.InStride, stride), stride)
	biasAt := l.FanIn() * stride
	return func(out, in, parameters, shortcut []float32) {
		product.Run(&kernel.Operands{A: in, B: parameters, C: out, Bias: parameters[biasAt:], Add: shortcut, ReLU: l.ReLU})
	}
}
