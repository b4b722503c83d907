package graph

import (
	"hash"
	"hash/fnv"
	"io"
	"slices"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// op is a Gorgonia op on float32 matrices and scalars that writes to a buffer of its own.
type op struct {
	// name must be unique in the graph: Gorgonia merges nodes of equal hash and inputs.
	name string
	// shape is empty for a scalar.
	shape   tensor.Shape
	buffer  []float32
	compute func(out []float32, in [][]float32)
	// differentiable marks the inputs for which gradients returns a node.
	differentiable []bool
	gradients      func(output, gradient *gorgonia.Node) gorgonia.Nodes

	signature hm.Type
	inputs    [][]float32
	output    gorgonia.Value
}

// apply adds the op to the graph of its inputs.
func (o *op) apply(inputs ...*gorgonia.Node) *gorgonia.Node {
	var types []hm.Type
	for _, input := range inputs {
		types = append(types, input.Type())
	}
	if o.shape.IsScalar() {
		o.buffer = make([]float32, 1)
		o.output = (*gorgonia.F32)(&o.buffer[0])
		types = append(types, gorgonia.Float32)
	} else {
		if o.buffer == nil {
			o.buffer = make([]float32, o.shape.TotalSize())
		}
		o.output = tensor.New(tensor.WithShape(o.shape...), tensor.WithBacking(o.buffer))
		types = append(types, gorgonia.TensorType{Dims: 2, Of: gorgonia.Float32})
	}
	o.signature, o.inputs = hm.NewFnType(types...), make([][]float32, len(inputs))
	if o.differentiable == nil {
		o.differentiable = make([]bool, len(inputs))
	}
	return gorgonia.Must(gorgonia.ApplyOp(o, inputs...))
}

func (o *op) Do(values ...gorgonia.Value) (gorgonia.Value, error) {
	for i, value := range values {
		switch value := value.(type) {
		case *tensor.Dense:
			o.inputs[i] = value.Float32s()
		case *gorgonia.F32:
			o.inputs[i] = append(o.inputs[i][:0], float32(*value))
		}
	}
	o.compute(o.buffer, o.inputs)
	return o.output, nil
}

func (o *op) SymDiff(_ gorgonia.Nodes, output, gradient *gorgonia.Node) (gorgonia.Nodes, error) {
	return o.gradients(output, gradient), nil
}

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) { return o.shape.Clone(), nil }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}

func (o *op) WriteHash(h hash.Hash) { _, _ = io.WriteString(h, o.name) }
func (o *op) Arity() int            { return len(o.inputs) }
func (o *op) Type() hm.Type         { return o.signature }
func (o *op) DiffWRT(int) []bool    { return o.differentiable }
func (o *op) ReturnsPtr() bool      { return false }
func (o *op) CallsExtern() bool     { return false }
func (o *op) OverwritesInput() int  { return -1 }
func (o *op) String() string        { return o.name }

// Matrix adds a named input to a graph. It shares values with the caller.
func Matrix(graph *gorgonia.ExprGraph, name string, cols int, values []float32) *gorgonia.Node {
	rows := len(values) / cols
	return gorgonia.NewMatrix(graph, gorgonia.Float32, gorgonia.WithName(name), gorgonia.WithShape(rows, cols),
		gorgonia.WithValue(tensor.New(tensor.WithShape(rows, cols), tensor.WithBacking(values))))
}

// Loss adds a scalar function of some matrices. Differentiate is called after value, and writes
// scale times the gradient by input number which to a buffer that is all zero.
func Loss(inputs gorgonia.Nodes, value func(inputs [][]float32) float32, differentiate func(which int, scale float32, gradient []float32)) *gorgonia.Node {
	return (&op{
		name:           "loss",
		compute:        func(out []float32, in [][]float32) { out[0] = value(in) },
		differentiable: slices.Repeat([]bool{true}, len(inputs)),
		gradients: func(loss, scale *gorgonia.Node) (gradients gorgonia.Nodes) {
			for which, input := range inputs {
				gradients = append(gradients, (&op{
					name:  "loss/" + input.Op().String(),
					shape: input.Shape().Clone(),
					compute: func(out []float32, in [][]float32) {
						clear(out)
						differentiate(which, in[0][0], out)
					},
				}).apply(scale, loss))
			}
			return gradients
		},
	}).apply(inputs...)
}
