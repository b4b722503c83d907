package tune

import (
	"math"
	"slices"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/train/internal/trial"
)

// stream is one purpose that a study draws random numbers for. Each is a pure function of the
// study's seed and an index, so none has state to save.
type stream uint64

// The labels are far from those of a run, so that a run on the study's seed meets other games.
const (
	sampling stream = iota + 1000
	trialSeeds
	repeatSeeds
	scoringSeeds
)

// seed has 53 bits, which any reader of JSON keeps whole.
func (s stream) seed(plan configs.Study, index int) uint64 {
	return env.Seed(plan.Base.Seed, uint64(s), uint64(index)) >> 11
}

// prepare gives a trial its settings and its seed. All trials are scored on the same starts, and
// all leaders share the seed and the starts of each repeat, so that less of a gap is luck.
func (s *search) prepare(t study.Trial) (study.Trial, trial.Job, error) {
	tune := s.plan.Tune
	job := trial.Job{Objective: trial.Objective{Against: tune.Against, Games: tune.Games, Seed: scoringSeeds.seed(s.plan, t.Repeat), Seat: s.plan.Base.SelfPlay.Seat}}
	if t.Repeat == 0 {
		t.Settings = s.sample(t.Number, s.record.Trials, s.running)
		t.Seed, job.Rungs = trialSeeds.seed(s.plan, t.Number), rungs(tune, s.record.Trials)
	} else {
		t.Seed, job.Keep = repeatSeeds.seed(s.plan, t.Repeat), true
	}
	config, err := s.plan.Config(t.Settings)
	if err != nil {
		return t, job, err
	}
	config.Seed, config.Workers, config.Evaluation.Against = t.Seed, 0, nil
	text, err := config.YAML()
	job.Config = string(text)
	return t, job, err
}

// rungs is asynchronous successive halving (Li et al., 2020), in the form that stops a trial
// and never pauses one. To pass, a trial must be in the best 1/Reduction of those that have
// reached the rung, itself included. The first few pass for want of rivals.
func rungs(tune configs.Tune, ended []study.Trial) []trial.Rung {
	all := make([]trial.Rung, tune.Rungs)
	for i := range all {
		all[i].Share = math.Pow(float64(tune.Reduction), float64(i-tune.Rungs))
		var rivals []float64
		for _, t := range ended {
			if i < len(t.Rungs) {
				rivals = append(rivals, t.Rungs[i])
			}
		}
		if len(rivals) >= tune.Reduction {
			slices.Sort(rivals)
			all[i].Cutoff = rivals[len(rivals)-(len(rivals)+1)/tune.Reduction]
		}
	}
	return all
}
