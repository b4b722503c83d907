package train_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/train"
)

var (
	presetFlag = flag.String("preset", "", "the preset that BenchmarkStrength measures")
	seedFlag   = flag.Int("seed", 1, "the seed that it trains with")
	agentFlag  = flag.String("agent", "", "pretrained, or the absolute path of a run, to score with no training")
)

// row is a measure, taken with so many simulations.
type row struct {
	measure
	sims int
}

func both(m measure, sims int) []row { return []row{{m, 0}, {m, sims}} }

var (
	bothRoles       = []row{{versus("greedy", "blocker", 1000), 0}, {versus("circle", "cat", 1000), 0}}
	blockerVPerfect = winnable("circlecat", "blocker", 300)
	vEndgame        = versus("endgame:lines=38", "", 300)
)

// published lists what docs/benchmarks.md gives for each preset. For a table that is only time and memory.
var published = map[string][]row{
	"quickstart": slices.Concat(both(versus("greedy", "blocker", 400), 64), both(versus("circle", "cat", 400), 64)),
	"circlecat":  append([]row{{blockerVPerfect, 0}}, bothRoles...),
	"circlecat-long": slices.Concat(
		both(blockerVPerfect, 64),
		[]row{{beaten(100, 15_000), 0}, {beaten(100, 400), 64}},
		both(winnable("circlecat:blocks=4", "cat", 300), 64),
		both(versus("greedy", "blocker", 1000), 64), both(versus("twodistance", "blocker", 1000), 64), both(versus("circle", "cat", 1000), 64),
	),
	"dara": slices.Concat(
		both(versus("mcts:sims=1000", "", 200), 200),
		[]row{{versus("alphabeta:depth=6", "", 400), 0}, {versus("alphabeta:depth=6", "", 200), 200}},
		[]row{{versus("alphabeta:depth=4", "", 400), 0}, {versus("random", "", 4000), 0}},
	),
	"dara-alphazero": both(versus("mcts:sims=1000", "", 200), 200),
	"dots":           slices.Concat(both(resultKept, 200), both(versus("perfect", "second", 1000), 200)),
	"dots-5x5":       {{vEndgame, 0}, {versus("smartguess", "", 1000), 0}},
	"dots-5x5-long":  slices.Concat(both(vEndgame, 200), []row{{versus("smartguess", "", 1000), 0}, {versus("smartguess", "", 300), 200}}),
	"catsmouse":      both(everyLine, 200),
	"circlecat-dqn":  bothRoles,
	"circlecat-ppo":  bothRoles,
	"dara-dqn":       {{versus("alphabeta:depth=2", "", 1000), 0}},
	"circlecat-q":    nil,
	"dara-q":         nil,
	"dots-q":         nil,
	"catsmouse-q":    nil,
}

// BenchmarkStrength is make strength: it trains one preset in full, and scores it on unseen games.
func BenchmarkStrength(b *testing.B) {
	preset, agent := *presetFlag, *agentFlag
	rows, known := published[preset]
	if !known {
		b.Fatalf("the preset is %q: it must be one of %v", preset, slices.Sorted(maps.Keys(published)))
	}
	switch {
	case agent == "":
		agent = trainPreset(b, preset, *seedFlag)
	case rows == nil:
		b.Fatalf("%s has no published score", preset)
	case agent == "pretrained":
		shipped := must(filepath.Glob("../agents/pretrained/*/" + preset + ".safetensors"))
		if shipped == nil {
			b.Fatalf("%s has no built-in policy", preset)
		}
		agent = shipped[0]
	}
	for _, r := range rows {
		r.report(b, fmt.Sprint("sims=", r.sims), fmt.Sprintf("%s:sims=%d", agent, r.sims))
	}
	b.ReportMetric(0, "ns/op")
}

// trainPreset trains on two cores, in a new directory of runs/strength.
func trainPreset(b *testing.B, preset string, seed int) (dir string) {
	const parent = "../runs/strength"
	must(0, os.MkdirAll(parent, 0o777))
	dir = must(filepath.Abs(must(os.MkdirTemp(parent, fmt.Sprintf("%s-seed%d-", preset, seed))))) //nolint:usetesting // The run is kept for the user.
	fmt.Println("Training in", dir)
	var held uint64
	config := must(configs.Load(preset, "workers=2", fmt.Sprint("seed=", seed)))
	summary := must(train.Run(b.Context(), config, dir, train.Options{Progress: func(train.Progress) {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		held = max(held, stats.Sys-stats.HeapReleased)
	}}))
	fmt.Printf("%.0f s, %.1f%% of them scoring, %d MB\n", summary.Seconds, 100*summary.ScoringSeconds/summary.Seconds, held>>20)
	return dir
}

// BenchmarkExpert scores the strongest player against the strongest opponents.
func BenchmarkExpert(b *testing.B) {
	for _, m := range []measure{
		winnable("circlecat", "blocker", 50), winnable("circlecat:blocks=4", "cat", 30), versusOn("dots:rows=5,cols=5", "endgame:lines=38", "", 40),
	} {
		m.report(b, "expert", "expert")
	}
}
