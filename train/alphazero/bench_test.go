package alphazero

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/neural"
)

// rates gives an agent's simulations a second in a preset's self-play, with nothing else to do, and
// its network's bare evaluations a second.
func rates(preset, agent string) (simulations, evaluations float64) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	config := must(configs.Load(preset, "search.solve=0", "search.drills=0"))
	game := must(env.Make(config.Game))
	network := must(agents.New(agent, game)).Checkpoint.Network
	player, episodes := must(New(config, game).NewActor(neural.Weights{Playing: network})).(*actor), make([]*neural.Episode, 1)

	state, observation := game.Start(env.Rand(1)), make([]float32, game.ObservationSize())
	state.Observe(observation)
	evaluator := inference.NewEvaluator(network)

	// The two take turns, so that a change in the machine's speed falls on both.
	const runs = 200
	var playing, evaluating time.Duration
	games := 0
	for ; playing < 4*time.Second; games++ {
		start := time.Now()
		must(0, player.Play(context.Background(), episodes, games, 0))
		playing, start = playing+time.Since(start), time.Now()
		for range runs {
			evaluator.Evaluate(observation)
		}
		evaluating += time.Since(start)
	}
	return float64(player.search.Simulations()) / playing.Seconds(), float64(games*runs) / evaluating.Seconds()
}

// BenchmarkSelfPlay shows what the search adds to the network's time. A simulation that meets a
// cached or finished position needs no evaluation.
func BenchmarkSelfPlay(b *testing.B) {
	for _, preset := range []string{"circlecat", "dara", "dots", "dots-5x5", "catsmouse"} {
		b.Run(preset, func(b *testing.B) {
			simulations, evaluations := rates(preset, "pretrained")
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

// BenchmarkSimulationsAgainstRelease takes turns with the release's BenchmarkSelfPlay, on the release's network.
func BenchmarkSimulationsAgainstRelease(b *testing.B) {
	release := os.Getenv("RELEASE_DIR")
	if release == "" {
		b.Skip("make bench sets RELEASE_DIR")
	}
	ratios := make([]float64, 5)
	for round := range ratios {
		// It fails where it misses a target of its own, and still gives its rate.
		said, _ := exec.CommandContext(b.Context(), "go", "test", "-C", release, "-run", "^$", "-bench", "SelfPlay/circlecat", "./train/alphazero").CombinedOutput()
		found := regexp.MustCompile(`([0-9.]+) simulations`).FindSubmatch(said)
		if found == nil {
			b.Fatalf("the release said %s", said)
		}
		ours, _ := rates("circlecat", filepath.Join(release, "agents", "pretrained", "circlecat.safetensors"))
		ratios[round] = ours / must(strconv.ParseFloat(string(found[1]), 64))
	}
	slices.Sort(ratios)
	b.ReportMetric(0, "ns/op")
	if b.Logf("a median of %.2f times, from %.2f to %.2f", ratios[2], ratios[0], ratios[4]); ratios[2] < 2 {
		b.Error("want 2")
	}
}
