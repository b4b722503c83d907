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

func BenchmarkRandomMoves(b *testing.B) {
	for _, spec := range []string{"catsmouse", "circlecat", "dara", "dots", "dots:rows=5,cols=5"} {
		b.Run(spec, func(b *testing.B) { measureRandomMoves(b, spec) })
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

// measureRandomMoves measures random play in moves a second: alone, as in a playout, and with an
// observation after each move, as in a search with a network.
func measureRandomMoves(b *testing.B, spec string) {
	game := makeGame(b, spec)
	b.Run("play", func(b *testing.B) { playAtRandom(b, game, nil) })
	b.Run("observe", func(b *testing.B) { playAtRandom(b, game, make([]float32, game.ObservationSize())) })
}

func playAtRandom(b *testing.B, game *env.Game, observation []float32) {
	rng := env.Rand(1)
	// Enough starts that the branch predictor cannot learn them.
	starts := make([]env.State, 1024)
	for i := range starts {
		starts[i] = game.Start(rng)
	}
	state := game.Start(rng)
	var legal []env.Action
	for b.Loop() {
		if state.Outcome() != env.Ongoing {
			state.CopyFrom(starts[rng.IntN(len(starts))])
		}
		legal = state.Legal(legal[:0])
		state.Play(legal[rng.IntN(len(legal))])
		if observation != nil {
			state.Observe(observation)
		}
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "moves/s")
}
