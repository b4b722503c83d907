// Package report reads runs and studies and compares them: in figures, in a learning curve, or in one
// self-contained HTML page.
package report

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models/store"
)

// maxRuns is as many as a chart can tell apart.
const maxRuns = 24

// Run is what a run directory says of itself. That of an experiment has the means of its seeds.
type Run struct {
	// Name is as much of the end of Dir as tells it from the other runs.
	Name      string `json:"name"`
	Dir       string `json:"dir"`
	Game      string `json:"game"`
	Algorithm string `json:"algorithm"`
	// Games and Seconds are the training so far.
	Games   int     `json:"games"`
	Seconds float64 `json:"seconds"`
	// Finished says that the budget or the patience is spent.
	Finished bool `json:"finished"`
	// BestCheckpoint is 0 until one has been scored. Results are the scores that it was chosen by.
	BestCheckpoint int           `json:"best_checkpoint"`
	Results        []eval.Result `json:"results"`
	// Seeds are the runs of an experiment. Its Results have intervals over them, and it has no BestCheckpoint.
	Seeds []Run `json:"seeds,omitempty"`

	Status Status `json:"status"`
	// Rating is the best checkpoint's, or the mean over seeds. A run before format 3 has none.
	Rating *eval.Placing `json:"rating"`
	// Choice, Warnings and Advice are what the run said. An experiment has the warnings of its seeds.
	Choice   string        `json:"choice,omitempty"`
	Warnings []string      `json:"warnings"`
	Advice   []eval.Advice `json:"advice"`
	// ProcessorSeconds is summed over cores. It is 0 in a run that kept no record of it.
	ProcessorSeconds float64 `json:"cpu_seconds,omitempty"`

	settings map[string]string
	history  []eval.Metrics
	// work is in the seconds of budget.work.
	work float64
}

// Place is a directory that has a part in a view.
type Place struct {
	// Name is as much of the end of Dir as tells it from the other places.
	Name string
	Dir  store.Dir
}

// HasBegun says that it holds a run, an experiment or a study.
func (p Place) HasBegun() bool { return p.Dir.IsRun() || p.Dir.IsStudy() || p.Dir.IsExperiment() }

// Locate names directories, which need not exist. One that is named twice counts once, and one that
// holds experiments, as that of train --vary does, stands for all the work in it.
func Locate(dirs ...string) (places []Place, err error) {
	var paths []string
	for _, dir := range dirs {
		for _, place := range (Place{Dir: store.Dir(dir)}).arms() {
			path, err := filepath.Abs(string(place.Dir))
			if err != nil {
				return nil, err
			}
			if !slices.Contains(paths, path) {
				places, paths = append(places, place), append(paths, path)
			}
		}
	}
	if len(places) > maxRuns {
		return nil, spec.Errorf("%d runs are too many for one report: the limit is %d", len(places), maxRuns)
	}
	for i := range places {
		places[i].Name = shortName(paths[i], paths)
	}
	return places, nil
}

func (p Place) arms() (arms []Place) {
	if !p.HasBegun() {
		entries, _ := os.ReadDir(string(p.Dir))
		for _, entry := range entries {
			if arm := (Place{Dir: store.Dir(p.Dir.Path(entry.Name()))}); arm.HasBegun() {
				arms = append(arms, arm)
			}
		}
	}
	if slices.ContainsFunc(arms, func(arm Place) bool { return arm.Dir.IsExperiment() }) {
		return arms
	}
	return []Place{p}
}

// Read reads the runs and experiments that [Locate] finds, finished or not.
func Read(ctx context.Context, dirs ...string) (runs []Run, err error) {
	places, err := Locate(dirs...)
	if err != nil {
		return nil, err
	}
	for _, place := range places {
		run, err := readRun(string(place.Dir))
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		run.Name = place.Name
		runs = append(runs, run)
	}
	return runs, nil
}

func readRun(dir string) (run Run, err error) {
	if store.Dir(dir).IsExperiment() {
		run, err = readExperiment(store.Dir(dir))
		run.poolFindings()
		return run, err
	}
	// The lock is read first, so that a run which ends meanwhile is never called stopped.
	running := store.Dir(dir).InUse()
	run = Run{Dir: dir, Results: []eval.Result{}}
	run.settings, err = readSettings(dir)
	if err != nil {
		return run, err
	}
	run.Game, run.Algorithm = run.settings["game"], run.settings["algorithm"]
	run.history, err = eval.ReadMetrics(store.Dir(dir).Path(store.MetricsFile))
	if err != nil {
		return run, err
	}
	stale := 0
	for _, line := range run.history {
		run.Games, run.Seconds, run.ProcessorSeconds, run.work = line.Games, line.Seconds, line.ProcessorSeconds, line.Work
		if line.Checkpoint > 0 {
			stale = line.Stale
		}
		if line.Outranks(run.Results) {
			run.BestCheckpoint, run.Results, run.Rating = line.Checkpoint, line.Scores, line.Rating
		}
	}
	patience, _ := strconv.Atoi(run.settings["evaluation.patience"])
	run.Finished = run.budget().isSpentBy(run) || patience > 0 && stale >= patience
	run.readFindings(running)
	return run, nil
}

// Runs returns the seeds of an experiment, or else the run alone.
func (r Run) Runs() []Run {
	if len(r.Seeds) > 0 {
		return r.Seeds
	}
	return []Run{r}
}

// budget has the one limit that ends a run. The others are zero.
type budget struct {
	OfGames           int
	OfSeconds, OfWork float64
}

func (r Run) budget() budget {
	if limit, _ := time.ParseDuration(r.settings["budget.time"]); limit > 0 {
		return budget{OfSeconds: limit.Seconds()}
	}
	if limit, _ := time.ParseDuration(r.settings["budget.work"]); limit > 0 {
		return budget{OfWork: limit.Seconds()}
	}
	games, _ := strconv.Atoi(r.settings["budget.games"])
	return budget{OfGames: games}
}

func (b budget) isSpentBy(run Run) bool {
	return run.Games >= b.OfGames && run.Seconds >= b.OfSeconds && run.work >= b.OfWork
}

// common returns one result for each seat and opponent that every scored run of the game has.
func common(game string, runs []Run) (shared []eval.Result) {
	first := true
	for _, run := range runs {
		switch {
		case run.Game != game || len(run.Results) == 0:
		case first:
			shared, first = run.Results, false
		default:
			shared = eval.Shared(shared, run.Results)
		}
	}
	return shared
}

// meanAmong is the best checkpoint's mean score against the opponents that all those runs of its game
// have met, so that their means can be compared. It is nil if there are none.
func (r Run) meanAmong(runs []Run) *float64 {
	if results := eval.Shared(r.Results, common(r.Game, runs)); len(results) > 0 {
		return new(eval.MeanScore(results))
	}
	return nil
}

// readSettings reads a config as text, so that a report never runs an exec: command that is named there.
func readSettings(dir string) (map[string]string, error) {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, spec.Errorf("%s does not exist: give a directory that pounce train or pounce tune made", dir)
	}
	path := store.Dir(dir).Path(store.ConfigFile)
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrPermission):
		return nil, err
	case err != nil || !info.Mode().IsRegular():
		return nil, spec.Errorf("%s holds no %s: give a directory that pounce train or pounce tune made", dir, store.ConfigFile)
	}
	settings, err := configs.ReadSettings(path)
	if err == nil && settings["game"] == "" {
		return nil, spec.Errorf("%s names no game: give a directory that pounce train made", path)
	}
	return settings, err
}

// shortName returns the fewest last elements of a path that no other path ends with.
func shortName(path string, all []string) string {
	parts := strings.Split(filepath.ToSlash(path), "/")
	for first := len(parts) - 1; first > 0; first-- {
		name := strings.Join(parts[first:], "/")
		if !slices.ContainsFunc(all, func(other string) bool {
			return other != path && strings.HasSuffix(filepath.ToSlash(other), "/"+name)
		}) {
			return name
		}
	}
	return path
}
