package inference

import (
	"fmt"

	"github.com/pounce/pounce/models/internal/kernel"
	"github.com/pounce/pounce/models/internal/ops"
)

func newBlueprint(a Architecture) (*ops.Blueprint, error) {
	if err := a.validate(); err != nil {
		return nil, err
	}
	layOut := layOutResNet
	if a.Kind == MLP {
		layOut = layOutMLP
	}
	b := layOut(a)
	if b.Parameters > maxParameters {
		return nil, fmt.Errorf("the network would have %d weights; the limit is %d: lower its width or depth", b.Parameters, maxParameters)
	}
	if floats := b.SampleFloats(); floats > maxSampleFloats {
		return nil, fmt.Errorf("the network would need %d MB for one position; the limit is %d: lower its width or depth", 4*floats>>20, 4*maxSampleFloats>>20)
	}
	return b, nil
}

// Small first weights make a block start near the identity and a head near zero, which is
// what lets these networks train with no normalisation.
const blockGain, headGain = 0.3, 0.1

func layOutMLP(a Architecture) *ops.Blueprint {
	b := ops.NewBlueprint(ops.Point, a.Rows*a.Cols*a.Planes)
	top, units := 0, b.Channels
	for i := range a.Depth {
		top = b.Add(ops.Layer{Name: fmt.Sprint("hidden", i), Grid: ops.Point, In: units, Out: a.Width, ReLU: true}, top, 0, 1)
		units = a.Width
	}
	b.Policy = b.Add(ops.Layer{Name: "policy", Grid: ops.Point, In: units, Out: a.Actions}, top, 0, headGain)
	b.Value = b.Add(ops.Layer{Name: "value", Grid: ops.Point, In: units, Out: 1}, top, 0, headGain)
	for action := range a.Actions {
		b.LogitAt = append(b.LogitAt, action)
	}
	return b
}

// layOutResNet gives parameters that do not depend on the size of the board.
func layOutResNet(a Architecture) *ops.Blueprint {
	b := ops.NewBlueprint(neighbourhoods[a.Grid.Neighbourhood](a.Rows, a.Cols), a.Planes)
	convolution := func(name string, in int) ops.Layer {
		return ops.Layer{Name: name, Grid: b.Grid, In: in, Out: a.Width, ReLU: true}
	}
	top := b.Add(convolution("stem", a.Planes), 0, 0, 1)
	for i := range a.Depth {
		inner := b.Add(convolution(fmt.Sprintf("block%d.first", i), a.Width), top, 0, 1)
		top = b.Add(convolution(fmt.Sprintf("block%d.second", i), a.Width), inner, top, blockGain)
	}
	kinds := a.Grid.Kinds
	b.Policy = b.Add(ops.Layer{Name: "policy", Grid: b.Grid.Pointwise(), In: a.Width, Out: kinds}, top, 0, headGain)
	for action := range a.Actions {
		slot := a.Grid.slot(action)
		b.LogitAt = append(b.LogitAt, b.Grid.Places[slot/kinds]*kernel.Pad(kinds)+slot%kinds)
	}

	pool := &ops.Pool{Grid: b.Grid, Channels: a.Width, Planes: a.Planes, Focus: a.Grid.Focus}
	top = b.AddPool(pool, top)
	top = b.Add(ops.Layer{Name: "summary", Grid: ops.Point, In: pool.Out(), Out: valueUnits, ReLU: true}, top, 0, 1)
	b.Value = b.Add(ops.Layer{Name: "value", Grid: ops.Point, In: valueUnits, Out: 1}, top, 0, headGain)
	return b
}
