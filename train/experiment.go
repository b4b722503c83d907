package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pounce/pounce/agents/policy"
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
	if len(seeds) == 0 || len(union(place.Seeds(), seeds)) > MaxSeeds {
		return Experiment{}, spec.Errorf("an experiment takes from 1 to %d seeds", MaxSeeds)
	}
	config, err := tryConfig(config, options)
	if err == nil {
		err = tryPrograms(ctx, config)
	}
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
	if err := checkSameConfig(place, config, seeds); err != nil {
		return Experiment{}, err
	}
	if err := beginSeeds(ctx, place, config, union(place.Seeds(), seeds)); err != nil {
		return Experiment{}, err
	}
	return finishSeeds(ctx, place, config, options)
}

func union(a, b []uint64) []uint64 {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// tryConfig finds what is wrong with a config before anything is made, and completes it.
func tryConfig(config configs.Config, options Options) (configs.Config, error) {
	config, err := config.WithDefaults(StartDefaults(config))
	if err != nil {
		return config, err
	}
	trial, err := newRun(config, "", Options{NATS: options.NATS})
	if err != nil {
		return config, err
	}
	defer trial.close()
	return config, trial.startFrom(config.StartFrom)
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
	waiting, err := place.WaitingSeeds()
	if err != nil {
		return Experiment{}, err
	}
	begun := distinctSeeds(place)
	if slices.ContainsFunc(begun, func(seed uint64) bool { return place.Seed(seed).IsRun() }) {
		begun = slices.DeleteFunc(begun, func(seed uint64) bool { return slices.Contains(waiting, seed) })
	}
	changes = equalTime(place, begun, changes)
	// Every seed takes the changes before any trains, so that a stop does not leave them unlike.
	for _, seed := range begun {
		if !place.Seed(seed).IsRun() {
			return Experiment{}, spec.Errorf("%s holds no run: give the command that began the experiment again, or delete that directory", place.Seed(seed))
		}
		r, err := reopen(string(place.Seed(seed)), changes, Options{Notify: options.Notify})
		if err != nil {
			return Experiment{}, err
		}
		err = r.saveState()
		r.close()
		if err != nil {
			return Experiment{}, err
		}
	}
	config, err := storedConfig(place.Seed(begun[0]))
	if err != nil {
		return Experiment{}, err
	}
	return finishSeeds(ctx, place, config, options)
}

// equalTime counts more time from the seed that has had the most, so that all of them end at one budget.
func equalTime(place store.Dir, seeds []uint64, changes Changes) Changes {
	if !changes.MoreTime {
		return changes
	}
	config, err := storedConfig(place.Seed(seeds[0]), changes.Overrides...)
	if err != nil || config.Budget.Time == 0 {
		// Opening the seeds reports what is wrong.
		return changes
	}
	most := 0.0
	for _, seed := range seeds {
		saved, _, _ := directory{&store.Claim{Dir: place.Seed(seed)}}.lastGoodState(Options{})
		most = max(most, saved.Seconds)
	}
	changes.MoreTime = false
	changes.Overrides = append(slices.Clone(changes.Overrides), fmt.Sprint("budget.time=", config.Budget.Time+seconds(most).Round(time.Millisecond)))
	return changes
}

func distinctSeeds(place store.Dir) []uint64 {
	return place.DistinctSeeds(func(run store.Dir) string {
		settings, _ := configs.ReadSettings(run.Path(store.ConfigFile))
		return settings["seed"]
	})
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

func checkSameConfig(place store.Dir, config configs.Config, wanted []uint64) error {
	for _, seed := range place.Seeds() {
		if !place.Seed(seed).IsRun() {
			continue
		}
		stored, err := storedConfig(place.Seed(seed))
		if err != nil {
			return err
		}
		if stored.Seed != seed && slices.Contains(wanted, seed) {
			return spec.Errorf("%s holds a run of seed %d, not %d: move it away, or delete it", place.Seed(seed), stored.Seed, seed)
		}
		for _, key := range config.Differences(stored) {
			if key != "seed" && key != "workers" {
				return place.Resumable(spec.Errorf("%s holds an experiment with another %s: resume it, add seeds with the settings of %s, or %w",
					place, key, place.Seed(seed).Path(store.ConfigFile), store.ErrOccupied))
			}
		}
		if err := checkPins(place.Seed(seed), config); err != nil {
			return err
		}
	}
	return nil
}

// beginSeeds records the seeds, and saves a run of no games for the first, whose settings are then the experiment's.
// The rest wait for their turn, unless the config names files, which might have changed by then.
func beginSeeds(ctx context.Context, place store.Dir, config configs.Config, seeds []uint64) error {
	if err := place.SetWaitingSeeds(seeds); err != nil {
		return err
	}
	isFile := func(name string) bool {
		kind := policy.KindOf(name, nil)
		return name != "" && (kind == policy.Path || kind == policy.Exec)
	}
	if !slices.ContainsFunc(slices.Concat(config.TrainedAgainst(), config.Evaluation.Against, []string{config.StartFrom}), isFile) {
		seeds = seeds[:1]
	}
	for _, seed := range seeds {
		if err := cmp.Or(beginSeed(place, config, seed), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func beginSeed(place store.Dir, config configs.Config, seed uint64) error {
	if place.Seed(seed).IsRun() {
		return nil
	}
	config.Seed = seed
	r, err := begin(config, string(place.Seed(seed)), Options{})
	if err == nil {
		r.close()
	}
	return err
}

// finishSeeds trains as many seeds at once as there are cores. Against the clock it trains one at a time, since
// a seed would get less done in company than alone. One that fails does not stop the others.
func finishSeeds(ctx context.Context, place store.Dir, config configs.Config, options Options) (Experiment, error) {
	waiting, err := place.WaitingSeeds()
	if err != nil {
		return Experiment{}, err
	}
	seeds, cores := union(distinctSeeds(place), waiting), cmp.Or(config.Workers, runtime.GOMAXPROCS(0))
	runs, failures := make([]Summary, len(seeds)), make([]error, len(seeds))
	together := combined{options: options, started: time.Now(), seeds: make([]Progress, len(seeds))}
	atOnce := min(cores, len(seeds))
	if config.Budget.Time > 0 {
		atOnce = 1
	}
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, seed := range seeds {
		own := together.optionsFor(i, seed)
		// The last seeds may have more.
		own.workers = cores / min(atOnce, len(seeds)-i/atOnce*atOnce)
		group.Go(func() error {
			if ctx.Err() == nil {
				runs[i], failures[i] = finishSeed(ctx, place, config, seed, own)
			}
			return nil
		})
	}
	_ = group.Wait()
	if err := cmp.Or(ownFailure(ctx, seeds, failures), place.SetWaitingSeeds(waiting), ctx.Err()); err != nil {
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

func finishSeed(ctx context.Context, place store.Dir, config configs.Config, seed uint64, options Options) (Summary, error) {
	if err := beginSeed(place, config, seed); err != nil {
		return Summary{}, err
	}
	r, err := reopen(string(place.Seed(seed)), Changes{}, options)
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
