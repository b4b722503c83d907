package report_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pounce/pounce/eval/report"
	"github.com/pounce/pounce/models/store"
)

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// wantInBoth looks in the saved page and in the live view.
func wantInBoth(t *testing.T, dirs []string, wants ...string) {
	t.Helper()
	var live strings.Builder
	places, err := report.Locate(dirs...)
	if err == nil {
		err = report.NewLive(t.Context()).Write(&live, places)
	}
	if err != nil {
		t.Fatal(err)
	}
	for name, page := range map[string]string{"report": write(t, read(t, dirs...)), "live view": live.String()} {
		for _, want := range wants {
			if !strings.Contains(page, want) {
				t.Errorf("the %s lacks %q", name, want)
			}
		}
	}
}

func rated(elo string, low int, high string) string {
	return strings.Replace(scored(1, 0.5), "{", fmt.Sprintf(`{"rating":{"elo":%s,"low":%d,"high":%s},`, elo, low, high), 1)
}

func TestStatus(t *testing.T) {
	dir := writeRun(t, "a", "game: dots\nbudget: {games: 100}", scored(1, 0.5))
	want := func(when string, status report.Status) {
		t.Helper()
		if got := read(t, dir)[0].Status; got != status {
			t.Errorf("%s it is %s, want %s", when, got, status)
		}
	}
	want("with its budget spent and no findings", report.Done)
	if store.Dir(dir).Holds(".lock") {
		t.Error("reading wrote to the run")
	}
	put(t, dir, store.FindingsFile, `{"done": false}`)
	claim, err := store.Dir(dir).Lock()
	if err != nil {
		t.Fatal(err)
	}
	want("in use", report.Running)
	claim.Release()
	want("killed in its last rating", report.Stopped)
	put(t, dir, store.FindingsFile, `{"done": true}`)
	want("at its end", report.Done)
	put(t, dir, store.FindingsFile, `{`)
	wantInBoth(t, []string{dir}, ">done<", "cannot be read")
}

func TestStoredRunsOfOldFormatsAreShown(t *testing.T) {
	// One has played 64 of its 128 games, and the other all its 80.
	for format, status := range map[string]string{"format1": ">stopped<", "format2": ">done<"} {
		dir := filepath.Join("../../train/testdata", format, "qlearning")
		wantInBoth(t, []string{dir}, status, "mean score at checkpoint", "games a second")
		if page := write(t, read(t, dir)); strings.Contains(page, "Elo") {
			t.Errorf("%s has a rating", dir)
		}
	}
}

func TestARunShowsWhatItFound(t *testing.T) {
	duel := strings.Replace(scored(2, 0.75), "{", `{"rating":{"low":900},"duel":[{"seat":"first","score":0.6,"low":0.5,"high":0.7}],`, 1)
	dir := writeRun(t, "a", "game: dots", rated("200", 100, "300")+duel)
	wantInBoth(t, []string{dir}, "at least 900 Elo", "200 at 30 (100 to 300)", "900 at 60<", "seconds of training", "60.0% at 200 (50.0% to 70.0%)")
	put(t, dir, store.FindingsFile, `{"done":true,"choice":"It chose td.","rating":{"elo":850,"low":800,"high":910,"verdict":"beats random"},
		"warnings":["<b>odd"],"advice":[{"finding":"Still rising.","command":"pounce train more"}]}`)
	wantInBoth(t, []string{dir}, "850 Elo", "800 to 910: beats random", "It chose td.", "&lt;b&gt;odd", "Still rising. <code>pounce train more")
}

func TestAnExperimentCountsTheSeedsInItsMean(t *testing.T) {
	parent := t.TempDir()
	for i, metrics := range []string{rated("100", 90, "110"), rated("120", 110, "130"), ""} {
		seed := string(store.Dir(filepath.Join(parent, "arm")).Seed(uint64(i + 1)))
		put(t, seed, store.ConfigFile, "game: dots")
		put(t, seed, store.MetricsFile, metrics)
		put(t, seed, store.FindingsFile, fmt.Sprintf(`{"warnings":["of all", "of %d"]}`, i+1))
	}
	// With one degree of freedom t is 12.706.
	wantInBoth(t, []string{parent}, `data-run="arm"`, "mean of 2 of 3 seeds", "110 Elo", "-17 to 237", "</b> of all", "</b> seed-2: of 2")

	put(t, filepath.Join(parent, "other", "seed-1"), store.ConfigFile, "game: dots")
	wantInBoth(t, []string{parent}, "There is none yet: arm is stopped")
}

func TestSeedsThatAgreeKeepTheLuckOfTheirGames(t *testing.T) {
	dir := store.Dir(t.TempDir())
	for seed := range uint64(4) {
		put(t, string(dir.Seed(seed)), store.ConfigFile, "game: dots")
		put(t, string(dir.Seed(seed)), store.MetricsFile, rated("300", 100, "500"))
	}
	wantInBoth(t, []string{string(dir)}, "interval 200 to 400", "300 at 30 (200 to 400)")
}

func TestAnExperimentWithSeedsToComeIsNotDone(t *testing.T) {
	dir := store.Dir(t.TempDir())
	put(t, string(dir.Seed(1)), store.ConfigFile, "game: dots\nbudget: {games: 100}")
	put(t, string(dir.Seed(1)), store.MetricsFile, scored(1, 0.5))
	if err := dir.SetWaitingSeeds([]uint64{2, 3}); err != nil {
		t.Fatal(err)
	}
	wantInBoth(t, []string{string(dir)}, ">stopped<", "mean of 1 of 3 seeds")
}
