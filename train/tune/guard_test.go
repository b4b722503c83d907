package tune

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train/internal/trial"
)

// A folder in a file's place makes its write fail, as a full disk would.
func TestAStudyGoesOnAfterAnyWriteFails(t *testing.T) {
	plan := must(configs.LoadStudy("circlecat-q", "workers=1", "budget.games=20", "tune.trials=2", "tune.games=2", "tune.against=random",
		"tune.leaders=1", "tune.repeats=1", "tune.confirm=0", "tune.space.selfplay.epsilon=0.1,0.5"))
	want := must(Run(t.Context(), plan, t.TempDir(), Options{}))
	names := append(must(fs.Glob(os.DirFS(want.Dir), "trials/*")), store.BestFile, store.BestConfigFile)
	if len(names) < 6 {
		t.Errorf("a study wrote only %v", names)
	}
	for _, name := range names {
		dir := t.TempDir()
		path := filepath.Join(dir, name)
		_, err := Run(t.Context(), plan, dir, Options{Progress: func(Progress) { must(0, os.MkdirAll(filepath.Join(path, "in the way"), 0o755)) }})
		if _, unsaved := errors.AsType[store.Error](err); !unsaved {
			t.Fatalf("%s: %v, want a failed write", name, err)
		}
		must(0, os.RemoveAll(path))
		if got := must(Run(t.Context(), plan, dir, Options{})).Trials; !reflect.DeepEqual(got, want.Trials) {
			t.Fatalf("%s: got %+v, want %+v", name, got, want.Trials)
		}
	}
}

func TestATrialThatCannotBeSavedIsNoResult(t *testing.T) {
	text := must(lambdaStudy().Base.YAML())
	if result, err := trial.Run(t.Context(), trial.Job{Config: string(text)}, filepath.Join(t.TempDir(), "gone")); err == nil {
		t.Errorf("got %+v", result)
	}
}

func TestAFreshScoreHasAnIntervalOverSeeds(t *testing.T) {
	scores, dir := []float64{0.5, 0.494, 0.405, 0.542}, t.TempDir()
	summary := must(conduct(t.Context(), lambdaStudy("tune.trials=1", "tune.repeats=3"), dir, Options{}, scoredBy(func(configs.Config, trial.Job) float64 {
		score := scores[0]
		scores = scores[1:]
		return score
	})))
	// The deviation is 6.95 points, and Student's t for two degrees of freedom is 4.303.
	if fresh := summary.Trials[0].Fresh; fmt.Sprintf("%.3f %.3f %.3f", fresh.Score, fresh.Low, fresh.High) != "0.480 0.308 0.653" {
		t.Errorf("got %+v", fresh)
	}
	record := must(study.Read(dir))
	finished := record.Finished()
	record.Settings["tune.trials"] = "2"
	if !finished || record.Finished() {
		t.Error("a study is finished when all its trials have ended")
	}
}

func TestAStudysOpponentsAreNamedOnceAndChecked(t *testing.T) {
	if got := must(open(lambdaStudy("tune.against=Greedy,greedy"))).Tune.Against; !slices.Equal(got, []string{"greedy"}) {
		t.Errorf("got %q", got)
	}
	if _, err := open(lambdaStudy("tune.against=gredy")); err == nil || !strings.Contains(err.Error(), `did you mean "greedy"?`) {
		t.Errorf("got %v", err)
	}
}
