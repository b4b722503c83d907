package tune

import (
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
	job := trial.Job{Objective: trial.Objective{
		Against: tune.Against, Games: tune.Games, Seed: scoringSeeds.seed(s.plan, t.Repeat), Seat: s.plan.Base.SelfPlay.Seat, Fair: s.record.Fair,
	}}
	if t.Repeat == 0 {
		t.Settings = s.sampler.next(t.Number, s.running)
		t.Seed = trialSeeds.seed(s.plan, t.Number)
		s.rungs(t.Number, &job)
	} else {
		t.Seed, job.Keep = repeatSeeds.seed(s.plan, t.Repeat), t.Confirming() == 0 || t.Number == study.BaseTrial
	}
	config, err := s.plan.Config(t.Settings)
	if err == nil {
		err = pin(s.record, s.plan)
	}
	if err != nil {
		return t, job, err
	}
	config.Seed, config.Workers, config.Evaluation.Against = t.Seed, 0, nil
	text, err := config.YAML()
	job.Config = string(text)
	return t, job, err
}

// rungs gives a trial's job its rungs. The base config is the yardstick, so it is never stopped.
func (s *search) rungs(number int, job *trial.Job) {
	isBase := s.sampler.isBase(number)
	job.Rungs = s.halving.rungs()
	job.Judge = func(scores []float64) bool { return s.halving.report(number, scores) || isBase }
	if isBase {
		for i := range job.Rungs {
			job.Rungs[i].Cutoff = 0
		}
	}
}
