package alphazero

import (
	"context"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// rates gives an agent's simulations a second in a preset's self-play, with nothing else to do, and
// its network's bare evaluations a second.
func rates(preset, agent string) (simulations, evaluations float64) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	config := must(configs.Load(preset, "search.solve=0", "workers=1", "selfplay.boards="))
	game := must(env.Make(config.Game))
	network := must(agents.New(agent, game)).Checkpoint.Network
	var player *actor
	pool := must(selfplay.NewPool(must(learner.NewSetup(config, "")), network, selfplay.Actors{GamesAtOnce: 1, New: func(board learner.Setup, network *models.Network) selfplay.Actor {
		player = newActor(board, config.Section().(Settings), network)
		return player.playAll
	}}))
	pool.PlayingHandicap = 0

	state, observation := game.Start(env.Rand(1)), make([]float32, game.ObservationSize())
	state.Observe(observation)
	evaluator := inference.NewInt8Evaluator(network)

	// The two take turns, so that a change in the machine's speed falls on both.
	const runs = 200
	var playing, evaluating time.Duration
	games := 0
	for ; playing < 4*time.Second; games++ {
		start := time.Now()
		_, _, err := pool.Play(context.Background(), learner.Generation{First: games, Games: 1})
		must(0, err)
		playing, start = playing+time.Since(start), time.Now()
		for range runs {
			evaluator.Evaluate(observation)
		}
		evaluating += time.Since(start)
	}
	return float64(player.search.Simulations()) / playing.Seconds(), float64(games*runs) / evaluating.Seconds()
}

// BenchmarkSelfPlay shows what the search adds to the network's time. A simulation that meets a
// cached or finished position needs no evaluation. It fails below 0.7 of the figure in docs/benchmarks.md.
func BenchmarkSelfPlay(b *testing.B) {
	for _, c := range []struct {
		preset    string
		published float64
	}{{"circlecat-long", 0.83}, {"dara-alphazero", 0.67}, {"dots", 0.66}, {"dots-5x5-long", 0.89}, {"catsmouse", 1.32}} {
		b.Run(c.preset, func(b *testing.B) {
			simulations, evaluations := rates(c.preset, must(filepath.Glob("../../agents/pretrained/*/" + c.preset + ".safetensors"))[0])
			ratio := simulations / evaluations
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ratio, "simulations/evaluation")
			if ratio < 0.7*c.published {
				b.Errorf("%.2f has fallen from the published %.2f", ratio, c.published)
			}
		})
	}
}
