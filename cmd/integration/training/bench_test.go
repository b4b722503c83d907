package training

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// BenchmarkCluster measures, on a trained network, what a game costs in bytes and in the learner's time.
func BenchmarkCluster(b *testing.B) {
	const games = 512
	for _, preset := range []string{"circlecat-long", "dara-alphazero"} {
		b.Run(preset, func(b *testing.B) {
			shipped := must(filepath.Glob("../../../agents/pretrained/*/" + preset + ".safetensors"))[0]
			config := must(configs.Load(preset, "start_from="+shipped, fmt.Sprint("budget.games=", games), "evaluation.games=1", "workers=1"))
			s, _ := startCluster(b)
			must(train.Run(b.Context(), config, b.TempDir(), train.Options{NATS: train.Server{URL: s.ClientURL()}}))
			traffic := must(s.Varz(nil))

			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			whole := must(train.Run(b.Context(), config, b.TempDir(), train.Options{})).Seconds
			learning := whole - playingTime(config)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(traffic.InBytes+traffic.OutBytes)/games, "bytes/game")
			b.ReportMetric(1000*whole/games, "ms/game")
			b.ReportMetric(100*learning/whole, "%learning")
		})
	}
}

// playingTime returns the seconds that one core takes to play a run's games, with no learning.
func playingTime(config configs.Config) float64 {
	setup := must(learner.NewSetup(config, ""))
	made := must(learner.New(setup))
	must(0, made.Adopt(must(agents.New(config.StartFrom, setup.Game)).Checkpoint))
	start := time.Now()
	_, _, err := must(selfplay.PoolOf(made, config.Algorithm)).Play(context.Background(), learner.Generation{Games: config.Budget.Games})
	return must(time.Since(start).Seconds(), err)
}
