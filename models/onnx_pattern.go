package models

import (
	"fmt"
	"math"
	"slices"

	"github.com/advancedclimatesystems/gonnx/onnx"

	"github.com/pounce/pounce/models/internal/ops"
)

func patternGraph(n *Network) *onnxGraph {
	b := n.Blueprint()
	g := &onnxGraph{onnx.GraphProto{
		Name: string(n.Architecture.Kind),
		Input: []*onnx.ValueInfoProto{
			onnxBatch("observation", "by row, then column, then plane", len(b.Patterns.InputRows)),
			onnxBatch("seat", "the seat to move, 0 or 1"),
		},
		Output: []*onnx.ValueInfoProto{onnxBatch("value", "from -1 to 1, for the seat to move")},
	}}
	activations := []string{"observation", g.patterns(n)}
	for _, stage := range b.Stages[1:] {
		activations = append(activations, g.layer(n, &stage, activations))
	}
	g.node("value", "Tanh", g.reshape("value.flat", activations[b.Value]))
	return g
}

// patterns is the first layer: the inputs' rows as a product, and the windows' by looking them up.
func (g *onnxGraph) patterns(n *Network) string {
	p, width := n.Blueprint().Patterns, n.Architecture.Width
	rows, bias := n.Blueprint().Stages[0].Unpadded(n.Parameters)
	seat := g.reshape("seat.column", "seat", 1)
	var bySeat [2]string
	for own := range bySeat {
		weights := make([]float32, len(p.InputRows)*width)
		for input, row := range p.InputRows {
			if row >= 0 {
				copy(weights[input*width:][:width], rows[(own*p.Rows+int(row))*width:])
			}
		}
		name := fmt.Sprint("inputs", own)
		bySeat[own] = g.node(name, "MatMul", "observation", g.floats(name+".weight", weights, len(p.InputRows), width))
	}
	zero := g.floats("zero", []float32{0})
	sum := g.node("inputs", "Where", g.node("seat.second", "Greater", seat, zero), bySeat[1], bySeat[0])
	if len(p.Windows) > 0 {
		// One more row, of zeros, is that of an empty window.
		table := g.floats("patterns.weight", slices.Concat(rows, make([]float32, width)), 2*p.Rows+1, width)
		picked := g.along(0, "patterns.picked", "Gather", table, g.windowRows(p, seat, zero))
		sum = g.node("patterns.all", "Add", sum, g.reshape("patterns.flat", g.node("patterns.windows", "ReduceSum", picked, g.integers("patterns.axes", 1)), width))
	}
	return g.node("patterns.relu", "Relu", g.node("patterns.sum", "Add", sum, g.floats("patterns.bias", bias, width)))
}

// windowRows gives the row that each window picks. The limit on weights keeps these numbers exact in a float32.
func (g *onnxGraph) windowRows(p *ops.Patterns, seat, zero string) string {
	scalar := func(name string, value float32) string { return g.floats(name, []float32{value}) }
	cells := len(p.InputRows) / p.Planes
	board, digits := g.reshape("board", "observation", cells, p.Planes), zero
	for i, piece := range p.Pieces {
		name := fmt.Sprint("piece", i)
		plane := g.along(2, name+".plane", "Gather", board, g.integers(name+".index", piece.Plane))
		digits = g.node(name, "Where", g.node(name+".shown", "Equal", plane, scalar(name+".value", piece.Value)), scalar(name+".digit", float32(i+1)), digits)
	}
	worths, firsts := make([]float32, cells*len(p.Windows)), make([]float32, len(p.Windows))
	for window, members := range p.Windows {
		firsts[window] = float32(p.WindowRows[window])
		for place, cell := range members {
			worths[cell*len(p.Windows)+window] = float32(math.Pow(float64(len(p.Pieces)+1), float64(place)))
		}
	}
	numbers := g.node("numbers", "MatMul", g.reshape("digits", digits, cells), g.floats("worths", worths, cells, len(p.Windows)))
	first := g.node("first", "Add", g.floats("firsts", firsts, len(firsts)), g.node("seat.first", "Mul", seat, scalar("seat.rows", float32(p.Rows))))
	rows := g.node("rows", "Where", g.node("filled", "Greater", numbers, zero), g.node("rows.filled", "Add", numbers, first), scalar("rows.empty", float32(2*p.Rows)))
	return g.with(&onnx.AttributeProto{Name: "to", Type: onnx.AttributeProto_INT, I: int64(onnx.TensorProto_INT64)}, "rows.whole", "Cast", rows)
}
