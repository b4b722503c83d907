// Package tune searches for the settings that score best. It runs trials side by side, stops
// the weak ones early, trains the leaders again on fresh seeds to choose among them, and tests the
// winner against the base config.
package tune

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/internal/queue"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/internal/trial"
)

// Options are what a caller adds to a study's settings.
type Options struct {
	// Progress, if set, is called at the start, whenever a trial ends, and each second.
	Progress func(Progress)
	// Notify, if set, is given news for the user, from any goroutine.
	Notify func(string)
	// NATS, if it has a URL, leaves the trials to that server's workers.
	NATS train.Server
}

// Progress is how far a study has come.
type Progress struct {
	// Done and Total count the trials, then the leaders' repeats, and then the runs for the verdict.
	Done, Total int
	// Trials is how many the study will have. It differs from tune.trials if they use up the space.
	Trials int
	// Ended is the trial or repeat that has just been recorded, if any.
	Ended *study.Trial
}

// Summary describes a finished study.
type Summary struct {
	Dir     string   `json:"dir"`
	Game    string   `json:"game"`
	Against []string `json:"against"`
	// Best is the path of the best config, which is that of BestTrial.
	Best      string `json:"best"`
	BestTrial int    `json:"best_trial"`
	// Trials are in order of rank.
	Trials []study.Standing `json:"trials"`
	// Exhausted says that the trials tried all the settings of the space.
	Exhausted bool `json:"exhausted"`
	// Importance tells which keys mattered.
	Importance study.Importance `json:"importance"`
	// Verdict is nil if the study has no base trial, or if tune.confirm is 0.
	Verdict *study.Verdict `json:"verdict"`
}

// runner runs a job to its end. Several calls are under way at once.
type runner func(context.Context, trial.Job) (trial.Result, error)

// Run runs a study from [configs.LoadStudy] in dir, or goes on with the one that is there. If
// ctx is cancelled it drops the trials that are under way and returns the context's error.
func Run(ctx context.Context, plan configs.Study, dir string, options Options) (Summary, error) {
	plan, err := open(plan)
	if err == nil && !study.In(dir) {
		err = check(plan)
	}
	if err != nil {
		return Summary{}, err
	}
	if options.NATS.URL != "" {
		return runRemotely(ctx, plan, dir, options)
	}
	if err := tryOpponents(ctx, plan); err != nil {
		return Summary{}, err
	}
	return conduct(ctx, plan, dir, options, func(ctx context.Context, job trial.Job) (trial.Result, error) {
		return trial.Run(ctx, job, dir)
	})
}

func runRemotely(ctx context.Context, plan configs.Study, dir string, options Options) (Summary, error) {
	base := plan.Base
	base.Evaluation.Against = nil
	if err := selfplay.CheckPortable(base, plan.Tune.Against...); err != nil {
		return Summary{}, err
	}
	remote, err := queue.Connect(options.NATS, options.Notify)
	if err != nil {
		return Summary{}, err
	}
	defer remote.Close()
	// The directory is locked by the time of the first trial.
	opened := sync.OnceValue(func() error { return remote.Open(ctx, dir) })
	return conduct(ctx, plan, dir, options, func(ctx context.Context, job trial.Job) (trial.Result, error) {
		if err := opened(); err != nil {
			return trial.Result{}, err
		}
		return trial.Send(ctx, remote, job)
	})
}

// search is a study in progress.
type search struct {
	plan    configs.Study
	record  *study.Study
	claim   *store.Claim
	options Options
	run     runner
	sampler *sampler
	halving *halving
	// running holds the trials that have been sent out and have not ended.
	running  []study.Trial
	progress Progress
}

func conduct(ctx context.Context, plan configs.Study, dir string, options Options, run runner) (Summary, error) {
	record, claim, err := openDirectory(store.Dir(dir), &plan, func() (err error) {
		plan, err = choose(ctx, plan, options)
		return err
	})
	if err != nil {
		return Summary{}, err
	}
	defer claim.Release()
	s := &search{
		plan: plan, record: record, claim: claim, options: options, run: run,
		sampler: newSampler(plan, record.Base), halving: newHalving(plan.Tune),
	}
	for _, t := range record.Trials {
		s.learn(t)
	}
	trials, exhausts := s.sampler.waiting(record)
	planned := len(record.Trials) + len(trials)
	record.Exhausted = 0
	if exhausts {
		record.Exhausted = planned
	}
	if err := record.Save(); err != nil {
		return Summary{}, err
	}
	s.warn()

	repeats, confirmations := min(planned, plan.Tune.Leaders)*plan.Tune.Repeats, 2*record.Confirm
	s.progress = Progress{Done: len(record.Trials), Total: planned + repeats + confirmations, Trials: planned}
	if err := s.runAll(ctx, trials, s.workers()); err != nil {
		return Summary{}, err
	}
	if err := s.runMissing(ctx, s.repeats(), planned+repeats); err != nil {
		return Summary{}, err
	}
	if err := s.runMissing(ctx, record.Confirmations(), s.progress.Total); err != nil {
		return Summary{}, err
	}
	return s.summarise(ctx)
}

func (s *search) warn() {
	notify := s.options.Notify
	if notify == nil {
		return
	}
	if _, err := s.plan.Untuned(); err != nil {
		notify(fmt.Sprintf("Warning: there is no base config to try or to compare with, since without tune.space %v.", err))
	}
	if all := s.record.Exhausted; all > 0 && all < s.plan.Tune.Trials {
		notify(fmt.Sprintf("The space has no new settings after %d trials, so the study ends there.", all))
	}
}

// learn takes in a trial that has ended. Its rungs are news if it ran earlier, or could not report them.
func (s *search) learn(t study.Trial) {
	s.sampler.add(t)
	s.halving.report(t.Number, t.Rungs)
}

func (s *search) repeats() (runs []study.Trial) {
	for _, leader := range s.record.Leading() {
		for repeat := 1; repeat <= s.plan.Tune.Repeats; repeat++ {
			runs = append(runs, study.Trial{Number: leader.Number, Repeat: repeat, Settings: leader.Settings})
		}
	}
	return runs
}

// runMissing runs those that have not ended, which brings the progress to done.
func (s *search) runMissing(ctx context.Context, runs []study.Trial, done int) error {
	runs = slices.DeleteFunc(runs, func(t study.Trial) bool {
		_, ended := s.record.Find(t.Number, t.Repeat)
		return ended
	})
	s.progress.Done = done - len(runs)
	// Against the clock, runs that were left over for a last, emptier round would train more than their rivals.
	workers := s.workers()
	for s.plan.Base.Budget.Time > 0 && len(runs) > workers && len(runs)%workers != 0 {
		workers--
	}
	return s.runAll(ctx, runs, workers)
}

func (s *search) workers() int { return cmp.Or(s.plan.Base.Workers, runtime.GOMAXPROCS(0)) }

type ending struct {
	trial  study.Trial
	result trial.Result
	err    error
}

// runAll keeps the workers busy. It alone touches the record, and it makes each job at the last
// moment, from all that has ended by then. After an error it waits for what it has started.
func (s *search) runAll(caller context.Context, waiting []study.Trial, workers int) error {
	ctx, fail := context.WithCancelCause(caller)
	defer fail(nil)
	endings := make(chan ending)
	second := time.NewTicker(time.Second)
	defer second.Stop()
	s.report(nil)
	for {
		for ; len(waiting) > 0 && len(s.running) < workers && !s.mustWait(waiting[0]) && ctx.Err() == nil; waiting = waiting[1:] {
			t, job, err := s.prepare(waiting[0])
			if err != nil {
				fail(err)
				break
			}
			s.running = append(s.running, t)
			go func() {
				result, err := s.run(ctx, job)
				endings <- ending{t, result, err}
			}()
		}
		if len(s.running) == 0 {
			return cmp.Or(caller.Err(), context.Cause(ctx))
		}
		select {
		case <-second.C:
			s.report(nil)
		case ended := <-endings:
			if err := s.end(ended); err != nil {
				fail(err)
			}
		}
	}
}

func (s *search) mustWait(t study.Trial) bool {
	return t.Repeat == 0 && s.sampler.mustWait(t.Number, len(s.running))
}

func (s *search) end(e ending) error {
	s.running = slices.DeleteFunc(s.running, func(t study.Trial) bool { return t.Number == e.trial.Number && t.Repeat == e.trial.Repeat })
	if e.err != nil {
		return fmt.Errorf("trial %d: %w", e.trial.Number, e.err)
	}
	if err := s.claim.Check(); err != nil {
		return err
	}
	// The record comes last, since it says that the trial need not run again.
	if e.result.Checkpoint != nil {
		if err := s.record.Write(e.trial.File(store.CheckpointExt), e.result.Checkpoint); err != nil {
			return err
		}
	}
	e.trial.Outcome = e.result.Outcome
	if err := s.record.Add(e.trial); err != nil {
		return err
	}
	if e.trial.Repeat == 0 {
		s.learn(e.trial)
	}
	s.progress.Done++
	s.report(&e.trial)
	return nil
}

func (s *search) report(ended *study.Trial) {
	s.progress.Ended = ended
	if s.options.Progress != nil {
		s.options.Progress(s.progress)
	}
}
