package train

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train/learner"
)

// changeable are the keys that a resumed run may change.
var changeable = []string{"budget.games", "budget.work", "budget.time", "workers", "optimizer.learning_rate", "evaluation.patience"}

// Changes are what a run may be given when it is resumed.
type Changes struct {
	// Overrides are "key=value" pairs, for the budget, the workers, the learning rate or the patience.
	Overrides []string
	// MoreTime counts budget.time from here on, and not from the run's start.
	MoreTime bool
}

// Resume goes on with the run in dir from its last good state. With no changes and a budget
// in games, it ends with the same checkpoints as if it had never stopped.
func Resume(ctx context.Context, dir string, changes Changes, options Options) (Summary, error) {
	r, err := reopen(dir, changes, options)
	if err != nil {
		return Summary{}, err
	}
	defer r.close()
	switch {
	case r.fraction() >= 1:
		options.notify("The budget is spent, at %d games. To train more, raise budget.games or budget.work, or give it more time.", r.Games)
	case r.hasStalled():
		options.notify("The patience is spent, at %d games. To train more, raise evaluation.patience, or set it to 0.", r.Games)
	default:
		options.notify("Resuming %s at game %d.", dir, r.Games)
	}
	return r.finish(ctx)
}

// reopen returns a run at its last good state.
func reopen(dir string, changes Changes, options Options) (*run, error) {
	place := store.Dir(dir)
	if place.IsStudy() {
		return nil, spec.Errorf("%s holds a study: go on with the pounce tune command that began it", dir)
	}
	if _, err := os.Stat(dir); dir != "" && errors.Is(err, fs.ErrNotExist) {
		return nil, spec.Errorf("%s does not exist: give the directory of a run to resume", dir)
	}
	if dir == "" || !place.IsRun() {
		return nil, spec.Errorf("%s holds no run to resume: give a directory with a %s", dir, store.ConfigFile)
	}
	claim, err := place.Lock()
	if err != nil {
		return nil, err
	}
	r, err := directory{claim}.restore(changes, options)
	if err != nil {
		claim.Release()
	}
	return r, err
}

func (d directory) restore(changes Changes, options Options) (*run, error) {
	saved, best, err := d.lastGoodState(options)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(saved.Folder); err != nil || !info.IsDir() {
		saved.Folder = ""
	}
	config, err := storedConfig(d.Dir, changes.Overrides...)
	if err != nil {
		return nil, err
	}
	if changes.MoreTime && config.Budget.Time > 0 {
		config.Budget.Time += seconds(saved.Seconds).Round(time.Millisecond)
	}
	if config, err = checkChanges(saved, config); err != nil {
		return nil, err
	}
	r, err := newRun(config, saved.Folder, options)
	if err != nil {
		return nil, err
	}
	r.dir = d
	restore := func(rest *gob.Decoder) error { return learner.Restore(r.learner, rest, r.stamp) }
	if _, err := d.readState(store.StateFile(saved.Games), restore); err != nil {
		r.close()
		return nil, fmt.Errorf("cannot resume %s: %w", d, err)
	}
	saved.Format, saved.Settings = r.Format, r.Settings
	r.state, r.started = saved, time.Now().Add(-seconds(saved.Seconds))
	r.countProcessor()
	if err := r.pin(); err != nil {
		r.close()
		return nil, fmt.Errorf("cannot resume %s: %w", d, err)
	}
	if err := r.rewind(best); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

// storedConfig reads the settings of a run that is to go on as it was. So of the variables it heeds only POUNCE_WORKERS.
func storedConfig(dir store.Dir, overrides ...string) (configs.Config, error) {
	text, err := spec.ReadText(dir.Path(store.ConfigFile))
	if err != nil {
		return configs.Config{}, spec.Errorf("%w", err)
	}
	if _, err := configs.Parse(text); err != nil {
		return configs.Config{}, spec.Errorf("%s: %w", dir.Path(store.ConfigFile), err)
	}
	if workers := os.Getenv("POUNCE_WORKERS"); workers != "" {
		overrides = slices.Insert(overrides, 0, "workers="+workers)
	}
	return configs.Parse(text, overrides...)
}

func seconds(count float64) time.Duration { return time.Duration(count * float64(time.Second)) }

// lastGoodState returns the newest state that is whole, and names a whole copy of its best checkpoint. It
// prefers a state that has one, since the run will then make the lost one again.
func (d directory) lastGoodState(options Options) (saved state, best string, err error) {
	for _, name := range d.States() {
		candidate, err := d.checkState(name)
		if err == nil && name != store.StateFile(candidate.Games) {
			err = errors.New("it is a copy of another state")
		}
		if err == nil && saved.Settings == nil {
			saved = candidate
		}
		if err == nil && candidate.Best.Checkpoint > 0 {
			best, err = d.findCheckpoint(candidate.Best, options)
		}
		switch {
		case err == nil:
			return candidate, best, nil
		case errors.Is(err, errNewerFormat):
			return saved, "", fmt.Errorf("cannot resume from %s: %w", d.Path(name), err)
		}
		options.notify("Passing over %s: %v. Falling back to the last good state.", d.Path(name), err)
	}
	if saved.Settings == nil {
		remedy := "start a new run"
		if d.Holds(store.LatestFile) {
			remedy += " from its weights, with " + spec.Quote("start_from="+d.Path(store.LatestFile))
		}
		return saved, "", fmt.Errorf("%s has no good state left in %s: %s", d, store.StatesDir, remedy)
	}
	options.notify("The best checkpoint is lost, so the best from here on takes its place.")
	saved.Best = eval.Metrics{}
	return saved, "", nil
}

// findCheckpoint names a whole copy of the checkpoint of a line, and warns of the copies that are damaged.
func (d directory) findCheckpoint(line eval.Metrics, options Options) (found string, err error) {
	for _, name := range []string{store.CheckpointFile(line.Checkpoint), store.BestFile, store.LatestFile} {
		switch model, err := models.Load(d.Path(name)); {
		case err == nil && model.Games == line.Games:
			found = name
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			options.notify("Warning: %v. Falling back to the last good state.", err)
		}
		// Memory may hold only one table.
		debug.FreeOSMemory()
	}
	if found == "" {
		return "", fmt.Errorf("its best checkpoint, %s, is damaged or gone", store.CheckpointFile(line.Checkpoint))
	}
	return found, nil
}

// checkChanges returns the config to go on with.
func checkChanges(saved state, config configs.Config) (configs.Config, error) {
	before, err := configs.Parse(saved.Settings)
	if err == nil && config.Algorithm == configs.Auto {
		// The run may have been killed just as it chose.
		config, err = config.As(before.Algorithm)
	}
	if err != nil {
		return config, err
	}
	for _, key := range before.Differences(config) {
		if !slices.Contains(changeable, key) {
			return config, spec.Errorf("a resumed run cannot change %s, only %s: for a new run from its weights, set start_from",
				key, strings.Join(changeable, ", "))
		}
	}
	if config.Budget.Time == 0 && config.Budget.Work == 0 && config.Budget.Games < saved.Games {
		return config, spec.Errorf("budget.games is %d, but the run has played %d: raise it", config.Budget.Games, saved.Games)
	}
	return config, nil
}

// rewind makes the directory match the restored state. What the run wrote after that state
// it will write again.
func (r *run) rewind(best string) error {
	// This comes first, since it may be drafts that fill the disk.
	if err := r.dir.Sweep(); err != nil {
		return err
	}
	history, err := eval.ReadMetrics(r.dir.Path(store.MetricsFile))
	if err != nil {
		return err
	}
	if later := slices.IndexFunc(history, func(line eval.Metrics) bool { return line.Games > r.Logged.Games }); later >= 0 {
		history = history[:later]
	}
	if err := r.dir.begin(r.Settings, r.Began, history); err != nil {
		return err
	}
	if best != "" {
		if err := r.dir.copy(best, store.CheckpointFile(r.Best.Checkpoint), store.BestFile); err != nil {
			return err
		}
	}
	if err := r.saveUnscored(); err != nil {
		return err
	}
	later := slices.DeleteFunc(r.dir.States(), func(name string) bool { return name <= store.StateFile(r.Games) })
	return errors.Join(
		r.dir.Remove(later...),
		r.dir.keepCheckpoints(func(number int) bool { return number <= r.Latest.Checkpoint }),
	)
}
