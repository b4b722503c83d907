package train_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/report"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
)

func TestAStoppedExperimentEndsAsItsRunsWouldAlone(t *testing.T) {
	dir, config := t.TempDir(), must(loadShared("quickstart", append(tiny, "workers=2")...))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := train.RunSeeds(ctx, config, []uint64{1, 2, 10}, dir, train.Options{Inspect: func(fraction float64, _ *models.Checkpoint) error {
		if fraction > 0.4 {
			stop()
		}
		return nil
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("error %v, want an interruption", err)
	}
	if read := must(report.Read(t.Context(), dir))[0]; read.Finished || len(read.Seeds) != 2 {
		t.Errorf("it reads as %+v, want two unfinished seeds", read)
	}
	experiment := must(train.ResumeSeeds(t.Context(), dir, train.Changes{}, train.Options{}))
	if !slices.Equal(experiment.Seeds, []uint64{1, 2, 10}) || experiment.Results[0].Games != 60 {
		t.Fatalf("%+v, want three seeds of 20 games", experiment)
	}
	for i, seed := range experiment.Seeds {
		alone := run(t, "quickstart", append(tiny, fmt.Sprint("seed=", seed))...)
		if !bytes.Equal(read(experiment.Runs[i], "latest.safetensors"), read(alone, "latest.safetensors")) {
			t.Errorf("seed %d has other weights than a run of its own", seed)
		}
	}
}

func TestAChangeReachesEverySeedBeforeAnyTrains(t *testing.T) {
	dir := t.TempDir()
	must(train.RunSeeds(t.Context(), must(configs.Load("dots-q", "game=dots:rows=1,cols=2", "budget.games=100", "workers=1")), []uint64{1, 2, 3}, dir, train.Options{}))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := train.ResumeSeeds(stopped, dir, train.Changes{Overrides: []string{"budget.games=300"}}, train.Options{}); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	for _, summary := range must(train.ResumeSeeds(t.Context(), dir, train.Changes{}, train.Options{})).Runs {
		if summary.Games != 300 {
			t.Errorf("%s has %d games", summary.Dir, summary.Games)
		}
	}
}

func TestAFailedSeedLetsTheOthersFinish(t *testing.T) {
	dir, config := t.TempDir(), must(loadShared("quickstart", append(tiny, "algorithm=qlearning", "workers=1")...))
	calls := 0
	_, err := train.RunSeeds(t.Context(), config, []uint64{4, 5}, dir, train.Options{Inspect: func(float64, *models.Checkpoint) error {
		if calls++; calls == 1 {
			return os.ErrInvalid
		}
		return nil
	}})
	seeds := must(report.Read(t.Context(), dir))[0].Seeds
	if !errors.Is(err, os.ErrInvalid) || !strings.HasPrefix(err.Error(), "seed 4: ") || seeds[0].Finished || !seeds[1].Finished {
		t.Errorf("error %v, and seeds %+v", err, seeds)
	}
}

func tinyTable(settings ...string) configs.Config {
	return must(configs.Load("dots:rows=1,cols=2", append([]string{"algorithm=qlearning", "budget.games=20", "evaluation.games=2", "workers=2"}, settings...)...))
}

func TestACopiedSeedCountsOnce(t *testing.T) {
	dir := t.TempDir()
	must(train.RunSeeds(t.Context(), tinyTable(), []uint64{2, 3}, dir, train.Options{}))
	copied := filepath.Join(dir, "seed-1")
	if err := os.CopyFS(copied, os.DirFS(filepath.Join(dir, "seed-2"))); err != nil {
		t.Fatal(err)
	}
	if seeds := must(report.Read(t.Context(), dir))[0].Seeds; len(seeds) != 2 || seeds[0].Name != "seed-2" {
		t.Errorf("it reads as %+v", seeds)
	}
	if seeds := must(train.ResumeSeeds(t.Context(), dir, train.Changes{}, train.Options{})).Seeds; !slices.Equal(seeds, []uint64{2, 3}) {
		t.Errorf("it pools seeds %v", seeds)
	}
	if _, err := train.RunSeeds(t.Context(), tinyTable(), []uint64{1}, dir, train.Options{}); err == nil || !strings.Contains(err.Error(), "seed 2, not 1") {
		t.Errorf("asking for the copy's seed: %v", err)
	}
	config := filepath.Join(copied, "config.yaml")
	if err := os.WriteFile(config, bytes.Replace(must(os.ReadFile(config)), []byte("seed: 2"), []byte("seed: 1"), 1), 0o600); err != nil {
		t.Fatal(err)
	}
	if seeds := must(report.Read(t.Context(), dir))[0].Seeds; len(seeds) != 2 {
		t.Errorf("with its seed edited, there are %d", len(seeds))
	}
}

func TestAStopLeavesTheWaitingSeedsUnmade(t *testing.T) {
	dir, seeds := t.TempDir(), make([]uint64, train.MaxSeeds)
	for i := range seeds {
		seeds[i] = uint64(i + 1)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := train.RunSeeds(ctx, tinyTable(), seeds, dir, train.Options{Progress: func(train.Progress) { stop() }})
	made, waiting := store.Dir(dir).Seeds(), must(store.Dir(dir).WaitingSeeds())
	if !errors.Is(err, context.Canceled) || len(made) > 2 || len(made)+len(waiting) != len(seeds) {
		t.Errorf("%v, with %d seeds made and %d waiting", err, len(made), len(waiting))
	}
}

func TestSeedsGetEqualTimeAndHaveTheMachineToThemselves(t *testing.T) {
	dir := t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	// At the first progress of seed 2, seed 1 must have ended and seed 3 not begun.
	_, err := train.RunSeeds(ctx, tinyTable("budget.time=50ms"), []uint64{1, 2, 3}, dir, train.Options{Progress: func(train.Progress) {
		if store.Dir(dir).Seed(2).IsRun() {
			stop()
		}
	}})
	if seeds := must(report.Read(t.Context(), dir))[0].Seeds; !errors.Is(err, context.Canceled) || len(seeds) != 2 || !seeds[0].Finished {
		t.Fatalf("%v, with seeds %+v", err, seeds)
	}
	var budgets []time.Duration
	for _, run := range must(train.ResumeSeeds(t.Context(), dir, train.Changes{Overrides: []string{"budget.time=10ms"}, MoreTime: true}, train.Options{})).Runs {
		budgets = append(budgets, must(configs.Load(filepath.Join(run.Dir, "config.yaml"))).Budget.Time)
	}
	if len(budgets) != 3 || slices.Min(budgets) != slices.Max(budgets) || budgets[0] < 60*time.Millisecond {
		t.Errorf("the budgets are %v", budgets)
	}
}

func TestPatienceEndsARunThatHasNothingLeftToLearn(t *testing.T) {
	summary := run(t, "dots-q", "game=dots:rows=1,cols=1", "budget.games=100000", "selfplay.generation=100", "evaluation.every=100", "evaluation.patience=3")
	last := func() eval.Metrics {
		history := must(eval.ReadMetrics(filepath.Join(summary.Dir, "metrics.jsonl")))
		return history[len(history)-1]
	}
	// Whoever draws the fourth line wins, so every checkpoint ties with the first.
	if !summary.Stalled || summary.BestCheckpoint != 1 || last().Checkpoint != 4 {
		t.Fatalf("%+v, ending at %+v", summary, last())
	}
	if read := must(report.Read(t.Context(), summary.Dir))[0]; !read.Finished || read.BestCheckpoint != 1 {
		t.Errorf("it reads as %+v", read)
	}
	if again, news, err := resume(t, summary.Dir); err != nil || again.Games != 400 || !strings.Contains(news, "patience is spent") {
		t.Errorf("%d games, %v, saying %q", again.Games, err, news)
	}
	if more, _, err := resume(t, summary.Dir, "evaluation.patience=5"); err != nil || more.Games != 600 {
		t.Errorf("%d games, %v", more.Games, err)
	}
}

func TestProcessorTimeGoesOnFromWhereItWas(t *testing.T) {
	summary := run(t, "quickstart", tiny...)
	must(train.Resume(t.Context(), summary.Dir, train.Changes{Overrides: []string{"budget.games=300"}}, train.Options{}))
	history := must(eval.ReadMetrics(filepath.Join(summary.Dir, "metrics.jsonl")))
	rises := slices.IsSortedFunc(history, func(a, b eval.Metrics) int { return int(1e6 * (a.ProcessorSeconds - b.ProcessorSeconds)) })
	if !rises || history[len(history)-1].ProcessorSeconds <= 0 {
		t.Errorf("the metrics are %+v", history)
	}
}
