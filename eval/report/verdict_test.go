package report

import (
	"math/rand/v2"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
)

const experiments, games = 1000, 400

// simulated is an arm whose seeds' true scores are normal. A start's difficulty decides most games for every seed alike.
func simulated(rng *rand.Rand, difficulty []float64, seeds int, mean, deviation float64) Arm {
	var arm Arm
	for range seeds {
		skill, points := mean+deviation*rng.NormFloat64(), make([]float64, games)
		for start, hard := range difficulty {
			if rng.IntN(3) == 0 {
				hard = rng.Float64()
			}
			if hard < skill {
				points[start] = 1
			}
		}
		arm.points, arm.Runs = append(arm.points, points), append(arm.Runs, ScoredRun{Finished: true})
	}
	return arm.summed()
}

// share is how often something holds of experiments whose arms have these true scores.
func share(seeds int, deviation float64, means []float64, holds func([]Arm) bool) (share float64) {
	rng, difficulty := env.Rand(15), make([]float64, games)
	for range experiments {
		for start := range difficulty {
			difficulty[start] = rng.Float64()
		}
		var arms []Arm
		for _, mean := range means {
			arms = append(arms, simulated(rng, difficulty, seeds, mean, deviation))
		}
		if holds(arms) {
			share += 1.0 / experiments
		}
	}
	return share
}

func anyBetter(arms []Arm) bool {
	for _, pair := range pairs(arms) {
		if pair.Verdict == Better {
			return true
		}
	}
	return false
}

func TestTheIntervalCoversTheTrueScore(t *testing.T) {
	for _, c := range []struct{ mean, deviation float64 }{{0.6, 0.03}, {0.6, 0.1}, {0.6, 0}, {0.9, 0.03}} {
		got := share(5, c.deviation, []float64{c.mean}, func(arms []Arm) bool { return arms[0].Low <= c.mean && c.mean <= arms[0].High })
		t.Logf("%+v: covered in %.1f%%", c, 100*got)
		if got < 0.92 || got > 0.98 {
			t.Error("want 92 to 98%")
		}
	}
}

func TestArmsOfOneConfigAreSeldomCalledDifferent(t *testing.T) {
	for _, means := range [][]float64{{0.6, 0.6}, {0.6, 0.6, 0.6, 0.6}} {
		got := share(5, 0.03, means, anyBetter)
		t.Logf("%d arms: some are called different in %.1f%%", len(means), 100*got)
		if got > 0.08 {
			t.Error("want at most 8%")
		}
	}
}

func TestArmsTenPointsApartAreToldApart(t *testing.T) {
	got := share(5, 0.03, []float64{0.55, 0.65}, func(arms []Arm) bool { return anyBetter(arms) && arms[1].Score > arms[0].Score })
	t.Logf("told apart in %.1f%%", 100*got)
	if got < 0.9 {
		t.Error("want at least 90%")
	}
}

func TestTwoSeedsGiveNoVerdict(t *testing.T) {
	if got := share(2, 0.01, []float64{0.2, 0.8}, func(arms []Arm) bool { return pairs(arms)[0].Verdict != TooFewSeeds }); got > 0 {
		t.Errorf("%.1f%% have one", 100*got)
	}
}

func TestWinningEveryGameIsNoCertainty(t *testing.T) {
	run := ScoredRun{Results: []eval.Result{{Games: 2, DistinctGames: 2, Wins: 2, Score: 1, Low: 0.3, High: 1}}}
	arm := Arm{Runs: []ScoredRun{run, run, run}, points: [][]float64{{1, 1}, {1, 1}, {1, 1}}}.summed()
	if arm.Score != 1 || arm.Low > 0.7 || arm.Results[0].Low > 0.7 {
		t.Errorf("%+v, from six games", arm)
	}
}

func TestAnArmThatWasStoppedEarlyGetsNoVerdict(t *testing.T) {
	rng, difficulty := env.Rand(1), make([]float64, games)
	arms := []Arm{simulated(rng, difficulty, 5, 0.8, 0.01), simulated(rng, difficulty, 5, 0.2, 0.01)}
	if got := pairs(arms)[0]; got.Verdict != Better {
		t.Fatalf("whole: %+v", got)
	}
	arms[1].Runs[4].Finished = false
	if got := pairs(arms)[0]; got.Verdict != Unfinished || got.Low > 0 {
		t.Errorf("stopped: %+v", got)
	}
}
