package env_test

import (
	"testing"

	"github.com/pounce/pounce/env"
)

func TestNoAllocation(t *testing.T) {
	for _, spec := range []string{
		"catsmouse", "circlecat", "circlecat:cat=e6+g6", "circlecat:eats=2", "circlecat:cat=e6+f6+g6,eats=1",
		"dara", "dara:rows=8,cols=8", "dots", "dots:rows=5,cols=5", "dots:rows=7,cols=7",
	} {
		checkNoAllocation(t, spec)
	}
}

// checkNoAllocation checks that whole games are played, observed, keyed and evaluated without allocating.
func checkNoAllocation(t *testing.T, spec string) {
	game, rng := makeGame(t, spec), env.Rand(1)
	start := game.Start(rng)
	state := start.Clone()
	legal, observation := make([]env.Action, 0, len(game.Moves)), make([]float32, game.ObservationSize())
	keyed, _ := state.(env.Keyed)
	evaluated, _ := state.(env.Evaluated)
	var key []uint64
	encoded := make([][]float32, len(game.Encoders))
	for i, encoder := range game.Encoders {
		encoded[i] = make([]float32, game.Rows*game.Cols*len(encoder.Planes))
	}
	playGames := func() {
		for range 20 {
			for state.CopyFrom(start); state.Outcome() == env.Ongoing; {
				state.Observe(observation)
				for i, encoder := range game.Encoders {
					encoder.Observe(state, encoded[i])
				}
				for symmetry := 0; keyed != nil && symmetry <= len(game.Symmetries); symmetry++ {
					key = keyed.Key(key[:0], symmetry)
				}
				if evaluated != nil {
					evaluated.Evaluate()
				}
				legal = state.Legal(legal[:0])
				state.Play(legal[rng.IntN(len(legal))])
			}
		}
	}
	// One run, because an average would round a rare allocation down to none.
	if allocations := testing.AllocsPerRun(1, playGames); allocations > 0 {
		t.Errorf("%s: %v allocations, want none", spec, allocations)
	}
}
