package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models/store"
)

// MaxSeeds is the size of the largest experiment.
const MaxSeeds = 1000

// Experiment describes finished runs that differ only in their seed.
type Experiment struct {
	Dir       string            `json:"dir"`
	Game      string            `json:"game"`
	Algorithm configs.Algorithm `json:"algorithm"`
	// Runs has an entry for each of Seeds.
	Seeds []uint64  `json:"seeds"`
	Runs  []Summary `json:"runs"`
	// Results pool those of the runs, with intervals over seeds.
	Results []eval.Result `json:"results"`
}

// RunSeeds trains a config with each seed, into dir/seed-N, on config.Workers cores in all. Each is
// the run that [Run] would make. If dir holds seeds of the same config, they go on beside the new ones.
// Options.Progress is told of all the seeds together.
func RunSeeds(ctx context.Context, config configs.Config, seeds []uint64, dir string, options Options) (Experiment, error) {
	place := store.Dir(dir)
	if all := slices.Compact(slices.Sorted(slices.Values(append(place.Seeds(), seeds...)))); len(seeds) == 0 || len(all) > MaxSeeds {
		return Experiment{}, spec.Errorf("an experiment takes from 1 to %d seeds", MaxSeeds)
	}
	// What is wrong with the config is found before anything is made.
	config, err := config.WithDefaults(StartDefaults(config))
	if err != nil {
		return Experiment{}, err
	}
	trial, err := newRun(config, "", Options{NATS: options.NATS})
	if err != nil {
		return Experiment{}, err
	}
	err = trial.startFrom(config.StartFrom)
	trial.close()
	if err != nil {
		return Experiment{}, err
	}
	claim, err := place.ClaimExperiment()
	if err != nil {
		return Experiment{}, err
	}
	defer claim.Release()
	if config, err = chooseOnce(ctx, place, config, options); err != nil {
		return Experiment{}, err
	}
	if err := checkSameConfig(place, config); err != nil {
		return Experiment{}, err
	}
	if err := beginSeeds(place, config, seeds); err != nil {
		return Experiment{}, err
	}
	return finishSeeds(ctx, place, config, options)
}

// ResumeSeeds is [Resume] for every seed of an experiment.
func ResumeSeeds(ctx context.Context, dir string, changes Changes, options Options) (Experiment, error) {
	place := store.Dir(dir)
	if !place.IsExperiment() {
		return Experiment{}, spec.Errorf("%s holds no experiment to resume: give a directory with a %s", dir, store.Dir("").Seed(1))
	}
	claim, err := place.ClaimExperiment()
	if err != nil {
		return Experiment{}, err
	}
	defer claim.Release()
	// Every seed takes the changes before any trains, so that a stop does not leave them unlike.
	var config configs.Config
	for _, seed := range place.Seeds() {
		if !place.Seed(seed).IsRun() {
			return Experiment{}, spec.Errorf("%s holds no run: give the command that began the experiment again, or delete that directory", place.Seed(seed))
		}
		r, err := reopen(string(place.Seed(seed)), changes, Options{Notify: options.Notify})
		if err != nil {
			return Experiment{}, err
		}
		config, err = r.config, r.saveState()
		r.close()
		if err != nil {
			return Experiment{}, err
		}
	}
	return finishSeeds(ctx, place, config, options)
}

// chooseOnce gives all the seeds one learner: that of those which are there, or else auto's choice.
func chooseOnce(ctx context.Context, place store.Dir, config configs.Config, options Options) (configs.Config, error) {
	for _, seed := range place.Seeds() {
		if stored, err := storedConfig(place.Seed(seed)); err == nil && config.Algorithm == configs.Auto {
			if config.Budget.Work > 0 && stored.Budget.Work == 0 && !slices.Contains(config.Given(), "budget.work") {
				// It began when the default budget was one of games.
				config.Budget.Work = 0
			}
			return config.As(stored.Algorithm)
		}
	}
	return Choose(ctx, config, options)
}

func checkSameConfig(place store.Dir, config configs.Config) error {
	for _, seed := range place.Seeds() {
		if !place.Seed(seed).IsRun() {
			continue
		}
		stored, err := storedConfig(place.Seed(seed))
		if err != nil {
			return err
		}
		for _, key := range config.Differences(stored) {
			if key != "seed" && key != "workers" {
				return place.Resumable(spec.Errorf("%s holds an experiment with another %s: resume it, add seeds with the settings of %s, or %w",
					place, key, place.Seed(seed).Path(store.ConfigFile), store.ErrOccupied))
			}
		}
	}
	return nil
}

// beginSeeds saves a run of no games for each new seed. The runs are then all there is to know of the experiment.
func beginSeeds(place store.Dir, config configs.Config, seeds []uint64) error {
	// After a kill, an empty directory shows that a seed is missing.
	for _, seed := range seeds {
		if err := os.MkdirAll(string(place.Seed(seed)), 0o755); err != nil {
			return err
		}
	}
	for _, config.Seed = range place.Seeds() {
		if place.Seed(config.Seed).IsRun() {
			continue
		}
		r, err := begin(config, string(place.Seed(config.Seed)), Options{})
		if err != nil {
			return err
		}
		r.close()
	}
	return nil
}

// finishSeeds trains as many seeds at once as there are cores. One that fails does not stop the others.
func finishSeeds(ctx context.Context, place store.Dir, config configs.Config, options Options) (Experiment, error) {
	seeds, cores := place.Seeds(), cmp.Or(config.Workers, runtime.GOMAXPROCS(0))
	runs, failures := make([]Summary, len(seeds)), make([]error, len(seeds))
	together := combined{options: options, started: time.Now(), seeds: make([]Progress, len(seeds))}
	atOnce := min(cores, len(seeds))
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, seed := range seeds {
		own := together.optionsFor(i, seed)
		own.workers = cores / atOnce
		// The last seeds may have more, unless that would give them more for their time.
		if config.Budget.Time == 0 {
			own.workers = cores / min(atOnce, len(seeds)-i/atOnce*atOnce)
		}
		group.Go(func() error {
			if ctx.Err() == nil {
				runs[i], failures[i] = finishSeed(ctx, place.Seed(seed), own)
			}
			return nil
		})
	}
	_ = group.Wait()
	if err := cmp.Or(ownFailure(ctx, seeds, failures), ctx.Err()); err != nil {
		return Experiment{}, err
	}
	results := make([][]eval.Result, len(runs))
	for i, summary := range runs {
		results[i] = summary.Results
	}
	return Experiment{
		Dir: string(place), Game: runs[0].Game, Algorithm: runs[0].Algorithm, Seeds: seeds, Runs: runs, Results: eval.OverSeeds(results),
	}, nil
}

func finishSeed(ctx context.Context, dir store.Dir, options Options) (Summary, error) {
	r, err := reopen(string(dir), Changes{}, options)
	if err != nil {
		return Summary{}, err
	}
	defer r.close()
	return r.finish(ctx)
}

// ownFailure names the seeds that failed for another reason than ctx, with the first one's cause.
func ownFailure(ctx context.Context, seeds []uint64, failures []error) error {
	var first error
	var failed []uint64
	for i, err := range failures {
		if err != nil && !errors.Is(err, ctx.Err()) {
			first, failed = cmp.Or(first, err), append(failed, seeds[i])
		}
	}
	switch len(failed) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("seed %d: %w", failed[0], first)
	}
	return fmt.Errorf("%d of %d seeds failed; seed %d: %w", len(failed), len(seeds), failed[0], first)
}

// combined passes on the progress and the news of all the seeds, one call at a time.
type combined struct {
	sync.Mutex
	options Options
	started time.Time
	seeds   []Progress
	// before is the share that each seed had done when it was first heard from, summed.
	before float64
}

func (c *combined) optionsFor(index int, seed uint64) Options {
	own := c.options
	own.Notify = func(news string) {
		c.Lock()
		defer c.Unlock()
		c.options.notify("Seed %d: %s", seed, news)
	}
	if own.Progress != nil {
		own.Progress = func(progress Progress) { c.report(index, progress) }
	}
	return own
}

func (c *combined) report(index int, progress Progress) {
	c.Lock()
	defer c.Unlock()
	if c.seeds[index].Games == 0 {
		c.before += progress.Fraction / float64(len(c.seeds))
	}
	c.seeds[index] = progress
	all := Progress{Elapsed: time.Since(c.started)}
	for _, p := range c.seeds {
		all.Games += p.Games
		all.Fraction += p.Fraction / float64(len(c.seeds))
	}
	if done := all.Fraction - c.before; done > 1e-6 {
		all.Left = time.Duration(float64(all.Elapsed) * (1 - all.Fraction) / done)
	}
	c.options.Progress(all)
}
