package td

import (
	"math"
	"testing"

	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/dots"
)

func TestTargetsAreLambdaReturnsOfBestPlay(t *testing.T) {
	game, err := env.Make("dots:rows=1,cols=1")
	if err != nil {
		t.Fatal(err)
	}
	// The second seat draws the last line, and wins.
	last := game.Start(nil)
	for line := range env.Action(4) {
		last.Play(line)
	}
	a := actor{Settings: Settings{Lambda: 0.5}, steps: []step{
		{ply: 0, seat: 0, best: 0.2, regret: 0.4}, {ply: 1, seat: 1, best: 0.4}, {ply: 2, seat: 1, best: 0.6},
	}}
	a.Config.SelfPlay.Discount = 1
	// 0.8 is halfway from 0.6 to the win. The same seat's 0.4 and that give 0.6, which is -0.6 to
	// the first seat, but -0.2 had it played its best.
	for i, want := range []float64{0, 0.6, 0.8} {
		if got := a.targets(last)[i]; got.Ply != i || math.Abs(float64(got.Value)-want) > 1e-6 {
			t.Errorf("target %d is %+v, want %v", i, got, want)
		}
	}
}

func TestNoiseTriesMovesThatAreNearlyAsGood(t *testing.T) {
	a, rng, counts := actor{Settings: Settings{Noise: 0.025}}, env.Rand(1), [3]int{}
	for range 2000 {
		counts[a.noisyBest([]search.Rating{{Value: 0.465}, {Value: 0.5}, {Value: 0.2}}, 0.5, rng)]++
	}
	// The gap is one deviation of the difference of two draws.
	if counts[0] < 260 || counts[0] > 380 || counts[2] > 0 {
		t.Errorf("the moves were chosen %v times", counts)
	}
}
