package tune

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/train/alphazero"
	"github.com/pounce/pounce/train/internal/trial"
)

const twoLambdas = "\ntune: {sampler: grid, rungs: 0, leaders: 1, space: {search.lambda: [0.4, 0.6]}}"

func TestTheVerdictRestsOnSeedsThatChoseNothing(t *testing.T) {
	for _, test := range []struct {
		// later is what the winner scores on the confirming seeds, where the base config scores 0.2.
		later float64
		want  study.Finding
	}{{0.6, study.Better}, {0.2, study.Unclear}, {0.1, study.Worse}} {
		var chose, confirmed []uint64
		plan, dir := studyOf(t, "search.lambda: 0.2"+twoLambdas), t.TempDir()
		summary := must(conduct(t.Context(), plan, dir, Options{}, scoredBy(func(config configs.Config, job trial.Job) float64 {
			// Three trials and two repeats come first.
			if len(chose) < 2*5 {
				chose = append(chose, config.Seed, job.Objective.Seed)
				return lambdaOf(config)
			}
			confirmed = append(confirmed, config.Seed, job.Objective.Seed)
			return map[float64]float64{0.2: 0.2, 0.6: test.later}[lambdaOf(config)]
		})))
		v := summary.Verdict
		if v.Finding != test.want || v.Seeds != 4 || v.Trial != summary.Trials[0].Number || math.Abs(v.Gain.Score-(test.later-0.2)) > 1e-9 {
			t.Errorf("got %+v, want %s", v, test.want)
		}
		if len(confirmed) != 2*8 || slices.ContainsFunc(confirmed, func(seed uint64) bool { return slices.Contains(chose, seed) }) {
			t.Errorf("%v chose the winner, and %v confirmed it", chose, confirmed)
		}

		record := must(study.Read(dir))
		record.Confirm++
		if record.Finished() || record.Verdict() != nil {
			t.Error("a study has a verdict only when all its runs have ended")
		}
		ran := 0
		must(conduct(t.Context(), studyOf(t, "search.lambda: 0.2"+twoLambdas, "tune.confirm=5"), dir, Options{},
			scoredBy(func(configs.Config, trial.Job) float64 { ran++; return 0 })))
		if ran != 2 {
			t.Errorf("one more seed took %d runs", ran)
		}
	}
}

func TestABaseConfigThatWinsNeedsNoConfirming(t *testing.T) {
	dir := t.TempDir()
	summary := must(conduct(t.Context(), studyOf(t, "search.lambda: 0.9"+twoLambdas), dir, Options{}, byLambda))
	if *summary.Verdict != (study.Verdict{Finding: study.Same, Trial: 1}) || !summary.Trials[0].Base || must(configs.Load(summary.Best)).Section().(alphazero.Settings).Lambda != 0.9 {
		t.Errorf("got %+v", summary)
	}
	_, err := conduct(t.Context(), studyOf(t, "search.lambda: 0.8"+twoLambdas), dir, Options{}, byLambda)
	if err == nil || !strings.Contains(err.Error(), "search.lambda is 0.9, not 0.8") {
		t.Errorf("with another base config: got %v", err)
	}
}

func TestSettingsThatNeedTheirSpaceHaveNoBaseTrial(t *testing.T) {
	plan, news := studyOf(t, "network.encoder: none\ntune.space: {network.encoder: [raw], search.lambda: [0, 1]}"), ""
	summary := must(conduct(t.Context(), plan, t.TempDir(), Options{Notify: func(line string) { news += line }}, scoredBy(func(configs.Config, trial.Job) float64 { return 0.5 })))
	if len(summary.Trials) != 2 || summary.Trials[0].Base || summary.Verdict != nil || !strings.Contains(news, "no base config") {
		t.Errorf("got %+v after %q", summary, news)
	}
}

func TestTheBestConfigIsTheBaseIfTheLastCheckFavoursIt(t *testing.T) {
	for later, want := range map[float64]float64{0.1: 0.2, 0.3: 0.6} {
		dir, ran := t.TempDir(), 0
		check := func() {
			summary := must(conduct(t.Context(), studyOf(t, "search.lambda: 0.2"+twoLambdas), dir, Options{}, scoredBy(func(config configs.Config, _ trial.Job) float64 {
				if ran++; ran > 5 && lambdaOf(config) == 0.6 {
					return later
				}
				return lambdaOf(config)
			})))
			// This runner's checkpoint is its config.
			played := must(configs.Parse(must(os.ReadFile(filepath.Join(dir, "best.safetensors")))))
			if got := lambdaOf(must(configs.Load(summary.Best))); got != want || lambdaOf(played) != want || (summary.BestTrial == 1) != (want == 0.2) {
				t.Errorf("best.yaml has %v and the checkpoint %v, of trial %d; want %v", got, lambdaOf(played), summary.BestTrial, want)
			}
		}
		check()
		// An earlier release kept no checkpoint of a confirming run.
		for _, path := range must(filepath.Glob(filepath.Join(dir, "trials", "*-10?.safetensors"))) {
			if err := os.Remove(path); err != nil {
				t.Fatal(err)
			}
		}
		check()
	}
}
