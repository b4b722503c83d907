// Package trial trains and scores one config of a study. A result is a pure function of its job and
// of the judge's answers, so a job may run anywhere, and twice.
package trial

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
)

// Job is all that decides a trial.
type Job struct {
	// Config is every setting of the run, as YAML.
	Config    string    `json:"config"`
	Objective Objective `json:"objective"`
	// Rungs are in order of Share.
	Rungs []Rung `json:"rungs,omitempty"`
	// Keep asks for the checkpoint, which for a table can be large.
	Keep bool `json:"keep,omitempty"`
	// Judge, if set, decides in place of the cutoffs, which were fixed when the job was made. It is
	// given the score at each rung so far, and says whether the trial passes the last.
	Judge func(scores []float64) (passes bool) `json:"-"`
}

// Passes says whether a trial with these scores passes the last rung that it has reached.
func (j Job) Passes(scores []float64) bool {
	if j.Judge != nil {
		return j.Judge(scores)
	}
	last := len(scores) - 1
	return scores[last] >= j.Rungs[last].Cutoff
}

// Rung stops a trial that scores below Cutoff when it has spent Share of its budget.
type Rung struct {
	Share  float64 `json:"share"`
	Cutoff float64 `json:"cutoff"`
}

// Result is what came of a job.
type Result struct {
	study.Outcome
	// Checkpoint is the final one of a finished trial, if the job asked for it.
	Checkpoint []byte `json:"checkpoint,omitempty"`
}

var errStopped = errors.New("stopped at a rung")

// Run trains on one core, in a directory that it makes inside parent and removes. A trial that
// diverges, or panics on this goroutine, is a Result. An error is no fault of the job, such as a
// cancelled ctx or a full disk: run the job again.
func Run(ctx context.Context, job Job, parent string) (Result, error) {
	scratch, err := store.NewScratch(parent)
	if err != nil {
		return Result{}, err
	}
	defer scratch.Discard()

	a := attempt{job: job}
	err = a.run(ctx, scratch.Path("run"))
	_, isFileError := errors.AsType[*fs.PathError](err)
	_, isUnsaved := errors.AsType[store.Error](err)
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case isFileError || isUnsaved:
		return Result{}, err
	case err == nil:
		a.Status = study.Finished
	case errors.Is(err, errStopped):
		a.Status = study.Stopped
	default:
		a.Status, a.Score, a.Error = study.Failed, study.Score{}, err.Error()
	}
	return a.Result, nil
}

// attempt is a trial in progress.
type attempt struct {
	job Job
	Result
}

func (a *attempt) run(ctx context.Context, dir string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	config, err := configs.Parse([]byte(a.job.Config))
	if err != nil {
		return err
	}
	// The run's own scores go unused, so it gets the fewest: one checkpoint, one game a match.
	config.Workers, config.Evaluation = 1, configs.Evaluation{Every: math.MaxInt, Games: 1}
	summary, err := train.Run(ctx, config, dir, train.Options{
		Unrated: true,
		Inspect: func(share float64, model *models.Checkpoint) error { return a.climb(ctx, share, model) },
	})
	if err != nil {
		return err
	}
	data, err := os.ReadFile(summary.Best)
	if err != nil {
		return err
	}
	model, err := models.Decode(data)
	if err != nil {
		return fmt.Errorf("the trained model is unusable: %w", err)
	}
	err = a.score(ctx, model)
	if err == nil && a.job.Keep {
		a.Checkpoint = data
	}
	return err
}

// climb takes the rungs that the last generation has passed, with one score for them all.
func (a *attempt) climb(ctx context.Context, share float64, model *models.Checkpoint) error {
	a.Games = model.Games
	for i, rung := range a.job.Rungs[len(a.Rungs):] {
		if share < rung.Share {
			break
		}
		if i == 0 {
			if err := a.score(ctx, model); err != nil {
				return err
			}
		}
		a.Rungs = append(a.Rungs, a.Score.Score)
		if !a.job.Passes(a.Rungs) {
			return errStopped
		}
	}
	return nil
}

func (a *attempt) score(ctx context.Context, model *models.Checkpoint) error {
	agent, err := agents.FromCheckpoint("the trial", model, nil, 0)
	if err != nil {
		return err
	}
	a.Games = model.Games
	a.Score, err = a.job.Objective.Score(ctx, agent)
	return err
}

// Objective is the mean score against some opponents, in each seat that they leave free.
type Objective struct {
	Against []string `json:"against"`
	// Games is the number in each match.
	Games int    `json:"games"`
	Seed  uint64 `json:"seed"`
	// Seat, unless empty, is the only one to score.
	Seat string `json:"seat,omitempty"`
	Fair bool   `json:"fair_openings"`
}

// Score plays the matches, which open as those of pounce eval do. Each opponent gets starts of
// its own, so that the matches are independent.
func (o Objective) Score(ctx context.Context, agent *agents.Agent) (study.Score, error) {
	options := eval.Options{Games: o.Games, Workers: 1}.WithFairOpenings(agent.Game)
	options.Seats, options.Fair = configs.SelfPlay{Seat: o.Seat}.Seats(agent.Game), o.Fair
	var scores []study.Score
	for i, name := range o.Against {
		opponent, err := agents.New(name, agent.Game)
		if err != nil {
			return study.Score{}, err
		}
		options.Seed = env.Seed(o.Seed, uint64(i))
		results, err := eval.Against(ctx, agent, []*agents.Agent{opponent}, options)
		if err != nil {
			return study.Score{}, err
		}
		for _, result := range results {
			scores = append(scores, study.Score{Score: result.Score, Low: result.Low, High: result.High})
		}
	}
	if scores == nil {
		return study.Score{}, errors.New("the objective has no opponent")
	}
	return study.Mean(scores), nil
}
