package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/train"
)

// score trains a run of runs/bench unless it is there, and plays it against plain MCTS.
func score(b *testing.B, name string, sims, games int, settings ...string) float64 {
	dir := filepath.Join("..", "..", "runs", "bench", name)
	if _, err := os.Stat(dir); err != nil {
		must(0, os.RemoveAll(dir+".draft"))
		must(train.Run(b.Context(), must(configs.Load("connectfour.yaml", settings...)), dir+".draft", train.Options{}))
		must(0, os.Rename(dir+".draft", dir))
	}
	agent := must(agents.New(fmt.Sprintf("%s:sims=%d", dir, sims), nil))
	options := eval.Options{Games: games / 2, Seed: 20_000_003, Openings: eval.DefaultOpenings(agent.Game)}
	var seats []study.Score
	for _, result := range must(eval.Against(b.Context(), agent, []*agents.Agent{must(agents.New("mcts:sims=1000", agent.Game))}, options)) {
		seats = append(seats, study.Score{Score: result.Score, Low: result.Low, High: result.High})
	}
	got := study.Mean(seats)
	fmt.Printf("%s, sims=%d, v mcts:sims=1000: %.1f%% (%.1f to %.1f) of %d\n", name, sims, 100*got.Score, 100*got.Low, 100*got.High, games)
	return got.Score
}

func BenchmarkStrength(b *testing.B) {
	if plain, searched := score(b, "connectfour", 0, 2000), score(b, "connectfour", 64, 1000); plain < 0.80 || searched < 0.92 {
		b.Error("missed: want 80%, and 92% with search")
	}
}

// BenchmarkAblations switches off, in short runs of equal time, what serves a game that tells the trainer nothing.
func BenchmarkAblations(b *testing.B) {
	for _, change := range []string{"seed=1", "network.parity=false", "network.pooling=false", "replay.share=0"} {
		name := "connectfour-" + strings.ReplaceAll(change, "=", "-")
		b.Run(name, func(b *testing.B) {
			score(b, name, 0, 2000, change, "workers=1", "budget.time=240s", "evaluation.every=1000000")
		})
	}
}
