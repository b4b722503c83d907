package report_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/pounce/pounce/eval/report"
	"github.com/pounce/pounce/eval/study"
)

func TestMeansCountOnlyCommonOpponents(t *testing.T) {
	harder := strings.Replace(scored(1, 0.75), `[{`, `[{"opponent":"perfect","seat":"first","score":0},{`, 1)
	runs := read(t, writeRun(t, "a", "game: dots", harder), writeRun(t, "b", "game: dots", scored(1, 0.5)))
	if page := write(t, runs); !strings.Contains(page, "opponents in common</dt><dd>75.0%") || !strings.Contains(page, "checkpoint 1</dt><dd>37.5%") || !strings.Contains(page, "<dd>50.0%") {
		t.Errorf("the cards are wrong:\n%s", page)
	}
	if series := report.Curve(runs, report.ByGames).Series; series[0].Points[0].Y != 0.75 {
		t.Errorf("the curves are %+v", series)
	}
}

func TestWhatIsUnfinishedSaysSo(t *testing.T) {
	for limit, want := range map[string]bool{"30s": false, "5m": true} {
		page := write(t, read(t, writeRun(t, "a", "game: dots\nbudget: {time: "+limit+"}", scored(1, 0.5))))
		if strings.Contains(page, ">stopped<") != want {
			t.Errorf("30 s of %s should be unfinished: %t", limit, want)
		}
	}
	var page bytes.Buffer
	stopped := &study.Study{Settings: map[string]string{"tune.trials": "12"}, Leaders: 1, Repeats: 1, Trials: []study.Trial{{Number: 1}}}
	err := report.Write(t.Context(), &page, nil, report.ByGames, stopped)
	if text := page.String(); err != nil || !strings.Contains(text, "1 of 12 trials have ended") || strings.Contains(text, "training them again") {
		t.Errorf("%v:\n%s", err, text)
	}
}

func TestEveryDifferenceInSettingsIsShown(t *testing.T) {
	for want, other := range map[string]string{
		"<code>dqn.steps</code></th><td><code>–</code></td><td><code>2":         "game: dots\nalgorithm: dqn\ndqn: {steps: 2}",
		"<code>game</code></th><td><code>dots</code></td><td><code>dots:rows=2": "game: dots:rows=2",
	} {
		if page := write(t, read(t, writeRun(t, "a", "game: dots", ""), writeRun(t, "b", other, ""))); !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}
