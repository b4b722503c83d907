package train_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
)

// table is a run of a few milliseconds, with two checkpoints.
func table(settings ...string) configs.Config {
	return must(loadShared("dots-q", append([]string{
		"game=dots:rows=1,cols=2", "budget.games=40", "selfplay.generation=10", "evaluation.every=20", "evaluation.games=2",
	}, settings...)...))
}

// stopAt runs until so many games have been played, and is then interrupted.
func stopAt(t *testing.T, config configs.Config, dir string, games int) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := train.Run(ctx, config, dir, train.Options{Inspect: func(_ float64, model *models.Checkpoint) error {
		if model.Games >= games {
			cancel()
		}
		return nil
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

// filesOf names the files of a run.
func filesOf(dir string) (names []string) {
	for _, pattern := range []string{"[a-z]*.*", "*/*"} {
		names = append(names, must(fs.Glob(os.DirFS(dir), pattern))...)
	}
	return names
}

// A folder in a file's place makes its next write fail, as a full disk would.
func TestARunGoesOnAfterAnyWriteFails(t *testing.T) {
	want, failures := must(train.Run(t.Context(), table(), t.TempDir(), train.Options{})), 0
	for _, name := range append(filesOf(want.Dir), store.StateFile(0)) {
		for from := 0; from < want.Games; from += 10 {
			dir := t.TempDir()
			path, aside := filepath.Join(dir, name), filepath.Join(t.TempDir(), "aside")
			block := func(games int) error {
				if games != from {
					return nil
				}
				_ = os.Rename(path, aside)
				return os.MkdirAll(filepath.Join(path, "in the way"), 0o755)
			}
			must(0, block(0))
			_, err := train.Run(t.Context(), table(), dir, train.Options{Inspect: func(_ float64, model *models.Checkpoint) error { return block(model.Games) }})
			if err == nil {
				continue
			}
			failures++
			must(0, os.RemoveAll(path))
			_ = os.Rename(aside, path)
			var got train.Summary
			if store.Dir(dir).IsRun() {
				got, _, err = resume(t, dir)
			} else {
				got, err = train.Run(t.Context(), table(), dir, train.Options{})
			}
			sameRun(t, must(got, err), want)
		}
	}
	if failures < 15 {
		t.Errorf("only %d writes failed", failures)
	}
}

func TestARunStopsIfAnotherTakesItsPath(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "run")
	var second train.Summary
	_, err := train.Run(t.Context(), table(), dir, train.Options{Inspect: func(float64, *models.Checkpoint) error {
		if err := os.RemoveAll(dir); err != nil {
			t.Skip("this system does not let a directory in use be deleted")
		}
		second = must(train.Run(t.Context(), table("seed=2"), dir, train.Options{}))
		return nil
	}})
	if err == nil || !strings.Contains(err.Error(), "replaced while in use") {
		t.Errorf("error %v, want a stop", err)
	}
	sameRun(t, second, must(train.Run(t.Context(), table("seed=2"), t.TempDir(), train.Options{})))
}

func TestResumingTakesNothingFromItsSurroundings(t *testing.T) {
	t.Chdir(t.TempDir())
	const other = "an\u00a0opponent"
	must(train.Run(t.Context(), table(), other, train.Options{}))
	t.Setenv("POUNCE_BUDGET_GAMES", "30")
	config, dir := table("evaluation.against=./"+other, "selfplay.opponents=./"+other, "start_from="+other), t.TempDir()
	stopAt(t, config, dir, 10)
	want := must(train.Run(t.Context(), config, t.TempDir(), train.Options{}))
	if again := must(configs.Load(filepath.Join(dir, store.ConfigFile), "budget.games=40")); len(again.Differences(config)) > 0 {
		t.Errorf("config.yaml changes %v", again.Differences(config))
	}

	t.Chdir(t.TempDir())
	must(0, os.WriteFile(filepath.Join(dir, "config.yaml576296950"), nil, 0o600))
	got, _, err := resume(t, dir)
	if err != nil || got.Games != 40 || store.Dir(dir).Holds("config.yaml576296950") {
		t.Fatalf("%d games, %v", got.Games, err)
	}
	sameRun(t, got, want)
}

func TestResumingOnlyAppendsToTheEvents(t *testing.T) {
	dir := store.Dir(t.TempDir())
	first := must(train.Run(t.Context(), table(), string(dir), train.Options{}))
	events, file := read(first, store.EventsFile), must(os.Stat(dir.Path(store.EventsFile)))
	// The run goes back to its older state, as after a kill.
	must(0, dir.Remove(dir.States()[0]))
	_, _, err := resume(t, string(dir))
	if err != nil || !os.SameFile(file, must(os.Stat(dir.Path(store.EventsFile)))) || !bytes.HasPrefix(read(first, store.EventsFile), events) {
		t.Errorf("the file that TensorBoard follows was replaced (%v)", err)
	}
}

// Each of these generations would take hours.
var endless = map[string][]string{
	"qlearning": {"game=dots:rows=12,cols=12", "selfplay.opponents=mcts:sims=100000"},
	"dqn":       {"game=dots:rows=12,cols=12", "selfplay.opponents=mcts:sims=100000"},
	"alphazero": {"game=circlecat:rows=26,cols=26", "search.simulations=10000"},
}

func TestTimeAndInterruptsCutAGenerationShort(t *testing.T) {
	slow(t)
	for algorithm, settings := range endless {
		config, dir := must(loadShared("quickstart", slices.Concat(settings, []string{"algorithm=" + algorithm, "budget.time=1ms", "workers=1"})...)), t.TempDir()
		var news string
		summary, err := train.Run(t.Context(), config, dir, train.Options{Notify: func(line string) { news += line }})
		if err != nil || summary.Games != 0 || !strings.Contains(news, "the time ran out") {
			t.Errorf("%s: %d games, %v, saying %q", algorithm, summary.Games, err, news)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		_, err = train.Resume(ctx, dir, train.Changes{Overrides: []string{"budget.time=1h"}}, train.Options{})
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: error %v, want the context's", algorithm, err)
		}
	}
}
