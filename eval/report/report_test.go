package report_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/eval/report"
	"github.com/pounce/pounce/eval/report/svg"
)

func writeRun(t *testing.T, name, config, metrics string) (dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), name)
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for file, text := range map[string]string{"config.yaml": config, "metrics.jsonl": metrics} {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func scored(checkpoint int, score float64) string {
	return fmt.Sprintf(`{"games":%d,"seconds":%d,"value_loss":0.5,"checkpoint":%d,"scores":[{"opponent":"random","seat":"first","score":%g,"low":0.1,"high":0.95}]}`+"\n",
		100*checkpoint, 30*checkpoint, checkpoint, score)
}

func read(t *testing.T, dirs ...string) []report.Run {
	t.Helper()
	runs, err := report.Read(t.Context(), dirs...)
	if err != nil {
		t.Fatal(err)
	}
	return runs
}

func write(t *testing.T, runs []report.Run) string {
	t.Helper()
	var page bytes.Buffer
	if err := report.Write(t.Context(), &page, runs, report.ByGames); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestCurveFollowsTheMetrics(t *testing.T) {
	runs := read(t, writeRun(t, "a", "game: dots", scored(1, 0.25)+scored(2, 0.75)+scored(3, 0.5)+`{"games":4`))
	if run := runs[0]; run.BestCheckpoint != 2 || run.Games != 300 || run.Seconds != 90 {
		t.Errorf("got %+v", run)
	}
	for along, step := range map[report.Timeline]float64{report.ByGames: 100, report.ByMinutes: 0.5} {
		var want []svg.Point
		for i, score := range []float64{0.25, 0.75, 0.5} {
			want = append(want, svg.Point{X: step * float64(i+1), Y: score, Low: 0.1, High: 0.95})
		}
		if series := report.Curve(runs, along).Series; len(series) != 1 || series[0].Name != "first against random" || !slices.Equal(series[0].Points, want) {
			t.Errorf("along %s: got %+v, want %+v", along, series, want)
		}
	}
}

func TestRunsWithOneBaseNameAreToldApart(t *testing.T) {
	dirs := []string{writeRun(t, "run", "game: dots", ""), writeRun(t, "run", "game: dots", ""), writeRun(t, "rerun", "game: dots", "")}
	var names []string
	for _, run := range read(t, append(dirs, dirs[0]+"/.")...) {
		names = append(names, run.Name)
	}
	if want := []string{"001/run", "002/run", "rerun"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestAVeryLongRunMakesASmallPage(t *testing.T) {
	var metrics strings.Builder
	for checkpoint := range 20_000 {
		metrics.WriteString(scored(checkpoint+1, 0.5))
	}
	if size := len(write(t, read(t, writeRun(t, "long", "game: dots", metrics.String())))); size > 50_000 {
		t.Errorf("the page has %d bytes", size)
	}
}

func TestABudgetOfWorkSaysWhetherARunIsFinished(t *testing.T) {
	const config = "game: dots\nalgorithm: td\nbudget: {games: 100, work: 40s}\n"
	stopped := read(t, writeRun(t, "stopped", config, `{"games":500,"work":10}`+"\n"))
	if page := write(t, stopped); stopped[0].Finished || !strings.Contains(page, "of work</dt><dd>25.0%") || strings.Contains(page, "of 100 games") {
		t.Errorf("a quarter of the work: finished is %v, or the page does not say how much is spent", stopped[0].Finished)
	}
	if ended := read(t, writeRun(t, "ended", config, `{"games":50,"work":40}`+"\n")); !ended[0].Finished {
		t.Error("a run that has spent its work is not finished")
	}
}
