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

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train"
)

// resume returns what the user was told.
func resume(t *testing.T, dir string, overrides ...string) (summary train.Summary, news string, err error) {
	summary, err = train.Resume(t.Context(), dir, train.Changes{Overrides: overrides}, train.Options{
		Notify: func(line string) { news += line + "\n" },
	})
	return summary, news, err
}

func copyOf(t *testing.T, dir string) string {
	twin := t.TempDir()
	must(0, os.CopyFS(twin, os.DirFS(dir)))
	return twin
}

// sameRun compares all but the clock.
func sameRun(t *testing.T, got, want train.Summary) {
	t.Helper()
	names := []string{"best.safetensors", "latest.safetensors"}
	for _, entry := range must(os.ReadDir(filepath.Join(want.Dir, "checkpoints"))) {
		names = append(names, "checkpoints/"+entry.Name())
	}
	for _, name := range names {
		if !bytes.Equal(read(got, name), read(want, name)) {
			t.Errorf("%s differs", name)
		}
	}
	history := func(s train.Summary) []eval.Metrics {
		return must(eval.ReadMetrics(filepath.Join(s.Dir, "metrics.jsonl")))
	}
	if !slices.EqualFunc(history(got), history(want), func(a, b eval.Metrics) bool {
		return a.Games == b.Games && a.ValueLoss == b.ValueLoss && a.Checkpoint == b.Checkpoint && slices.Equal(a.Scores, b.Scores)
	}) {
		t.Errorf("the metrics are\n%v, want\n%v", history(got), history(want))
	}
}

func TestRunInterruptedAtEveryGenerationEndsTheSame(t *testing.T) {
	for _, algorithm := range algorithms {
		settings := slices.Concat(tiny, []string{"algorithm=" + algorithm, "replay.positions=200"})
		dir, summary, stops, err := t.TempDir(), train.Summary{}, -1, context.Canceled
		for ; errors.Is(err, context.Canceled); stops++ {
			ctx, cancel := context.WithCancel(t.Context())
			options := train.Options{Inspect: func(_ float64, model *models.Checkpoint) error {
				if model.Games > 16*(stops+1) {
					cancel()
				}
				return nil
			}}
			if stops < 0 {
				summary, err = train.Run(ctx, must(loadShared("quickstart", settings...)), dir, options)
			} else {
				summary, err = train.Resume(ctx, dir, train.Changes{}, options)
			}
			cancel()
		}
		if err != nil || stops < 4 {
			t.Fatalf("%s: %v after %d stops", algorithm, err, stops)
		}
		sameRun(t, summary, run(t, "quickstart", settings...))
	}
}

func TestResumeFallsBackFromDamage(t *testing.T) {
	slow(t)
	whole := run(t, "quickstart", tiny...)
	damages := map[string]func([]byte) []byte{
		"cut":     func(data []byte) []byte { return data[:len(data)/2] },
		"altered": func(data []byte) []byte { data[len(data)-40] ^= 1; return data },
	}
	for _, name := range []string{"state/0000000000150.gob.gz", "latest.safetensors", "best.safetensors"} {
		for kind, damage := range damages {
			dir := copyOf(t, whole.Dir)
			must(0, os.WriteFile(filepath.Join(dir, name), damage(read(whole, name)), 0o600))
			summary, news, err := resume(t, dir)
			if err != nil || !strings.Contains(news, filepath.Base(name)) || !strings.Contains(news, "Falling back") {
				t.Fatalf("%s %s: %v, saying %q", kind, name, err, news)
			}
			sameRun(t, summary, whole)
		}
	}

	dir := copyOf(t, whole.Dir)
	for _, name := range []string{"checkpoints", "best.safetensors", "latest.safetensors"} {
		must(0, os.RemoveAll(filepath.Join(dir, name)))
	}
	if summary, _, err := resume(t, dir); err != nil || !bytes.Equal(read(summary, "best.safetensors"), read(whole, "latest.safetensors")) {
		t.Errorf("with no checkpoint: %v, want the state's weights", err)
	}
	must(0, os.RemoveAll(filepath.Join(dir, "state")))
	if _, _, err := resume(t, dir); err == nil || !strings.Contains(err.Error(), "start_from") {
		t.Errorf("with no state: %v", err)
	}
}

func TestRaisedBudgetContinuesAFinishedRun(t *testing.T) {
	first := run(t, "quickstart", tiny...)
	events, third := read(first, "events.out.tfevents.pounce"), read(first, "checkpoints/000003.safetensors")
	if summary, news, err := resume(t, first.Dir); err != nil || summary.Games != 150 || !strings.Contains(news, "budget is spent") {
		t.Errorf("with the same budget: %d games, %v, saying %q", summary.Games, err, news)
	}
	for override, want := range map[string]string{"network.width=8": "cannot change network.width", "budget.games=10": "has played 150"} {
		if _, _, err := resume(t, first.Dir, override); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", override, err, want)
		}
	}
	more, _, err := resume(t, first.Dir, "budget.games=250")
	if err != nil || more.Games != 250 || must(models.Load(filepath.Join(first.Dir, "latest.safetensors"))).Games != 250 {
		t.Fatalf("%d games, %v", more.Games, err)
	}
	if !bytes.HasPrefix(read(more, "events.out.tfevents.pounce"), events) || !bytes.Equal(read(more, "checkpoints/000003.safetensors"), third) {
		t.Error("the first part of the run has changed")
	}
}

func TestDivergedRunGoesOnAtALowerRate(t *testing.T) {
	slow(t)
	for _, algorithm := range []string{"alphazero", "dqn", "ppo"} {
		dir, settings := t.TempDir(), slices.Concat(tiny, []string{"algorithm=" + algorithm, "optimizer.learning_rate=10", "optimizer.shards=4", "search.solve=0", "search.reduced=0", "evaluation.every=16"})
		if _, err := train.Run(t.Context(), must(loadShared("quickstart", settings...)), dir, train.Options{}); err == nil || !strings.Contains(err.Error(), "diverged") {
			t.Fatalf("%s: error %v, want divergence", algorithm, err)
		}
		if summary, _, err := resume(t, dir, "optimizer.learning_rate=0.001"); err != nil || summary.Games != 150 {
			t.Errorf("%s: %d games, %v", algorithm, summary.Games, err)
		}
	}
}

func TestRunInUseIsLocked(t *testing.T) {
	dir := t.TempDir()
	_, err := train.Run(t.Context(), must(loadShared("quickstart", tiny...)), dir, train.Options{
		Inspect: func(float64, *models.Checkpoint) error { _, _, err := resume(t, dir); return err },
	})
	if err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("error %v, want a refusal", err)
	}
}

func TestOldCheckpointsAreThinned(t *testing.T) {
	summary := run(t, "quickstart", slices.Concat(tiny, []string{
		"algorithm=qlearning", "selfplay.generation=1", "budget.games=70", "evaluation.every=1", "evaluation.games=1",
	})...)
	want := []int{8, 12, 16, 20, 24, 28, 32, 36, 40, 42, 44, 46, 48, 50, 52, 54}
	for number := 55; number <= 70; number++ {
		want = append(want, number)
	}
	var got []int
	for _, path := range must(filepath.Glob(filepath.Join(summary.Dir, "checkpoints", "*"))) {
		got = append(got, must(models.Load(path)).Games)
	}
	// The best, and the one that it has just replaced, are spared too.
	spared := slices.DeleteFunc(slices.Clone(got), func(number int) bool { return slices.Contains(want, number) })
	if len(got)-len(spared) != len(want) || len(spared) > 1 || !slices.Contains(got, summary.BestCheckpoint) {
		t.Errorf("kept %v, want %v and the best, %d", got, want, summary.BestCheckpoint)
	}
}

func TestStartFromAnotherRun(t *testing.T) {
	slow(t)
	const game = "game=circlecat:rows=5,cols=5,blocks=6-12"
	first := run(t, "quickstart", game, "network.depth=1", "budget.games=2000")
	beatsRandomInBothSeats(t, run(t, "quickstart", game, "network.depth=1", "budget.games=1", "start_from="+first.Dir))
	for setting, want := range map[string]string{
		"network.depth=2": "network.depth=1", "algorithm=dqn": "algorithm=alphazero", "algorithm=qlearning": "algorithm=alphazero",
		"game=dots": "cannot play dots",
	} {
		config := must(loadShared("quickstart", game, "network.depth=1", "start_from="+first.Dir, setting))
		if _, err := train.Run(t.Context(), config, t.TempDir(), train.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", setting, err, want)
		}
	}
}
