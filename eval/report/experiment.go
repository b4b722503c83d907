package report

import (
	"cmp"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/internal/seeds"
	"github.com/pounce/pounce/eval/report/svg"
	"github.com/pounce/pounce/models/store"
)

// readSeeds leaves out the copies, and a run that is just being made.
func readSeeds(dir store.Dir, waiting []uint64) (runs []Run, err error) {
	seedOf := func(run store.Dir) string {
		settings, _ := readSettings(string(run))
		return settings["seed"]
	}
	for _, seed := range dir.DistinctSeeds(seedOf) {
		if slices.Contains(waiting, seed) {
			continue
		} else if !dir.Seed(seed).IsRun() {
			return nil, spec.Errorf("%s holds no run: give the command that began the experiment again, or delete that directory", dir.Seed(seed))
		}
		run, err := readRun(string(dir.Seed(seed)))
		if err != nil {
			return nil, err
		}
		// A copy may have been given another seed by hand, but no two runs measure the same speeds.
		isTimed := len(run.history) > 0 && run.history[0].GamesPerSecond > 0
		if !isTimed || !slices.ContainsFunc(runs, func(other Run) bool { return reflect.DeepEqual(other.history, run.history) }) {
			runs = append(runs, run)
		}
	}
	if len(runs) == 0 {
		return nil, spec.Errorf("%s holds no run yet: give the command that began the experiment again", dir)
	}
	return runs, nil
}

func readExperiment(dir store.Dir) (Run, error) {
	waiting, err := dir.WaitingSeeds()
	if err != nil {
		return Run{}, err
	}
	all, err := readSeeds(dir, waiting)
	if err != nil {
		return Run{}, err
	}
	experiment := Run{Dir: string(dir), Finished: len(waiting) == 0, settings: map[string]string{}}
	var results [][]eval.Result
	games := 0
	for _, run := range all {
		if first := experiment.Runs()[0]; first.Game != "" && first.Game != run.Game {
			return Run{}, spec.Errorf("%s plays %s and %s plays %s, so they are not seeds of one experiment", first.Dir, first.Game, run.Dir, run.Game)
		}
		run.Name = filepath.Base(run.Dir)
		experiment.Seeds = append(experiment.Seeds, run)
		experiment.Finished = experiment.Finished && run.Finished
		experiment.Seconds += run.Seconds / float64(len(all))
		experiment.work += run.work / float64(len(all))
		games += run.Games
		if len(run.Results) > 0 {
			results = append(results, run.Results)
		}
	}
	// Runs that were gathered by hand may differ in more than their seed, and that must show.
	differ, shared := compareSettings(experiment.Seeds)
	for _, setting := range slices.Concat(differ, shared) {
		experiment.settings[setting.Key] = strings.Join(slices.Compact(setting.Values), ", ")
	}
	experiment.Game, experiment.Algorithm = experiment.settings["game"], experiment.settings["algorithm"]
	experiment.Games, experiment.Results = games/len(all), eval.OverSeeds(results)
	return experiment, nil
}

func allSeeds(runs []Run) (all []Run) {
	for _, run := range runs {
		all = append(all, run.Runs()...)
	}
	return all
}

// meanCurve averages the curves that have begun, with a 95% band for the mean. It keeps to the stretch that
// they all cover, since a mean over changing seeds would jump.
func meanCurve(curves [][]svg.Point) (mean []svg.Point) {
	curves = slices.DeleteFunc(curves, func(curve []svg.Point) bool { return len(curve) == 0 })
	if len(curves) == 0 {
		return nil
	}
	from, to := math.Inf(-1), math.Inf(1)
	for _, curve := range curves {
		from, to = max(from, curve[0].X), min(to, curve[len(curve)-1].X)
	}
	places := []float64{min(from, to), to}
	for _, point := range curves[0] {
		if point.X > from && point.X < to {
			places = append(places, point.X)
		}
	}
	slices.Sort(places)
	for _, x := range slices.Compact(places) {
		values := make([]float64, len(curves))
		for i, curve := range curves {
			values[i] = valueAt(curve, x)
		}
		y, radius := stat.Mean(values, nil), seeds.Margin(values)
		mean = append(mean, svg.Point{X: x, Y: y, Low: y - radius, High: y + radius})
	}
	return mean
}

// valueAt joins the points by straight lines, and is level beyond them.
func valueAt(curve []svg.Point, x float64) float64 {
	after, exact := slices.BinarySearchFunc(curve, x, func(point svg.Point, x float64) int { return cmp.Compare(point.X, x) })
	if exact || after == 0 || after == len(curve) {
		return curve[min(after, len(curve)-1)].Y
	}
	a, b := curve[after-1], curve[after]
	return a.Y + (b.Y-a.Y)*(x-a.X)/(b.X-a.X)
}
