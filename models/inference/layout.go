package inference

import (
	"fmt"
	"math"

	"github.com/pounce/pounce/models/internal/kernel"
	"github.com/pounce/pounce/models/internal/ops"
)

func newBlueprint(a Architecture) (*ops.Blueprint, error) {
	if err := a.validate(); err != nil {
		return nil, err
	}
	b := map[Kind]func(Architecture) *ops.Blueprint{MLP: layOutMLP, ResNet: layOutResNet, Pattern: layOutPattern}[a.Kind](a)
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
	planes := a.Planes
	if a.Grid.Parity {
		planes *= 2
	}
	b := ops.NewBlueprint(neighbourhoods[a.Grid.Neighbourhood](a.Rows, a.Cols), planes)
	b.Parity = a.Grid.Parity
	convolution := func(name string, in int) ops.Layer {
		return ops.Layer{Name: name, Grid: b.Grid, In: in, Out: a.Width, ReLU: true}
	}
	top := b.Add(convolution("stem", planes), 0, 0, 1)
	pool := &ops.Pool{Grid: b.Grid, Channels: a.Width, Planes: planes, Focus: a.Grid.Focus}
	summarise := func(name string) int {
		return b.Add(ops.Layer{Name: name, Grid: ops.Point, In: pool.Out(), Out: summaryUnits, ReLU: true}, b.AddPool(pool, top), 0, 1)
	}
	for i := range a.Depth {
		inner := b.Add(convolution(fmt.Sprintf("block%d.first", i), a.Width), top, 0, 1)
		top = b.Add(convolution(fmt.Sprintf("block%d.second", i), a.Width), inner, top, blockGain)
		if a.Grid.Pooling && i%2 == 0 {
			// This is the global pooling of KataGo (Wu, 2019).
			summary := summarise(fmt.Sprintf("block%d.summary", i))
			bias := b.Add(ops.Layer{Name: fmt.Sprintf("block%d.bias", i), Grid: ops.Point, In: summaryUnits, Out: a.Width}, summary, 0, headGain)
			top = b.AddSpread(&ops.Spread{Grid: b.Grid, Channels: a.Width}, bias, top)
		}
	}
	kinds := a.Grid.Kinds
	b.Policy = b.Add(ops.Layer{Name: "policy", Grid: b.Grid.Pointwise(), In: a.Width, Out: kinds}, top, 0, headGain)
	place := func(slot int) int { return b.Grid.Places[slot/kinds]*kernel.Pad(kinds) + slot%kinds }
	for action := range a.Actions {
		b.LogitAt = append(b.LogitAt, place(a.Grid.slot(action)))
	}
	if cells := a.Rows * a.Cols; a.Grid.Pooling && a.Actions < cells {
		b.Gathered = make([][]int, a.Actions)
		for slot := range cells * kinds {
			if action := a.nearestAction(slot); action >= 0 && a.Grid.slot(action) != slot {
				b.Gathered[action] = append(b.Gathered[action], place(slot))
			}
		}
	}
	b.Value = b.Add(ops.Layer{Name: "value", Grid: ops.Point, In: summaryUnits, Out: 1}, summarise("summary"), 0, headGain)
	return b
}

// nearestAction returns the first of the nearest actions of a slot's kind, or -1 if there is none.
// An action on the top cell of a column is thus the nearest to that whole column.
func (a *Architecture) nearestAction(slot int) int {
	kinds, nearest, least := a.Grid.Kinds, -1, math.MaxInt
	for action := range a.Actions {
		own := a.Grid.slot(action)
		down, across := own/kinds/a.Cols-slot/kinds/a.Cols, own/kinds%a.Cols-slot/kinds%a.Cols
		if distance := down*down + across*across; own%kinds == slot%kinds && distance < least {
			nearest, least = action, distance
		}
	}
	return nearest
}
