// Package graph puts a network's layers in a Gorgonia graph, so that they can be trained.
//
// Gorgonia orders the backward pass and runs the tape, but each derivative is written here. To
// save passes over memory, they bend two of Gorgonia's rules:
//
//   - A ReLU's derivative is applied by whoever reads its output, not by the layer that holds it.
//     The reader zeroes the gradient wherever its own input is zero.
//   - A shortcut's gradient travels beside the graph, in the [Activation] that it skips from, and
//     the next layer adds it to its own.
//
// So Gorgonia's stock ops cannot be mixed in: they would do neither.
package graph

import (
	"gonum.org/v1/gonum/blas/blas32"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/pounce/pounce/models/internal/kernel"
	"github.com/pounce/pounce/models/internal/ops"
)

// Activation is a matrix in a graph: the observations, or the output of a ReLU.
type Activation struct {
	Node *gorgonia.Node
	// viaShortcut is the gradient that a shortcut from here has sent back. The shortcut's
	// end lies later in the graph, so Gorgonia gets to it first.
	viaShortcut *gorgonia.Node
}

// Layer adds a layer to a graph. The gradient of its parameters will be written to gradient.
func Layer(l *ops.Layer, in, shortcut *Activation, parameters *gorgonia.Node, gradient []float32) *Activation {
	places := in.Node.Shape()[0]
	samples := places / l.Grid.Span
	forward := l.NewForward(samples)
	learnsInput := !in.Node.IsVar()
	inputs := gorgonia.Nodes{in.Node, parameters}
	if shortcut != nil {
		inputs = append(inputs, shortcut.Node)
	}
	return &Activation{Node: (&op{
		name:           l.Name,
		shape:          tensor.Shape{places, l.Stride()},
		compute:        func(out []float32, in [][]float32) { forward(out, in[0], in[1], optional(in, 2)) },
		differentiable: []bool{learnsInput, true, false}[:len(inputs)],
		gradients: func(_, fromAbove *gorgonia.Node) gorgonia.Nodes {
			gradients := make(gorgonia.Nodes, len(inputs))
			if shortcut != nil {
				shortcut.viaShortcut = fromAbove
			}
			if learnsInput {
				gradients[0] = inputGradient(l, samples, in, parameters, fromAbove)
			}
			gradients[1] = parameterGradient(l, samples, in.Node, fromAbove, gradient)
			return gradients
		},
	}).apply(inputs...)}
}

func optional(inputs [][]float32, index int) []float32 {
	if index < len(inputs) {
		return inputs[index]
	}
	return nil
}

// inputGradient is a convolution by the transposed weights, with the taps mirrored.
func inputGradient(l *ops.Layer, samples int, in *Activation, parameters, fromAbove *gorgonia.Node) *gorgonia.Node {
	stride, taps := l.Stride(), len(l.Grid.Taps)
	product := kernel.NewProduct(l.Grid.CellRows(samples, stride, l.InStride), l.Grid.TapTerms(l.Out, stride, l.InStride), l.InStride)
	mirrored := make([]float32, taps*l.Out*l.InStride)
	inputs := gorgonia.Nodes{fromAbove, parameters, in.Node}
	if in.viaShortcut != nil {
		inputs = append(inputs, in.viaShortcut)
	}
	return (&op{
		name:  l.Name + "/input",
		shape: in.Node.Shape().Clone(),
		compute: func(out []float32, in [][]float32) {
			for tap := range taps {
				transpose(mirrored[(taps-1-tap)*l.Out*l.InStride:], l.InStride, in[1][tap*l.In*stride:], stride, l.In, l.Out)
			}
			product.Run(&kernel.Operands{A: in[0], B: mirrored, C: out, Gate: in[2], Add: optional(in, 3)})
		},
	}).apply(inputs...)
}

// transpose goes four rows at a time, so that it writes whole runs of dst.
func transpose(dst []float32, dstStride int, src []float32, srcStride, rows, cols int) {
	row := 0
	for ; row+4 <= rows; row += 4 {
		r0, r1 := src[row*srcStride:][:cols], src[(row+1)*srcStride:][:cols]
		r2, r3 := src[(row+2)*srcStride:][:cols], src[(row+3)*srcStride:][:cols]
		for col := range r0 {
			run := (*[4]float32)(dst[col*dstStride+row:])
			run[0], run[1], run[2], run[3] = r0[col], r1[col], r2[col], r3[col]
		}
	}
	for ; row < rows; row++ {
		for col, value := range src[row*srcStride:][:cols] {
			dst[col*dstStride+row] = value
		}
	}
}

// parameterGradient is the forward product with its rows and terms exchanged.
func parameterGradient(l *ops.Layer, samples int, in, fromAbove *gorgonia.Node, gradient []float32) *gorgonia.Node {
	stride := l.Stride()
	var rows []kernel.Row
	for _, term := range l.Grid.TapTerms(l.In, l.InStride, stride) {
		rows = append(rows, kernel.Row{A: term.A, C: term.B})
	}
	var terms []kernel.Term
	for _, row := range l.Grid.CellRows(samples, l.InStride, stride) {
		terms = append(terms, kernel.Term{A: row.A, B: row.C})
	}
	product := kernel.NewProduct(rows, terms, stride)
	perPlace := make([]float32, l.Grid.Span*stride)
	return (&op{
		name:   l.Name + "/parameters",
		shape:  tensor.Shape{l.FanIn() + 1, stride},
		buffer: gradient,
		compute: func(out []float32, in [][]float32) {
			product.Run(&kernel.Operands{A: in[0], B: in[1], C: out})
			sumRows(perPlace, in[1])
			sumRows(out[l.FanIn()*stride:], perPlace)
		},
	}).apply(in, fromAbove)
}

// sumRows adds up the rows of a matrix as wide as sum.
func sumRows(sum, matrix []float32) {
	copy(sum, matrix)
	for start := len(sum); start < len(matrix); start += len(sum) {
		blas32.Implementation().Saxpy(len(sum), 1, matrix[start:], 1, sum, 1)
	}
}
