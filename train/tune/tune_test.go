package tune

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pounce/pounce/configs"
	_ "github.com/pounce/pounce/env/circlecat"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/train/alphazero"
	"github.com/pounce/pounce/train/internal/trial"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func lambdaStudy(settings ...string) configs.Study {
	return must(configs.LoadStudy("quickstart", append([]string{
		"workers=1", "tune.trials=12", "tune.startup=4", "tune.space.search.lambda={min: 0, max: 1}",
	}, settings...)...))
}

// studyOf is for a base config of its own, since an override would take a key out of the space.
func studyOf(t *testing.T, text string, overrides ...string) configs.Study {
	t.Helper()
	path := filepath.Join(t.TempDir(), "study.yaml")
	must(0, os.WriteFile(path, []byte("game: circlecat\n"+text), 0o600))
	return must(configs.LoadStudy(path, append([]string{"workers=1"}, overrides...)...))
}

// scoredBy stands in for training. A negative score is a failure.
func scoredBy(score func(configs.Config, trial.Job) float64) runner {
	return func(_ context.Context, job trial.Job) (result trial.Result, err error) {
		value := score(must(configs.Parse([]byte(job.Config))), job)
		if value < 0 {
			return trial.Result{Outcome: study.Outcome{Status: study.Failed, Error: "diverged"}}, nil
		}
		result.Status, result.Score = study.Finished, study.Score{Score: value, Low: value, High: value}
		for range job.Rungs {
			result.Rungs = append(result.Rungs, value)
			if !job.Passes(result.Rungs) {
				result.Status = study.Stopped
				break
			}
		}
		if job.Keep {
			result.Checkpoint = []byte(job.Config)
		}
		return result, nil
	}
}

// lambdaOf is 0.8, its default, for a learner that has none.
func lambdaOf(config configs.Config) float64 {
	if settings, ok := config.Section().(alphazero.Settings); ok {
		return settings.Lambda
	}
	return 0.8
}

var byLambda = scoredBy(func(config configs.Config, _ trial.Job) float64 { return lambdaOf(config) })

func TestOneSeedGivesOneStudy(t *testing.T) {
	want := must(conduct(t.Context(), lambdaStudy(), t.TempDir(), Options{}, byLambda)).Trials
	if !slices.ContainsFunc(want, func(s study.Standing) bool { return s.Status == study.Stopped }) {
		t.Error("no trial was stopped")
	}
	if other := must(conduct(t.Context(), lambdaStudy("seed=2"), t.TempDir(), Options{}, byLambda)).Trials; reflect.DeepEqual(other, want) {
		t.Error("another seed gave the same study")
	}

	dir := t.TempDir()
	must(conduct(t.Context(), lambdaStudy("tune.trials=5"), dir, Options{}, byLambda))
	seen := map[string]bool{}
	var got Summary
	for err := context.Canceled; errors.Is(err, context.Canceled); {
		ctx, interrupt := context.WithCancel(t.Context())
		got, err = conduct(ctx, lambdaStudy(), dir, Options{}, func(ctx context.Context, job trial.Job) (trial.Result, error) {
			if interrupt(); seen[job.Config] {
				t.Errorf("ran twice:\n%s", job.Config)
			}
			seen[job.Config] = true
			return byLambda(ctx, job)
		})
		interrupt()
	}
	if !reflect.DeepEqual(got.Trials, want) {
		t.Errorf("extended, and interrupted after each trial: got %+v, want %+v", got.Trials, want)
	}
}

func TestFreshSeedsChooseTheBest(t *testing.T) {
	seeds := map[bool][]uint64{}
	// 0.1 was lucky, 0.2 is sound, 0.3 fails on fresh seeds and 0.4 always.
	first, fresh := []float64{0.9, 0.7, 0.8, -1, 0.1}, []float64{0.5, 0.7, -1, -1, 1}
	plan := studyOf(t, "algorithm: alphazero\nsearch.lambda: 0.5\ntune: {sampler: grid, rungs: 0, confirm: 0, space: {search.lambda: [0.1, 0.2, 0.3, 0.4, 0.5]}}")
	summary := must(conduct(t.Context(), plan, t.TempDir(), Options{}, scoredBy(func(config configs.Config, job trial.Job) float64 {
		seeds[job.Keep] = append(seeds[job.Keep], config.Seed, job.Objective.Seed)
		return map[bool][]float64{false: first, true: fresh}[job.Keep][int(math.Round(10*lambdaOf(config)))-1]
	})))
	var order []string
	for _, s := range summary.Trials {
		order = append(order, s.Settings["search.lambda"])
	}
	if want := []string{"0.2", "0.1", "0.3", "0.5", "0.4"}; !slices.Equal(order, want) || summary.Trials[4].Error != "diverged" {
		t.Errorf("got %v, want %v, the last with its error", order, want)
	}
	if len(seeds[true]) != 12 || slices.ContainsFunc(seeds[true], func(seed uint64) bool { return slices.Contains(seeds[false], seed) }) {
		t.Errorf("the repeats' seeds are not fresh: %v", seeds)
	}
	if got, want := must(configs.Load(summary.Best)), must(plan.Config(study.Values{"search.lambda": "0.2"})); !slices.Equal(got.Differences(want), []string{"workers"}) {
		t.Errorf("best.yaml is %+v, want %+v on all cores", got, want)
	}
}

func TestStudyWithNoSoundTrialFails(t *testing.T) {
	_, err := conduct(t.Context(), lambdaStudy(), t.TempDir(), Options{}, scoredBy(func(configs.Config, trial.Job) float64 { return -1 }))
	if err == nil || !strings.Contains(err.Error(), "no trial finished") || !strings.Contains(err.Error(), "diverged") {
		t.Errorf("got %v", err)
	}
}

func TestTrialsRunSideBySide(t *testing.T) {
	const workers = 3
	var together sync.WaitGroup
	together.Add(workers)
	var begun, running atomic.Int64
	dir := t.TempDir()
	summary := must(conduct(t.Context(), lambdaStudy("workers=3"), dir, Options{}, func(ctx context.Context, job trial.Job) (trial.Result, error) {
		defer running.Add(-1)
		if running.Add(1) > workers {
			t.Error("too many trials at once")
		}
		if begun.Add(1) <= workers {
			together.Done()
			together.Wait()
			if _, err := conduct(ctx, lambdaStudy(), dir, Options{}, byLambda); err == nil || !strings.Contains(err.Error(), "in use") {
				t.Errorf("a second study in the directory: got %v", err)
			}
		}
		return byLambda(ctx, job)
	}))
	if len(summary.Trials) != 12 {
		t.Errorf("got %d trials", len(summary.Trials))
	}

	// A kill leaves gaps, and drafts.
	gap := filepath.Join(dir, study.Trial{Number: 2}.File(".json"))
	if err := os.Rename(gap, gap+"123"); err != nil {
		t.Fatal(err)
	}
	var rerun []int
	must(conduct(t.Context(), lambdaStudy(), dir, Options{Progress: func(p Progress) {
		if p.Ended != nil {
			rerun = append(rerun, p.Ended.Number)
		}
	}}, byLambda))
	if !slices.Equal(rerun, []int{2}) {
		t.Errorf("ran %v again, want trial 2", rerun)
	}
}

func TestRunnersErrorIsNotRecorded(t *testing.T) {
	dir, full := t.TempDir(), errors.New("disk full")
	_, err := conduct(t.Context(), lambdaStudy("workers=2"), dir, Options{}, func(context.Context, trial.Job) (trial.Result, error) {
		return trial.Result{}, full
	})
	if trials := must(study.Read(dir)).Trials; !errors.Is(err, full) || len(trials) > 0 {
		t.Errorf("got %v and %v", err, trials)
	}
}

func TestAStudyChoosesItsLearnerOnce(t *testing.T) {
	dir, choices, learners := t.TempDir(), 0, map[configs.Algorithm]bool{}
	options := Options{Notify: func(line string) { choices += strings.Count(line, "Chose ") }}
	for _, trials := range []string{"tune.trials=2", "tune.trials=3"} {
		plan := studyOf(t, "algorithm: auto\ntune.space: {selfplay.epsilon: {min: 0, max: 1}}", "game=dots:rows=1,cols=2", "budget.work=100ms", trials)
		must(conduct(t.Context(), plan, dir, options, scoredBy(func(config configs.Config, _ trial.Job) float64 {
			learners[config.Algorithm] = true
			return config.SelfPlay.Epsilon
		})))
	}
	if choices != 1 || len(learners) != 1 || learners[configs.Auto] {
		t.Errorf("%d choices gave %v", choices, learners)
	}
}
