package report

import (
	"slices"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/internal/seeds"
	"github.com/pounce/pounce/eval/study"
)

// LeastSeeds is how many seeds each of two arms needs for a verdict. With fewer, the interval rests
// too much on scores being normal.
const LeastSeeds = 3

// Verdict says what may be concluded of two arms.
type Verdict string

// The verdicts.
const (
	Better      Verdict = "better"
	Undecided   Verdict = "undecided"
	TooFewSeeds Verdict = "too few seeds"
	// Unfinished says that a run was stopped short of its budget, so a gap may be only that of their training.
	Unfinished Verdict = "unfinished"
)

// Pair sets an arm against one with a score no higher.
type Pair struct {
	Arm   string `json:"arm"`
	Other string `json:"other"`
	// Difference is between their scores. Low and High bound it, such that the intervals of all the pairs hold together at 95%.
	Difference float64 `json:"difference"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	// Probability is the chance that a seed of the arm scores more than a seed of the other.
	Probability float64 `json:"probability"`
	Verdict     Verdict `json:"verdict"`
}

// summed fills in what follows from the runs.
func (a Arm) summed() Arm {
	var results [][]eval.Result
	var matches []study.Score
	for _, run := range a.Runs {
		results = append(results, run.Results)
		for _, r := range run.Results {
			matches = append(matches, study.Score{Score: r.Score, Low: r.Low, High: r.High})
		}
	}
	mean := a.points.Mean()
	a.Seeds, a.Results = len(a.Runs), eval.OverSeeds(results)
	a.Score, a.Low, a.High = mean.Value, mean.Low, mean.High
	// Games that all ended alike show no spread, so the luck of the games is a floor.
	if games := study.Mean(matches); a.High-a.Low < 1e-9 {
		a.Low, a.High = games.Low, games.High
	}
	return a
}

func (a Arm) finished() bool {
	return !slices.ContainsFunc(a.Runs, func(run ScoredRun) bool { return !run.Finished })
}

// pairs shares the risk of a false verdict among all the pairs (Bonferroni's correction).
func pairs(arms []Arm) []Pair {
	all := []Pair{}
	risk := seeds.Risk / float64(max(1, len(arms)*(len(arms)-1)/2))
	for i := range arms {
		for _, other := range arms[i+1:] {
			arm := arms[i]
			if arm.Score < other.Score {
				arm, other = other, arm
			}
			gap := seeds.Difference(arm.points, other.points, risk)
			pair := Pair{
				Arm: arm.Name, Other: other.Name, Difference: gap.Value, Low: gap.Low, High: gap.High,
				Probability: seeds.Improvement(arm.points, other.points), Verdict: Undecided,
			}
			switch {
			case !arm.finished() || !other.finished():
				pair.Verdict, pair.Low, pair.High = Unfinished, -1, 1
			case min(arm.Seeds, other.Seeds) < LeastSeeds:
				pair.Verdict = TooFewSeeds
			case gap.Low > 1e-9:
				pair.Verdict = Better
			}
			all = append(all, pair)
		}
	}
	return all
}
