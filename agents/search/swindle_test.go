package search

import (
	"testing"

	"github.com/pounce/pounce/env"
)

// reducible is a graph whose simpler game puts some positions in the place of others.
type reducible struct {
	graph
	simpler map[int]int
}

func (r *reducible) Clone() env.State         { clone := *r; return &clone }
func (r *reducible) CopyFrom(other env.State) { *r = *other.(*reducible) }

func (r *reducible) PlayReduced(action env.Action) {
	r.Play(action)
	if at, ok := r.simpler[r.at]; ok {
		r.at = at
	}
}

type reducibleLookup struct{ lookup }

func (l *reducibleLookup) Evaluate(state env.State, legal []env.Action, logits []float32) float32 {
	return l.lookup.Evaluate(&state.(*reducible).graph, legal, logits)
}

func TestASeatThatExpectsToLoseSeesTheTrapsOfTheTrueGame(t *testing.T) {
	const plain, trap, hopeless = 1, 2, 3
	for _, test := range []struct {
		swindle bool
		value   float32
		want    env.Action
	}{{true, -0.5, 1}, {true, 0.5, 0}, {false, -0.5, 0}} {
		game := &reducible{simpler: map[int]int{trap: hopeless}, graph: graph{positions: []position{
			{next: []int{plain, trap}, value: test.value},
			plain:    {seat: 1, next: []int{0}, value: 0.8},
			trap:     {seat: 1, next: []int{0}, value: 0.4},
			hopeless: {seat: 1, next: []int{0}, value: 1},
		}}}
		search := NewGumbel(new(reducibleLookup), Settings{
			Simulations: 2, RootMoves: 2, Discount: 1, ValueRange: 0.1, Reduced: true, Swindle: test.swindle,
		})
		if found := search.Search(game, nil); found.Action != test.want {
			t.Errorf("%+v: played %d", test, found.Action)
		}
	}
}
