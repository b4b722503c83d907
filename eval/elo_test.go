package eval

import (
	"math"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/arena"
)

func fit(t *testing.T, agents int, meetings ...meeting) *eloModel {
	t.Helper()
	model, err := fitElo(agents, meetings)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// One match is a binomial, for which the fit is known: add half a game to each side.
func TestEloOfOneMatch(t *testing.T) {
	for _, c := range [][2]float64{{75, 25}, {20, 0}, {0, 1}, {10_000_000, 0}} {
		model := fit(t, 2, meeting{[2]int{0, 1}, arena.Sample{Size: c[0] + c[1], Score: c[0] / (c[0] + c[1])}})
		got, wins, losses := model.estimate(model.difference(0, 1)), c[0]+0.5, c[1]+0.5
		elo, radius := 400*math.Log10(wins/losses), arena.Z95*eloPerLogit*math.Sqrt(1/wins+1/losses)
		if model.hasAdvantage || math.Abs(got.Elo-elo) > 0.01 || math.Abs(got.High-elo-radius) > 0.01 {
			t.Errorf("%v: got %+v, want %.2f ± %.2f and no seat term", c, got, elo, radius)
		}
	}
}

func TestEloOfNothingButDrawsKeepsAWidth(t *testing.T) {
	drawn := arena.Sample{Size: 100, Score: 0.5, Drawn: 1}
	model := fit(t, 2, meeting{[2]int{0, 1}, drawn}, meeting{[2]int{1, 0}, drawn})
	if got := model.estimate(model.difference(1, 0)); got.Elo != 0 || got.High < 5 || got.High > 15 {
		t.Errorf("got %+v", got)
	}
}

func TestEloOfALadderOfCleanSweeps(t *testing.T) {
	const agents = 16
	for _, games := range []float64{1, 100, 1e6} {
		var meetings []meeting
		for a := range agents {
			for b := range a {
				meetings = append(meetings, meeting{[2]int{a, b}, arena.Sample{Size: games, Score: 1}}, meeting{[2]int{b, a}, arena.Sample{Size: games}})
			}
		}
		model := fit(t, agents, meetings...)
		for a := 1; a < agents; a++ {
			if step := model.estimate(model.difference(a, a-1)); !(step.Elo > 0 && step.High < 5000) || (step.Low > 0) != (games > 1) {
				t.Errorf("%v games: agent %d leads the one below by %+v", games, a, step)
			}
		}
	}
}

func TestEloRecoversKnownRatings(t *testing.T) {
	const trials, games, onlyFirst, onlySecond = 400, 100, 3, 4
	ratings := []float64{0, 150, 700, 350, -100}
	for _, c := range []struct{ advantage, drawing float64 }{{0, 0}, {-250, 0}, {120, 0.7}} {
		rng := env.Rand(1)
		truths := append([]float64{c.advantage}, ratings[1:]...)
		coverage, bias := make([]float64, len(truths)), make([]float64, len(truths))
		for range trials {
			var meetings []meeting
			for a := range ratings {
				for b := range ratings {
					if a != b && a != onlySecond && b != onlyFirst {
						score := 1 / (1 + math.Pow(10, -(ratings[a]-ratings[b]+c.advantage)/400))
						meetings = append(meetings, meeting{[2]int{a, b}, simulate(rng, games, score, c.drawing*2*min(score, 1-score)).sample()})
					}
				}
			}
			model := fit(t, len(ratings), meetings...)
			for i, truth := range truths {
				got := model.estimate(model.difference(i, 0))
				if i == 0 {
					got = model.estimate(model.advantage())
				}
				bias[i] += (got.Elo - truth) / trials
				if got.Low <= truth && truth <= got.High {
					coverage[i] += 1.0 / trials
				}
			}
		}
		t.Logf("%+v: coverage %.3f, bias %.1f", c, coverage, bias)
		for i, truth := range truths {
			if coverage[i] < 0.92 || coverage[i] > 0.985 || math.Abs(bias[i]) > 8 {
				t.Errorf("%+v: %v was covered %.3f of the time, with a bias of %.1f", c, truth, coverage[i], bias[i])
			}
		}
	}
}
