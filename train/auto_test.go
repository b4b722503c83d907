package train_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
)

// brief is an auto run of a second or two.
func brief(settings ...string) configs.Config {
	return must(configs.Load("kalah", append([]string{"budget.work=1s", "evaluation.games=10", "evaluation.duel=10"}, settings...)...))
}

func TestAutoSaysWhatItChoseAndRepeats(t *testing.T) {
	slow(t)
	var news string
	whole := must(train.Run(t.Context(), brief("workers=1"), t.TempDir(), train.Options{Notify: func(line string) { news += line }}))
	stored := must(configs.Load(filepath.Join(whole.Dir, store.ConfigFile)))
	if whole.Algorithm == configs.Auto || stored.Algorithm != whole.Algorithm || !strings.Contains(whole.Choice, "Chose "+string(whole.Algorithm)) || !strings.Contains(news, whole.Choice) {
		t.Fatalf("it is %s, stored as %s, saying %q", whole.Algorithm, stored.Algorithm, news)
	}
	if history := must(eval.ReadMetrics(filepath.Join(whole.Dir, store.MetricsFile))); history[len(history)-1].Work < 1 || history[len(history)-1].Work > 1.2 {
		t.Errorf("it ended at %+v", history[len(history)-1])
	}
	// One run is stopped while it chooses, and again soon after.
	dir := t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	_, err := train.Run(ctx, brief("workers=3"), dir, train.Options{Notify: func(string) { stop() }})
	stop()
	if !errors.Is(err, context.Canceled) || must(configs.Load(filepath.Join(dir, store.ConfigFile))).Algorithm != configs.Auto {
		t.Fatalf("got %v", err)
	}
	undecided := must(os.ReadFile(filepath.Join(dir, store.ConfigFile)))
	ctx, stop = context.WithCancel(t.Context())
	_, err = train.Resume(ctx, dir, train.Changes{}, train.Options{Inspect: func(float64, *models.Checkpoint) error { stop(); return nil }})
	stop()
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	// A kill may also come between the state and the settings.
	must(0, os.WriteFile(filepath.Join(dir, store.ConfigFile), undecided, 0o600))
	resumed, _, err := resume(t, dir)
	if err != nil || resumed.Choice != whole.Choice || !bytes.Equal(read(resumed, store.LatestFile), read(whole, store.LatestFile)) {
		t.Errorf("a stopped run on three workers differs from a whole one on one (%v)", err)
	}
}

func TestAKeyThatOneLearnerReadsSettlesTheChoice(t *testing.T) {
	for setting, want := range map[string]configs.Algorithm{
		"search.simulations=4": configs.AlphaZero, "network.depth=1": configs.AlphaZero, "network.kind=mlp": configs.AlphaZero,
		"td.lambda=0.5": configs.TD, "network.kind=pattern": configs.TD,
	} {
		got, err := train.Choose(t.Context(), brief(setting), train.Options{Notify: func(line string) { t.Errorf("%s: %s", setting, line) }})
		if err != nil || got.Algorithm != want || got.Budget.Work != time.Second || got.CheckEffect() != nil {
			t.Errorf("%s: got %+v (%v), want %s", setting, got, err, want)
		}
	}
	if !train.Undecided(brief("network.width=16")) {
		t.Error("a key that both read has settled it")
	}
	if got := must(train.Choose(t.Context(), must(configs.Load("dots:rows=3", "start_from=pretrained")), train.Options{})); got.Algorithm != configs.AlphaZero {
		t.Errorf("a start from AlphaZero's network gives %s", got.Algorithm)
	}
}

func TestAnExperimentChoosesOnce(t *testing.T) {
	slow(t)
	dir, choices := t.TempDir(), 0
	options := train.Options{Notify: func(line string) { choices += strings.Count(line, "Chose ") }}
	must(train.RunSeeds(t.Context(), brief("budget.work=400ms"), []uint64{1, 2}, dir, options))
	experiment := must(train.RunSeeds(t.Context(), brief("budget.work=400ms"), []uint64{3}, dir, options))
	if choices != 1 || len(experiment.Runs) != 3 || slices.ContainsFunc(experiment.Runs, func(s train.Summary) bool { return s.Algorithm != experiment.Algorithm }) {
		t.Errorf("%d choices gave %+v", choices, experiment)
	}
}

func TestALearnerThatCountsNoWorkTakesNoBudgetOfIt(t *testing.T) {
	if _, err := train.Run(t.Context(), table("budget.work=1s"), t.TempDir(), train.Options{}); err == nil || !strings.Contains(err.Error(), "give budget.games or budget.time") {
		t.Errorf("got %v", err)
	}
}

func TestTDLearnsGamesThatItKnowsNothingOf(t *testing.T) {
	for _, game := range []string{"hex", "breakthrough", "reversi", "kalah"} {
		t.Run(game, func(t *testing.T) {
			slow(t)
			for _, result := range run(t, game, "algorithm=td", "budget.games=3000", "evaluation.games=200").Results {
				if result.Score < 0.85 {
					t.Errorf("got %+v", result)
				}
			}
		})
	}
}

func TestTDRefusesWhatItCannotTrainAtOnce(t *testing.T) {
	for setting, want := range map[string]string{
		"td.windows=4x4": "the limit is 20000000", "td.windows=wide": "is no shape", "network.kind=resnet": "only a pattern network",
	} {
		_, err := train.Run(t.Context(), must(configs.Load("breakthrough", "algorithm=td", setting)), t.TempDir(), train.Options{})
		if _, isUsage := errors.AsType[spec.Error](err); !isUsage || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
}

func TestTDStartsFromARunOfItsOwnShape(t *testing.T) {
	settings := []string{"budget.games=64", "evaluation.games=1"}
	first := run(t, "breakthrough", append(settings, "network.width=16", "td.windows=2x2")...)
	settings = append(settings, "start_from="+first.Dir, "optimizer.learning_rate=1e-9")
	if _, err := train.Run(t.Context(), must(configs.Load("breakthrough", settings...)), t.TempDir(), train.Options{}); err == nil || !strings.Contains(err.Error(), "set td.windows") {
		t.Errorf("got %v", err)
	}
	second := run(t, "breakthrough", append(settings, "td.windows=2x2")...)
	sameTensors(t, read(second, store.BestFile), first.Best, 1e-5)
}
