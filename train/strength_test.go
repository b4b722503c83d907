package train_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train"
)

// measure scores an agent, and returns the score with its interval and the size of its sample.
type measure struct {
	name  string
	score func(b *testing.B, agent string) (score study.Score, size int)
}

// target is a score that a preset's best checkpoint must reach with so many simulations.
type target struct {
	measure
	sims  int
	score float64
}

// versus plays in one seat, or half the games in each, with the openings of pounce eval.
func versus(opponent, seat string, games int) measure {
	return measure{strings.TrimSpace(seat + " v " + opponent), func(b *testing.B, name string) (study.Score, int) {
		agent := must(agents.New(name, nil))
		options := eval.Options{Games: games / 2, Seed: unseenSeed, Openings: eval.DefaultOpenings(agent.Game)}
		if seat != "" {
			options.Games, options.Seats = games, []env.Seat{must(agent.Game.ParseSeat(seat))}
		}
		if opponent == "perfect" {
			options.Openings = 0
		}
		var seats []study.Score
		for _, result := range must(eval.Against(b.Context(), agent, []*agents.Agent{must(agents.New(opponent, agent.Game))}, options)) {
			seats = append(seats, study.Score{Score: result.Score, Low: result.Low, High: result.High})
		}
		return study.Mean(seats), games
	}}
}

// resultKept samples games that are random in both seats.
var resultKept = measure{"result kept in decisive positions", func(b *testing.B, agent string) (study.Score, int) {
	var seats []study.Score
	decisive := 0
	for _, seat := range []string{"first", "second"} {
		lost := audit(b, agent, seat, 500, 1).RandomLines
		seats, decisive = append(seats, study.Score{Score: 1 - lost.Share, Low: 1 - lost.High, High: 1 - lost.Low}), decisive+lost.Decisive
	}
	return study.Mean(seats), decisive
}}

var everyLine = measure{"cats win every line", func(b *testing.B, agent string) (score study.Score, _ int) {
	verdict := audit(b, agent, "cats", 1, allPositions).Verdict
	if verdict.Conclusion == eval.Unbeaten {
		score = study.Score{Score: 1, Low: 1, High: 1}
	}
	return score, verdict.Positions
}}

func both(m measure, plain float64, sims int, searched float64) []target {
	return []target{{m, 0, plain}, {m, sims, searched}}
}

var circlecatTargets = [][]target{
	both(versus("greedy", "blocker", 1000), 0.92, 64, 0.98),
	both(versus("twodistance", "blocker", 1000), 0.88, 64, 0.97),
	both(versus("circle", "cat", 1000), 0.95, 64, 0.96),
}

var strengths = []struct {
	preset  string
	seed    int
	targets [][]target
}{
	{"quickstart", 1, [][]target{{{versus("greedy", "blocker", 400), 64, 0.72}, {versus("circle", "cat", 400), 64, 0.86}}}},
	{"circlecat", 1, circlecatTargets},
	{"circlecat", 2, circlecatTargets},
	{"circlecat", 3, circlecatTargets},
	{"dara", 1, [][]target{
		{{versus("alphabeta:depth=4", "", 400), 0, 0.85}, {versus("random", "", 4000), 0, 0.998}},
		both(versus("alphabeta:depth=6", "", 400), 0.93, 200, 0.98),
		both(versus("mcts:sims=1000", "", 200), 0.92, 200, 0.98),
	}},
	{"dots", 1, [][]target{both(resultKept, 0.985, 200, 0.998), both(versus("perfect", "second", 1000), 1, 200, 1)}},
	{"dots-5x5", 1, [][]target{both(versus("smartguess", "", 1000), 0.90, 200, 0.99)}},
	{"catsmouse", 1, [][]target{both(everyLine, 1, 200, 1)}},
	{"circlecat-dqn", 1, [][]target{{{versus("greedy", "blocker", 1000), 0, 0.60}, {versus("circle", "cat", 1000), 0, 0.85}}}},
	{"dara-dqn", 1, [][]target{{{versus("alphabeta:depth=2", "", 1000), 0, 0.85}}}},
	{preset: "circlecat-q", seed: 1}, {preset: "dara-q", seed: 1}, {preset: "dots-q", seed: 1}, {preset: "catsmouse-q", seed: 1},
}

// BenchmarkStrength trains each preset in full on two cores, into runs/bench, and scores it on
// unseen games.
func BenchmarkStrength(b *testing.B) {
	for _, strength := range strengths {
		name := fmt.Sprintf("%s-seed%d", strength.preset, strength.seed)
		b.Run(name, func(b *testing.B) {
			config := must(configs.Load(strength.preset, "workers=2", fmt.Sprint("seed=", strength.seed)))
			dir, limit := filepath.Join("..", "runs", "bench", name), 10*time.Minute
			if strength.preset == "quickstart" || config.Algorithm == configs.QLearning {
				limit = time.Minute
			}
			must(0, os.RemoveAll(dir))
			summary, megabytes := watchMemory(b, config, dir)
			fmt.Printf("\n%s: %.0f s, %.1f%% of them scoring, %d MB\n", name, summary.Seconds, 100*summary.ScoringSeconds/summary.Seconds, megabytes)
			if summary.Seconds > limit.Seconds() || summary.ScoringSeconds > summary.Seconds/10 || megabytes > 500 {
				b.Errorf("want at most %v, a tenth of it scoring, and 500 MB", limit)
			}
			if shipped, _ := filepath.Glob(filepath.Join("..", "agents", "pretrained", "*", strength.preset+".safetensors")); shipped != nil && strength.seed == 1 {
				same := slices.Equal(must(models.Load(shipped[0])).Network.Parameters, must(models.Load(summary.Best)).Network.Parameters)
				fmt.Printf("%s: the same weights as pretrained: %v\n", name, same)
			}
			for _, targets := range strength.targets {
				for _, target := range targets {
					target.check(b, name, dir)
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// watchMemory trains, and returns the most that the process held from the system meanwhile.
func watchMemory(b *testing.B, config configs.Config, dir string) (summary train.Summary, megabytes uint64) {
	debug.FreeOSMemory()
	summary = must(train.Run(b.Context(), config, dir, train.Options{Progress: func(train.Progress) {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		megabytes = max(megabytes, (stats.Sys-stats.HeapReleased)>>20)
	}}))
	return summary, megabytes
}

func (t target) check(b *testing.B, name, dir string) {
	got, size := t.measure.score(b, fmt.Sprintf("%s:sims=%d", dir, t.sims))
	line := fmt.Sprintf("%s, sims=%d, %s: %.2f%% (%.1f to %.1f) of %d, target %.1f%%",
		name, t.sims, t.name, 100*got.Score, 100*got.Low, 100*got.High, size, 100*t.score)
	if fmt.Println(line); got.Score < t.score {
		b.Error("missed:", line)
	}
}
