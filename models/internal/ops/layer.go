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

// Int8Layer is a layer's forward pass on one sample, with its weights and its input rounded to int8.
type Int8Layer struct {
	*kernel.Int8Product
	layer *Layer
}

// NewInt8 needs a layer with a ReLU, whose input has had one. It has no weights until it loads some.
func (l *Layer) NewInt8() Int8Layer {
	var terms []int32
	for _, tap := range l.Grid.Taps {
		for channel := 0; channel < l.InStride; channel += kernel.Lanes {
			terms = append(terms, int32((tap-l.Grid.Taps[0])*l.InStride+channel))
		}
	}
	return Int8Layer{kernel.NewInt8Product(l.Grid.CellRows(1, l.InStride, l.Stride()), terms, l.Grid.Span*l.InStride, l.Stride()), l}
}

// Load rounds the layer's parameters.
func (q Int8Layer) Load(parameters []float32) {
	l := q.layer
	weights := make([][]float32, len(l.Grid.Taps)*l.InStride)
	for row := range l.FanIn() {
		weights[row/l.In*l.InStride+row%l.In] = parameters[row*l.Stride():][:l.Stride()]
	}
	q.SetWeights(weights, parameters[l.FanIn()*l.Stride():])
}
