package ops

import (
	"slices"

	"github.com/pounce/pounce/models/internal/kernel"
)

// Stage is a layer, a pool or a spread. Activation 0 is the observation and activation i+1 is the
// output of stage i.
type Stage struct {
	Layer *Layer
	Pool  *Pool
	// A Spread adds its Input to each cell of its Shortcut.
	Spread *Spread
	// Input and Shortcut are activations. Shortcut 0 means none.
	Input, Shortcut int
	// Offset locates the layer's parameters, and Gain scales their first values.
	Offset int
	Gain   float64
}

// Parameters returns the layer's part of a network's parameters.
func (s *Stage) Parameters(all []float32) []float32 { return all[s.Offset:][:s.Layer.Size()] }

// Unpadded returns the layer's weights, a row for each input channel of each tap, and its bias.
func (s *Stage) Unpadded(all []float32) (weights, bias []float32) {
	for row := range slices.Chunk(s.Parameters(all), s.Layer.Stride()) {
		weights = append(weights, row[:s.Layer.Out]...)
	}
	split := len(weights) - s.Layer.Out
	return weights[:split], weights[split:]
}

// Blueprint is an architecture worked out into stages, which every use of a network walks.
type Blueprint struct {
	Grid Grid
	// Channels is the number of columns of activation 0.
	Channels int
	// Patterns, if set, picks the rows that the first layer sums. There is then no Policy.
	Patterns *Patterns
	// Parity says that the second half of them is not observed, but is the parity of the first half.
	Parity bool
	Stages []Stage
	// Sizes holds the length of one sample of each activation.
	Sizes      []int
	Parameters int
	// Policy and Value are the two output activations. LogitAt locates each action in the first,
	// and Gathered, unless it is nil, the other places that are added to it.
	Policy, Value int
	LogitAt       []int
	Gathered      [][]int
}

// Sparse is how many of the first parameters are the rows of Patterns.
func (b *Blueprint) Sparse() int {
	if b.Patterns == nil {
		return 0
	}
	return 2 * b.Patterns.Rows * b.Patterns.Width
}

// Logit reads an action's logit from one sample of the policy activation.
func (b *Blueprint) Logit(policy []float32, action int) float32 {
	logit := policy[b.LogitAt[action]]
	if b.Gathered != nil {
		for _, at := range b.Gathered[action] {
			logit += policy[at]
		}
	}
	return logit
}

// Logits is Logit for every action.
func (b *Blueprint) Logits(dst, policy []float32) {
	for action, at := range b.LogitAt {
		dst[action] = policy[at]
	}
	for action := range b.Gathered {
		dst[action] = b.Logit(policy, action)
	}
}

// AddToLogit is the backward pass of Logit.
func (b *Blueprint) AddToLogit(gradient []float32, action int, slope float32) {
	gradient[b.LogitAt[action]] += slope
	if b.Gathered != nil {
		for _, at := range b.Gathered[action] {
			gradient[at] += slope
		}
	}
}

// NewBlueprint returns a blueprint with only an observation.
func NewBlueprint(grid Grid, channels int) *Blueprint {
	return &Blueprint{Grid: grid, Channels: channels, Sizes: []int{grid.Span * channels}}
}

// Add appends a layer and returns its activation.
func (b *Blueprint) Add(layer Layer, input, shortcut int, gain float64) int {
	layer.InStride = b.Sizes[input] / layer.Grid.Span
	b.Stages = append(b.Stages, Stage{Layer: &layer, Input: input, Shortcut: shortcut, Offset: b.Parameters, Gain: gain})
	b.Sizes = append(b.Sizes, layer.Grid.Span*layer.Stride())
	b.Parameters += layer.Size()
	return len(b.Stages)
}

// AddPool appends a pool and returns its activation.
func (b *Blueprint) AddPool(pool *Pool, input int) int {
	b.Stages = append(b.Stages, Stage{Pool: pool, Input: input})
	b.Sizes = append(b.Sizes, kernel.Pad(pool.Out()))
	return len(b.Stages)
}

// AddSpread appends a spread of one activation over another, and returns its activation.
func (b *Blueprint) AddSpread(spread *Spread, input, board int) int {
	b.Stages = append(b.Stages, Stage{Spread: spread, Input: input, Shortcut: board})
	b.Sizes = append(b.Sizes, b.Sizes[board])
	return len(b.Stages)
}

// SampleFloats is the length of all the activations of one sample.
func (b *Blueprint) SampleFloats() (floats int) {
	for _, size := range b.Sizes {
		floats += size
	}
	return floats
}

// Place copies one observation to its places in activation 0, a row of the board at a time.
func (b *Blueprint) Place(activation []float32, sample int, observation []float32, cols int) {
	activation = activation[sample*b.Sizes[0]:]
	if b.Parity {
		b.placeWithParity(activation, observation)
		return
	}
	run := min(cols, len(b.Grid.Places)) * b.Channels
	for cell := 0; cell < len(b.Grid.Places); cell += cols {
		copy(activation[b.Grid.Places[cell]*b.Channels:], observation[cell*b.Channels:][:run])
	}
}

// Odd is the parity of a plane with an odd number of positive cells, and -Odd that of any other.
// It is small because every tap reads it: at full size it drowns the board, and learning is slower.
const Odd = 0.1

func (b *Blueprint) placeWithParity(activation, observation []float32) {
	planes := b.Channels / 2
	for plane := range planes {
		count := 0
		for cell, place := range b.Grid.Places {
			value := observation[cell*planes+plane]
			activation[place*b.Channels+plane] = value
			if value > 0 {
				count++
			}
		}
		parity := [2]float32{-Odd, Odd}[count%2]
		for _, place := range b.Grid.Places {
			activation[place*b.Channels+planes+plane] = parity
		}
	}
}

// MultiplyAdds counts those of one sample's forward pass, but for the sums of Patterns, and those of them that suit int8.
func (b *Blueprint) MultiplyAdds() (all, inInt8 int) {
	for i, stage := range b.Stages {
		if stage.Layer != nil && (i > 0 || b.Patterns == nil) {
			count := len(stage.Layer.Grid.Places) * stage.Layer.Size()
			if all += count; b.SuitsInt8(stage) {
				inInt8 += count
			}
		}
	}
	return all, inInt8
}

// SuitsInt8 says whether a stage is faster in int8. Those are the convolutions after the first, and
// wide hidden layers. The observation and the outputs keep their precision.
func (b *Blueprint) SuitsInt8(stage Stage) bool {
	const widestTile, leastDense = 64, 128
	layer := stage.Layer
	if layer == nil || !layer.ReLU || stage.Input == 0 || b.Patterns != nil || b.Stages[stage.Input-1].Pool != nil {
		return false
	}
	return len(layer.Grid.Places) > 1 || layer.Stride() >= leastDense && layer.Stride()%widestTile == 0
}

// Reusable returns an earlier activation whose memory a forward pass may write this one over, or 0.
// A stage of the trunk reads only the two before it, so three boards can take turns.
func (b *Blueprint) Reusable(activation int) int {
	var trunk []int
	for i, stage := range b.Stages[:activation] {
		if stage.Spread != nil || stage.Layer != nil && len(stage.Layer.Grid.Taps) > 1 {
			trunk = append(trunk, i+1)
		}
	}
	if last := len(trunk) - 1; last >= 3 && trunk[last] == activation {
		return trunk[last-3]
	}
	return 0
}
