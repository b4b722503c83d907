package study

import (
	"fmt"
	"math"

	"github.com/pounce/pounce/eval/internal/seeds"
)

// BaseTrial is the number of the trial that tries the base config, in a study that has one.
const BaseTrial = 1

// lastRepeat is the most that a leader can have. Confirming runs are numbered after it, so that
// they keep seeds of their own whatever the number of repeats.
const lastRepeat = 100

// Confirming counts the runs that confirm a [Verdict], from 1. It is 0 for any other trial or repeat.
func (t Trial) Confirming() int { return max(0, t.Repeat-lastRepeat) }

// Finding is how the winner of a study compares with its base config.
type Finding string

// The findings.
const (
	Better Finding = "better"
	Worse  Finding = "worse"
	// Unclear says that the gap may be luck.
	Unclear Finding = "unclear"
	// Same says that the winner is the base config.
	Same Finding = "same"
)

// Verdict says whether tuning helped. The repeats that chose the winner flatter it, so the
// winner and the base config are each trained on further seeds.
type Verdict struct {
	Finding Finding `json:"finding"`
	// Trial is the winner's number.
	Trial int `json:"trial"`
	// Seeds is how many each was trained on. If the finding is [Same] it is 0, and the scores are nil.
	Seeds  int    `json:"seeds"`
	Winner *Score `json:"winner,omitempty"`
	Base   *Score `json:"base,omitempty"`
	// Gain is the winner's score less the base config's. Its interval covers the luck of the seed.
	Gain *Score `json:"gain,omitempty"`
}

// Confirmations lists the runs that the verdict needs, ended or not: the winner's, then the
// base config's. There are none before the winner is known, or if it is the base config.
func (s *Study) Confirmations() (runs []Trial) {
	winner, known := s.winner()
	if !known || s.Base == nil || winner.Number == BaseTrial {
		return nil
	}
	for _, t := range []Trial{winner, {Number: BaseTrial, Settings: s.Base}} {
		for seed := 1; seed <= s.Confirm; seed++ {
			runs = append(runs, Trial{Number: t.Number, Repeat: lastRepeat + seed, Settings: t.Settings})
		}
	}
	return runs
}

func (s *Study) winner() (trial Trial, known bool) {
	if len(s.Trials) == 0 || !s.isRanked() {
		return trial, false
	}
	first := s.Standings()[0]
	return first.Trial, first.Fresh != nil
}

// Verdict is nil until the study is finished, and if it has no base trial or confirms on no seeds.
func (s *Study) Verdict() *Verdict {
	winner, known := s.winner()
	if !known || s.Base == nil || s.Confirm < 2 {
		return nil
	}
	if winner.Number == BaseTrial {
		return &Verdict{Finding: Same, Trial: BaseTrial}
	}
	var scores []Score
	for _, run := range s.Confirmations() {
		ended, found := s.Find(run.Number, run.Repeat)
		if !found {
			return nil
		}
		scores = append(scores, ended.Score)
	}
	return judge(winner.Number, scores[:s.Confirm], scores[s.Confirm:])
}

func judge(trial int, winner, base []Score) *Verdict {
	// Seeds that happen to agree must not hide the luck of the games.
	a, b := Mean(winner), Mean(base)
	gain, spread := a.Score-b.Score, seeds.Difference(seeds.Of(points(winner)), seeds.Of(points(base)), seeds.Risk)
	low := min(spread.Low, gain-math.Hypot(a.Score-a.Low, b.High-b.Score))
	high := max(spread.High, gain+math.Hypot(a.High-a.Score, b.Score-b.Low))
	v := &Verdict{
		Finding: Unclear, Trial: trial, Seeds: len(winner), Winner: new(overSeeds(winner)), Base: new(overSeeds(base)),
		Gain: &Score{Score: gain, Low: max(-1, low), High: min(1, high)},
	}
	if low > 0 {
		v.Finding = Better
	} else if high < 0 {
		v.Finding = Worse
	}
	return v
}

// KeepsBase says that the base config outscored the winner, and so is the study's best.
func (v Verdict) KeepsBase() bool { return v.Gain != nil && v.Gain.Score < 0 }

// String gives the verdict in sentences, one to a line.
func (v Verdict) String() string {
	if v.Finding == Same {
		return "No trial beat the base config, which is trial 1."
	}
	conclusion := map[Finding]string{
		Better:  "Trial %d beats the base config.",
		Worse:   "Trial %d is worse than the base config.",
		Unclear: "Trial %d may be no better than the base config. A higher tune.confirm would narrow the interval.",
	}[v.Finding]
	if v.KeepsBase() {
		conclusion += "\nThe base config scored more, so best.yaml holds it."
	}
	return fmt.Sprintf("On %d further seeds each, trial %d scored %.1f%% and the base config %.1f%%.\nThe gain is %+.1f points, with a 95%% interval over seeds of %+.1f to %+.1f.\n",
		v.Seeds, v.Trial, 100*v.Winner.Score, 100*v.Base.Score, 100*v.Gain.Score, 100*v.Gain.Low, 100*v.Gain.High) + fmt.Sprintf(conclusion, v.Trial)
}
