package models

import (
	"maps"
	"slices"

	"github.com/advancedclimatesystems/gonnx/onnx"
	"google.golang.org/protobuf/proto"

	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/models/internal/ops"
)

const (
	// These are the versions of ONNX 1.8, which old runtimes read too.
	onnxOpset, onnxIRVersion = 13, 7
	// illegalLogit is finite, because a softmax over nothing but -Inf is NaN.
	illegalLogit = -1e30
)

// ONNX returns the network as an ONNX model. It takes a batch each of observation and mask, and
// gives policy, the softmax of the legal logits, and value, which for a [QHead] is the greatest
// legal Q. A pattern network takes observation and seat, and gives value alone. Equal networks and metadata give equal bytes.
func ONNX(n *Network, metadata map[string]string) ([]byte, error) {
	a, b := n.Architecture, n.Blueprint()
	if b.Patterns != nil {
		return patternGraph(n).model(metadata)
	}
	g := &onnxGraph{onnx.GraphProto{
		Name: string(a.Kind),
		Input: []*onnx.ValueInfoProto{
			onnxBatch("observation", "by row, then column, then plane", a.Rows*a.Cols*a.Planes),
			onnxBatch("mask", "1 for a legal action, else 0", a.Actions),
		},
		Output: []*onnx.ValueInfoProto{
			onnxBatch("policy", "the probability of each action", a.Actions),
			onnxBatch("value", "from -1 to 1, for the seat to move"),
		},
	}}
	// Each activation is batch × cells × channels, without the zeros that the kernel needs.
	activations := []string{g.board(b)}
	for i, stage := range b.Stages {
		switch in := activations[stage.Input]; {
		case stage.Pool != nil:
			activations = append(activations, g.pool(b.Stages[i+1].Layer.Name+".pool", stage.Pool, in, activations[0]))
		case stage.Spread != nil:
			activations = append(activations, g.node(in+".relu", "Relu", g.node(in+".spread", "Add", activations[stage.Shortcut], in)))
		default:
			activations = append(activations, g.layer(n, &stage, activations))
		}
	}
	g.outputs(a.Head, g.logits(b, activations[b.Policy]), g.reshape("value.raw", activations[b.Value], 1))

	return g.model(metadata)
}

func (g *onnxGraph) model(metadata map[string]string) ([]byte, error) {
	model := &onnx.ModelProto{
		IrVersion: onnxIRVersion, OpsetImport: []*onnx.OperatorSetIdProto{{Version: onnxOpset}},
		ProducerName: "pounce", Graph: &g.GraphProto,
	}
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		model.MetadataProps = append(model.MetadataProps, &onnx.StringStringEntryProto{Key: key, Value: metadata[key]})
	}
	return proto.MarshalOptions{Deterministic: true}.Marshal(model)
}

// board is the first activation.
func (g *onnxGraph) board(b *ops.Blueprint) string {
	if !b.Parity {
		return g.reshape("board", "observation", len(b.Grid.Places), b.Channels)
	}
	scalar := func(name string, value float32) string { return g.floats("parity."+name, []float32{value}) }
	board := g.reshape("board", "observation", len(b.Grid.Places), b.Channels/2)
	marked := g.node("parity.marked", "Sign", g.node("parity.positive", "Relu", board))
	count := g.node("parity.count", "ReduceSum", marked, g.integers("parity.axes", 1))
	half := g.node("parity.half", "Div", count, scalar("two", 2))
	odd := g.node("parity.odd", "Greater", half, g.node("parity.floor", "Floor", half))
	parity := g.node("parity", "Where", odd, scalar("ifOdd", ops.Odd), scalar("ifEven", -ops.Odd))
	return g.along(2, "board.parity", "Concat", board, g.node("parity.cells", "Expand", parity, g.node("board.size", "Shape", board)))
}

func (g *onnxGraph) layer(n *Network, stage *ops.Stage, activations []string) string {
	layer, name, top := stage.Layer, stage.Layer.Name, activations[stage.Input]
	if len(layer.Grid.Taps) > 1 {
		top = g.taps(layer, top)
	}
	weights, bias := stage.Unpadded(n.Parameters)
	top = g.node(name+".product", "MatMul", top, g.floats(name+".weight", weights, layer.FanIn(), layer.Out))
	top = g.node(name+".sum", "Add", top, g.floats(name+".bias", bias, layer.Out))
	if stage.Shortcut != 0 {
		top = g.node(name+".shortcut", "Add", top, activations[stage.Shortcut])
	}
	if layer.ReLU {
		top = g.node(name+".relu", "Relu", top)
	}
	return top
}

// taps lays the channels of each cell's neighbours side by side, since Conv knows no hexagons.
// One more cell, of zeros, stands for all that is off the board.
func (g *onnxGraph) taps(layer *ops.Layer, input string) string {
	name, cells, cellAt := layer.Name, len(layer.Grid.Places), cellsByPlace(layer.Grid)
	var neighbours []int
	for _, place := range layer.Grid.Places {
		for _, tap := range layer.Grid.Taps {
			neighbours = append(neighbours, cellAt[place+tap])
		}
	}
	padded := g.node(name+".padded", "Pad", input, g.integers(name+".pads", 0, 0, 0, 0, 1, 0))
	gathered := g.along(1, name+".gathered", "Gather", padded, g.integers(name+".neighbours", neighbours...))
	return g.reshape(name+".taps", gathered, cells, layer.FanIn())
}

// cellsByPlace gives the cell at each place, or the number of cells where there is none.
func cellsByPlace(grid ops.Grid) []int {
	cellAt := slices.Repeat([]int{len(grid.Places)}, grid.Span)
	for cell, place := range grid.Places {
		cellAt[place] = cell
	}
	return cellAt
}

func (g *onnxGraph) pool(name string, pool *ops.Pool, input, board string) string {
	mean := g.reduce(name+".mean", "ReduceMean", input)
	if pool.Focus < 0 {
		return mean
	}
	focus := g.along(2, name+".focus", "Gather", board, g.integers(name+".plane", pool.Focus))
	sum := g.node(name+".sum", "ReduceSum", g.node(name+".weighted", "Mul", input, focus), g.integers(name+".axes", 1))
	return g.along(2, name, "Concat", mean, sum)
}

// logits puts the policy layer's output in the order of the actions.
func (g *onnxGraph) logits(b *ops.Blueprint, input string) string {
	layer := b.Stages[b.Policy-1].Layer
	cellAt := cellsByPlace(layer.Grid)
	slotAt := func(at int) int { return cellAt[at/layer.Stride()]*layer.Out + at%layer.Stride() }
	slots, count := make([]int, len(b.LogitAt)), len(layer.Grid.Places)*layer.Out
	for action, at := range b.LogitAt {
		slots[action] = slotAt(at)
	}
	flat := g.reshape("policy.flat", input, count)
	if b.Gathered == nil {
		return g.along(1, "logits", "Gather", flat, g.integers("policy.slots", slots...))
	}
	shares := make([]float32, count*len(slots))
	for action, slot := range slots {
		shares[slot*len(slots)+action] = 1
		for _, at := range b.Gathered[action] {
			shares[slotAt(at)*len(slots)+action] = 1
		}
	}
	return g.node("logits", "MatMul", flat, g.floats("policy.gathering", shares, count, len(slots)))
}

// outputs replaces illegal logits, where adding a penalty would fail on huge ones.
func (g *onnxGraph) outputs(head inference.Head, logits, value string) {
	zero := g.floats("zero", []float32{0})
	legal := g.node("legal", "Greater", "mask", zero)
	masked := g.node("logits.masked", "Where", legal, logits, g.floats("logits.illegal", []float32{illegalLogit}))
	g.node("policy", "Where", legal, g.along(1, "policy.softmax", "Softmax", masked), zero)
	if head == QHead {
		anyLegal := g.node("legal.any", "Greater", g.reduce("mask.max", "ReduceMax", "mask"), zero)
		advantage := g.node("advantage", "Where", anyLegal, g.reduce("logits.max", "ReduceMax", masked), zero)
		value = g.node("value.best", "Add", value, advantage)
	}
	g.node("value", "Tanh", g.reshape("value.flat", value))
}
