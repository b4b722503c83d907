package models

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/models/internal/graph"
)

// patternShape has two kinds of piece in one plane and a third in another, a uniform plane and an unread one.
var patternShape = inference.Architecture{
	Kind: inference.Pattern, Head: ValueHead, Rows: 2, Cols: 3, Planes: 4, Actions: 6, Width: 20, Depth: 1,
	Windows: &inference.Windows{
		Cells:   [][]int{{0, 1, 2}, {2, 5}, {4, 3, 0}},
		Pieces:  []inference.Piece{{Plane: 0, Value: 0.5}, {Plane: 0, Value: 1}, {Plane: 1, Value: 1}},
		Uniform: []int{2}, Unread: []int{3},
	},
}

func patternGradient(network *Network, examples, batch int, rng *rand.Rand) *Gradient {
	g := must(NewGradientOf(ValueObjective, network, examples, batch))
	fill(g.Examples, network.Architecture, rng)
	for i := range g.Examples {
		g.Examples[i].Seat, g.Examples[i].Actions = rng.IntN(2), nil
	}
	return g
}

// outputByDefinition sums the rows of a position afresh, as the layout's description says.
func outputByDefinition(n *Network, observation []float32, seat int) float64 {
	a, stages := n.Architecture, n.Blueprint().Stages
	rows, bias := stages[0].Unpadded(n.Parameters)
	rows, top := rows[seat*len(rows)/2:], slices.Clone(bias)
	take := func(row int, scale float32) {
		for col := range top {
			top[col] += scale * rows[row*a.Width+col]
		}
	}
	next := 0
	for input, value := range observation {
		if plane := input % a.Planes; plane < 2 || input == 2 {
			take(next, value)
			next++
		}
	}
	for _, window := range a.Windows.Cells {
		number := 0
		for _, cell := range slices.Backward(window) {
			digit := int(2 * observation[cell*a.Planes])
			if observation[cell*a.Planes+1] == 1 {
				digit = 3
			}
			number = 4*number + digit
		}
		if number > 0 {
			take(next+number-1, 1)
		}
		next += 1<<(2*len(window)) - 1
	}
	for _, stage := range stages[1:] {
		weights, out := stage.Unpadded(n.Parameters)
		for i, weight := range weights {
			out[i%len(out)] += weight * max(top[i/len(out)], 0)
		}
		top = out
	}
	return float64(top[0])
}

func TestKeptSumsAndTheGraphMatchTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	network := randomNetwork(patternShape, rng)
	accumulator := inference.NewAccumulator(network)
	for round := range 200 {
		g := patternGradient(network, 1+round%7, 1, rng)
		var seats []int
		var loss float64
		for i, example := range g.Examples {
			copy(accumulator.Observations[i], example.Observation)
			seats = append(seats, example.Seat)
		}
		for i, got := range accumulator.Evaluate(seats) {
			if want := outputByDefinition(network, g.Examples[i].Observation, seats[i]); math.Abs(float64(got)-want) > 1e-4 {
				t.Fatalf("round %d, position %d: got %v, want %v", round, i, got, want)
			}
			own, _ := ValueLoss(got, g.Examples[i].Value)
			loss += own
		}
		if got := must(g.Compute()).Value; math.Abs(got-loss) > 1e-4 {
			t.Fatalf("round %d: the graph's loss is %v, want %v", round, got, loss)
		}
	}
}

func TestAPatternNetworksGradientMatchesFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	network := randomNetwork(patternShape, rng)
	shards, b := []*Gradient{patternGradient(network, 3, 7, rng), patternGradient(network, 4, 7, rng)}, network.Blueprint()
	loss := func() float64 { return must(shards[0].Compute()).Value + must(shards[1].Compute()).Value }
	middle, analytic := loss(), make([]float32, b.Sparse())
	places, above := graph.Places(2*b.Patterns.Rows), slices.Concat(shards[0].sparse.Above, shards[1].sparse.Above)
	for part := range graph.Parts {
		var index rowIndex
		index.fill(shards, part, places, b.Patterns.Width)
		for place := range places {
			if row := graph.RowOf(part, place); row < 2*b.Patterns.Rows {
				index.gradient(analytic[row*b.Patterns.Width:][:b.Patterns.Width], above, place)
			}
		}
	}
	for i, value := range shards[0].values {
		analytic = append(analytic, value+shards[1].values[i])
	}
	const step, rounding = 1e-3, 3e-5
	miss, size := map[string]float64{}, map[string]float64{}
	eachParameter(network, func(layer string, i int) {
		original := network.Parameters[i]
		network.Parameters[i] = original + step
		right := (loss() - middle) / step
		network.Parameters[i] = original - step
		left := (middle - loss()) / step
		network.Parameters[i] = original
		// A step may cross a ReLU's kink, so the slope on either side will do.
		want := float64(analytic[i])
		miss[layer] += max(0, min(math.Abs((right+left)/2-want), math.Abs(right-want), math.Abs(left-want))-rounding)
		size[layer] += math.Abs(right+left) / 2
	})
	for _, layer := range []string{"patterns", "hidden0", "value"} {
		if !(miss[layer] < 0.01*size[layer]) {
			t.Errorf("%s: the gradient is off by %.3g in %.3g", layer, miss[layer], size[layer])
		}
	}
}

func TestAPatternNetworkSurvivesItsCheckpoint(t *testing.T) {
	network := randomNetwork(patternShape, rand.New(rand.NewPCG(7, 7)))
	data := must((&Checkpoint{Network: network}).Encode())
	if got := must(Decode(data)).Network; !reflect.DeepEqual(got.Architecture, patternShape) || !slices.Equal(got.Parameters, network.Parameters) {
		t.Errorf("it came back as %+v", got.Architecture)
	}
	if !bytes.Contains(data, []byte(`"format_version":"3"`)) {
		t.Error("a program that reads only format 2 would not be told to upgrade")
	}
}

func TestWindowsThatMakeNoNetworkAreRefused(t *testing.T) {
	for want, cells := range map[string][]int{"each once": {1, 1}, "from 0 to 99": {100}, "the limit is 20000000": rand.New(rand.NewPCG(8, 8)).Perm(100)} {
		shape := patternShape
		shape.Rows, shape.Cols, shape.Windows = 10, 10, &inference.Windows{Cells: [][]int{cells}, Pieces: patternShape.Windows.Pieces}
		if _, err := inference.NewNetwork(shape, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestQuickTanhIsTanh(t *testing.T) {
	for x := float32(-40); x < 40; x += 0.01 {
		if got := inference.QuickTanh(x); math.Abs(float64(got-Tanh(x))) > 1e-6 {
			t.Fatalf("at %v it is %v, want %v", x, got, Tanh(x))
		}
	}
}
