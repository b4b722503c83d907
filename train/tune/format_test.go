package tune

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/configs"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/eval/study"
)

func TestStoredStudyGoesOn(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/format1")))
	before := must(study.Read(dir))
	third := study.Trial{
		Number: 3, Settings: study.Values{"selfplay.epsilon": "0.25"}, Seed: 7149153312612769,
		Outcome: study.Outcome{
			Status: study.Stopped, Score: study.Score{Score: 0.475, Low: 0.3720459672953619, High: 0.5946134126450588},
			Rungs: []float64{0.475}, Games: 25,
		},
	}
	if len(before.Trials) != 3 || !reflect.DeepEqual(before.Trials[2], third) {
		t.Fatalf("the trials are %+v, want three that end with %+v", before.Trials, third)
	}

	var ran []string
	summary := must(Run(t.Context(), must(configs.LoadStudy("testdata/format1.yaml")), dir, Options{Progress: func(p Progress) {
		if p.Ended != nil {
			ran = append(ran, fmt.Sprint(p.Ended.Number, " ", p.Ended.Settings["selfplay.epsilon"], " ", p.Ended.Status))
		}
	}}))
	// The release goes on like this. The last is the leader's repeat.
	if want := []string{"4 0.49 stopped", "5 0.12 stopped", "6 0.364 finished", "2 0.288 finished"}; !slices.Equal(ran, want) {
		t.Errorf("ran %q, want %q", ran, want)
	}

	after := must(study.Read(dir))
	if summary.Verdict != nil || !after.Finished() || !strings.Contains(string(must(os.ReadFile(filepath.Join(dir, "study.json")))), `"format_version": 1`) {
		t.Errorf("want a finished study of the first format, with no verdict; got %+v", after)
	}
	for _, was := range before.Trials {
		if is, _ := after.Find(was.Number, 0); !reflect.DeepEqual(is, was) {
			t.Errorf("trial %+v has become %+v", was, is)
		}
	}
	for key, was := range before.Settings {
		if is, kept := after.Settings[key]; is != was && (kept || (configs.Config{Algorithm: configs.QLearning}).Reads(key)) {
			t.Errorf("%s was %q, and is %q", key, was, is)
		}
	}
	if best := must(configs.Load(summary.Best)); best.SelfPlay.Epsilon != 0.288 || best.Budget.Games != 100 {
		t.Errorf("best.yaml is %+v, want the settings of trial 2", best)
	}
}

func TestStoredStudyWithABaseTrialGoesOn(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/format2")))
	var ran []string
	summary := must(Run(t.Context(), must(configs.LoadStudy("testdata/format2.yaml")), dir, Options{Progress: func(p Progress) {
		if p.Ended != nil {
			ran = append(ran, fmt.Sprint(p.Ended.Number, " ", p.Ended.Settings["selfplay.epsilon"], " ", p.Ended.Confirming()))
		}
	}}))
	v := summary.Verdict
	if got := fmt.Sprintf("%q %s %.4f %.4f", ran, v.Finding, v.Winner.Score, v.Base.Score); got != `["1 1 2"] unclear 0.6125 0.6025` || !summary.Exhausted {
		t.Errorf("got %s", got)
	}
}

func TestStoredStudyRanOnTheDefaultOfANewerKey(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/format1")))
	record := must(study.Read(dir))
	delete(record.Settings, "table.step_size")
	must(0, record.Save())
	_, err := Run(t.Context(), must(configs.LoadStudy("testdata/format1.yaml", "table.step_size=0.5")), dir, Options{})
	if err == nil || !strings.Contains(err.Error(), "table.step_size is unset, not 0.5") {
		t.Errorf("got %v, want a refusal of the changed key", err)
	}
	must(Run(t.Context(), must(configs.LoadStudy("testdata/format1.yaml")), dir, Options{}))
}

func TestAStudyKeepsTheDefaultsThatItRanWith(t *testing.T) {
	dir, plan := t.TempDir(), lambdaStudy("tune.trials=2")
	must(conduct(t.Context(), must(plan.WithDefaults(map[string]string{"replay.reuse": "5"})), dir, Options{}, byLambda))
	summary := must(conduct(t.Context(), lambdaStudy("tune.trials=3"), dir, Options{}, byLambda))
	if best := must(configs.Load(summary.Best)); len(summary.Trials) != 3 || best.Replay.Reuse != 5 {
		t.Errorf("%d trials, and the best has %+v", len(summary.Trials), best.Replay)
	}
}

func TestAStudyOfARetiredKeySaysWhyItCannotGoOn(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/format1")))
	record := must(study.Read(dir))
	record.Space[0].Key = "search.drills"
	must(0, record.Save())
	if _, err := Run(t.Context(), must(configs.LoadStudy("testdata/format1.yaml")), dir, Options{}); err == nil || !strings.Contains(err.Error(), "no longer a key") {
		t.Errorf("got %v", err)
	}
}

func TestStoredStudyGoesOnWithAKeyThatHadNoEffect(t *testing.T) {
	plan, dir := must(configs.LoadStudy("testdata/format1.yaml", "dqn.steps=2", "network.width=8")), t.TempDir()
	if _, err := Run(t.Context(), plan, dir, Options{}); err == nil || !strings.Contains(err.Error(), "dqn.steps has no effect") {
		t.Fatalf("as a new study: got %v", err)
	}
	must(0, os.CopyFS(dir, os.DirFS("testdata/format1")))
	header := filepath.Join(dir, "study.json")
	must(0, os.WriteFile(header, []byte(strings.NewReplacer(`"dqn.steps": "3"`, `"dqn.steps": "2"`, `"network.width": "32"`, `"network.width": "8"`).Replace(string(must(os.ReadFile(header))))), 0o600))
	if best := must(configs.Load(must(Run(t.Context(), plan, dir, Options{})).Best)); best.SelfPlay.Epsilon != 0.288 {
		t.Errorf("best.yaml is %+v, want the settings of trial 2", best)
	}
}
