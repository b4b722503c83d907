package alphazero

import (
	"runtime"
	"testing"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/neural"
)

// BenchmarkSelfPlay compares each preset's simulations a second with its trained network's bare
// evaluations a second. A simulation that meets a cached or finished position needs no evaluation.
func BenchmarkSelfPlay(b *testing.B) {
	for _, preset := range []string{"circlecat", "dara", "dots", "dots-5x5", "catsmouse"} {
		b.Run(preset, func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			config := must(configs.Load(preset))
			game := must(env.Make(config.Game))
			network := must(agents.New("pretrained", game)).Checkpoint.Network
			player, episodes := must(New(config, game).NewActor(neural.Weights{Playing: network})).(*actor), make([]*neural.Episode, 1)

			state, observation := game.Start(env.Rand(1)), make([]float32, game.ObservationSize())
			state.Observe(observation)
			evaluator := models.NewEvaluator(network)

			// The two take turns, so that a change in the machine's speed falls on both.
			const runs = 200
			var playing, evaluating time.Duration
			games := 0
			for ; playing < 4*time.Second; games++ {
				start := time.Now()
				must(0, player.Play(episodes, games, 0))
				playing, start = playing+time.Since(start), time.Now()
				for range runs {
					evaluator.Evaluate(observation)
				}
				evaluating += time.Since(start)
			}
			simulations := float64(player.search.Simulations()) / playing.Seconds()
			evaluations := float64(games*runs) / evaluating.Seconds()

			b.ReportMetric(0, "ns/op")
			b.ReportMetric(simulations, "simulations/s")
			b.ReportMetric(evaluations, "evaluations/s")
			b.ReportMetric(simulations/evaluations, "ratio")
			if simulations < 0.75*evaluations {
				b.Errorf("%.0f simulations and %.0f evaluations a second: %.2f, want 0.75", simulations, evaluations, simulations/evaluations)
			}
		})
	}
}
