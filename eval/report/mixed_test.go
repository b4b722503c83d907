package report

import (
	"strings"
	"testing"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/models/store"
)

func TestOneChartHoldsRunsOfAGameOrOneStudy(t *testing.T) {
	run, searched := store.Dir(t.TempDir()), study.Study{Dir: t.TempDir(), Leaders: 1, Repeats: 1}
	if err := run.Write(store.ConfigFile, strings.NewReader("game: dots")); err != nil {
		t.Fatal(err)
	}
	if err := searched.Save(); err != nil {
		t.Fatal(err)
	}
	runs, studies, err := ReadAll(t.Context(), searched.Dir, string(run), searched.Dir+"/")
	if err != nil || len(runs) != 1 || len(studies) != 1 {
		t.Fatalf("read %d runs and %d studies: %v", len(runs), len(studies), err)
	}
	scored := Run{Name: "scored", Game: "dara", Results: []eval.Result{{}}}
	for _, test := range []struct {
		runs    []Run
		studies []*study.Study
		want    string
	}{
		{nil, studies, "score by trial"},
		{[]Run{scored}, nil, "scored:"},
		{runs, nil, "no checkpoint has been scored"},
		{runs, studies, "runs or one study"},
		{[]Run{runs[0], scored}, nil, "one curve cannot compare"},
	} {
		chart, err := Chart(test.runs, ByGames, test.studies...)
		got := chart.Title
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
