package train_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
)

func TestAMisleadingRunGetsAWarning(t *testing.T) {
	small := func(settings ...string) configs.Config {
		return table(append([]string{"network.width=4", "network.depth=1"}, settings...)...)
	}
	for want, config := range map[string]configs.Config{
		"":                            table("budget.games=2000", "evaluation.every=2000"),
		"has no opponent but its own": small("algorithm=alphazero", "selfplay.seat=first", "optimizer.batch_size=8"),
		"no training step was taken":  small("algorithm=alphazero", "optimizer.batch_size=4096"),
		"the table does not cover":    table("game=circlecat:rows=5,cols=5,blocks=10"),
	} {
		var news []string
		summary := must(train.Run(t.Context(), config, t.TempDir(), train.Options{Notify: func(line string) { news = append(news, line) }}))
		if len(news) != min(1, len(want)) || !strings.Contains(strings.Join(news, ""), want) {
			t.Errorf("got %q, want %q", news, want)
		}
		if strings.Contains(want, "step") != bytes.Contains(read(summary, store.MetricsFile), []byte(`"value_loss":null`)) {
			t.Errorf("%q: the metrics are %s", want, read(summary, store.MetricsFile))
		}
	}
}

func TestSeedsAreScoredOnCommonStarts(t *testing.T) {
	// An empty table plays the same moves whatever its seed.
	scores := func(settings ...string) []eval.Result {
		config := table(append(settings, "game=circlecat:rows=7,cols=7,blocks=14", "budget.games=1", "evaluation.games=100")...)
		return must(train.Run(t.Context(), config, t.TempDir(), train.Options{})).Results
	}
	if first := scores("seed=2"); !slices.Equal(first, scores("seed=3")) || slices.Equal(first, scores("seed=2", "evaluation.seed=0")) {
		t.Error("evaluation.seed alone should fix the starts")
	}
}

func TestAShortBudgetOfTimeGivesACurve(t *testing.T) {
	slow(t)
	config := table("budget.time=7s", "budget.games=100000000000", "evaluation.every=1000000000", "selfplay.generation=1000")
	summary := must(train.Run(t.Context(), config, t.TempDir(), train.Options{}))
	if names := must(store.Dir(summary.Dir).Checkpoints()); len(names) < 2 {
		t.Errorf("the checkpoints are %v", names)
	}
}

func TestAWrongConfigIsAnError(t *testing.T) {
	config := table()
	config.Evaluation.Every = 0
	if _, err := train.Run(t.Context(), config, t.TempDir(), train.Options{}); err == nil || !strings.Contains(err.Error(), "evaluation.every") {
		t.Errorf("error %v, want the key", err)
	}
}

func TestDQNLearnsToBeatAnOpponentThatWinsTheEasiestStarts(t *testing.T) {
	slow(t)
	summary := run(t, "circlecat-dqn", "game=circlecat:rows=7,cols=7,blocks=10", "selfplay.opponents=greedy", "budget.games=8000", "evaluation.games=200")
	for _, result := range summary.Results {
		if result.Seat != "blocker" || result.Opponent == "greedy" && result.Score < 0.15 {
			t.Errorf("%.2f as %s against %s", result.Score, result.Seat, result.Opponent)
		}
	}
}

func TestTheOpponentOfDQNIsScored(t *testing.T) {
	config := table("algorithm=dqn", "network.width=4", "selfplay.opponents=mcts:sims=2")
	results := must(train.Run(t.Context(), config, t.TempDir(), train.Options{})).Results
	if !slices.ContainsFunc(results, func(r eval.Result) bool { return r.Opponent == "mcts:sims=2" }) {
		t.Errorf("the results are %v", results)
	}
}
