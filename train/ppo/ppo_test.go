package ppo

import (
	"go/build"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/learner/rollout"
)

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }

func TestItImportsNothingInternal(t *testing.T) {
	own, err := build.ImportDir(".", 0)
	if err != nil || len(own.Imports) == 0 {
		t.Fatalf("no imports were read: %v", err)
	}
	for _, path := range own.Imports {
		if slices.Contains(strings.Split(path, "/"), "internal") {
			t.Errorf("it imports %s, which a learner outside this module cannot", path)
		}
	}
}

func TestAdvantagesChangeSignOnlyWithTheSeat(t *testing.T) {
	// The second seat moves twice running, and the first wins.
	twice := rollout.Rollout{Plies: 4, Result: 1, Steps: []rollout.Step{
		{Ply: 0, Seat: 0, Value: 0.1}, {Ply: 1, Seat: 1, Value: 0.2}, {Ply: 2, Seat: 1, Value: -0.4}, {Ply: 3, Seat: 0, Value: 0.6},
	}}
	// An opponent makes the other moves, and the game is cut short where it looks good for that opponent.
	solo := rollout.Rollout{Plies: 5, Result: 0.8, Steps: []rollout.Step{{Ply: 1, Seat: 1, Value: 0.2}, {Ply: 4, Seat: 1, Value: -0.1}}}
	for name, test := range map[string]struct {
		game             rollout.Rollout
		discount, lambda float64
		want             []float32
	}{
		"the next value alone": {twice, 1, 0, []float32{-0.2 - 0.1, -0.4 - 0.2, -0.6 + 0.4, 1 - 0.6}},
		"the result alone":     {twice, 1, 1, []float32{1 - 0.1, -1 - 0.2, -1 + 0.4, 1 - 0.6}},
		// The surprises are -0.28, -0.56, -0.14 and 0.3, and each is carried back at 0.45, with its sign.
		"a blend":     {twice, 0.9, 0.5, []float32{0.0276875, -0.68375, -0.275, 0.3}},
		"an opponent": {solo, 0.5, 0.5, []float32{0.125*(-0.1-0.15) - 0.2, -0.4 + 0.1}},
	} {
		if got := advantages(test.game, test.discount, test.lambda); !slices.EqualFunc(got, test.want, near) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestSamplesHaveReturnsAndAdvantages(t *testing.T) {
	game := func(seat env.Seat, value, result float32) rollout.Rollout {
		return rollout.Rollout{Plies: 1, Result: result, Steps: []rollout.Step{{Seat: seat, Value: value, LogProb: -2}}}
	}
	samples := samplesOf([]rollout.Rollout{game(0, 0.5, 1), game(0, 0.5, 0), {}, game(1, 0.5, 1)}, 1, 1)
	var got []float32
	for _, sample := range samples {
		got = append(got, sample.Value, sample.Extra[advantageAt], sample.Extra[logProbAt])
	}
	if want := []float32{1, 0.5, -2, 0, -0.5, -2, -1, -1.5, -2}; !slices.EqualFunc(got, want, near) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// exampleAt is a move whose probability, a half, has changed by a ratio since it was played.
func exampleAt(ratio float64, advantage float32) (example *models.Example, logits []float32) {
	extra := []float32{advantageAt: advantage, logProbAt: float32(math.Log(0.5 / ratio))}
	return &models.Example{Policy: []float32{0, 1, 0}, Value: 0.3, Extra: extra}, []float32{3, 3 + 2*math.Ln2, 3 + float32(math.Log(3))}
}

func TestTheClipStopsOnlyAMoveThatHasGoneFarEnough(t *testing.T) {
	for _, test := range []struct {
		ratio           float64
		advantage, gain float32
		clipped         bool
	}{{1.1, 2, 2.2, false}, {1.5, 2, 2.4, true}, {0.5, 2, 1, false}, {0.9, -2, -1.8, false}, {0.5, -2, -1.6, true}, {1.5, -2, -3, false}} {
		example, logits := exampleAt(test.ratio, test.advantage)
		loss, _ := clipped{clip: 0.2}.loss(example, logits, 0)
		if !near(float32(loss.Policy), -test.gain) || (logits[1] == 0) != test.clipped {
			t.Errorf("%+v: the loss is %v, and its gradient %v", test, loss.Policy, logits)
		}
		if d := loss.Drift; !near(float32(d.KL), float32(test.ratio-1-math.Log(test.ratio))) || (d.Clipped == 1) != (math.Abs(test.ratio-1) > 0.2) || !near(float32(d.Entropy), 0.9743) {
			t.Errorf("%+v: it reports %+v", test, d)
		}
	}
	example, logits := exampleAt(1, 0)
	entropy := math.Log(8)/8 + math.Log(2)/2 + 3*math.Log(8./3)/8
	if loss, _ := (clipped{clip: 0.2, entropy: 0.5}).loss(example, logits, 0); !near(float32(loss.Policy), float32(-0.5*entropy)) {
		t.Errorf("with no advantage the loss is %v, want half of %v off", loss.Policy, entropy)
	}
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	objective := clipped{clip: 0.2, entropy: 0.3, valueWeight: 2}
	for _, ratio := range []float64{0.5, 0.9, 1.1, 1.5} {
		for _, advantage := range []float32{-1.5, 0, 0.7} {
			example, logits := exampleAt(ratio, advantage)
			// The value output follows the logits.
			outputs := slices.Concat(logits, []float32{-0.4})
			_, byValue := objective.loss(example, logits, outputs[3])
			for i, got := range append(logits, byValue) {
				lossAt := func(shift float32) float64 {
					shifted := slices.Clone(outputs)
					shifted[i] += shift
					loss, _ := objective.loss(example, shifted[:3], shifted[3])
					return loss.Policy + objective.valueWeight*loss.Value
				}
				const step = 0.01
				if want := (lossAt(step) - lossAt(-step)) / (2 * step); math.Abs(float64(got)-want) > 1e-3 {
					t.Errorf("ratio %v, advantage %v: the derivative by output %d is %v, want %v", ratio, advantage, i, got, want)
				}
			}
		}
	}
}
