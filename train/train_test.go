package train_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/train"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t testing.TB, preset string, settings ...string) train.Summary {
	t.Helper()
	summary, err := train.Run(t.Context(), must(loadShared(preset, settings...)), t.TempDir(), train.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

// slow leaves a test out of go test -short, and otherwise runs it beside the other slow ones.
func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
}

func read(summary train.Summary, name string) []byte {
	return must(os.ReadFile(filepath.Join(summary.Dir, name)))
}

// unseenSeed has no part in any run's training or its choice of checkpoint.
const unseenSeed = 20_000_003

func match(t testing.TB, gameSpec, agent, opponent, seat string, games int) eval.Result {
	t.Helper()
	game := must(env.Make(gameSpec))
	return must(eval.Match{
		Agent: must(agents.New(agent, game)), Opponent: must(agents.New(opponent, game)),
		Seat: must(game.ParseSeat(seat)), Games: games, Seed: unseenSeed,
	}.Play(t.Context()))
}

var tiny = []string{
	"game=circlecat:rows=5,cols=5,blocks=4-8", "budget.games=150", "selfplay.generation=16",
	"network.depth=1", "search.simulations=4", "evaluation.every=50", "evaluation.games=20",
}

var algorithms = []string{"alphazero", "td", "dqn", "ppo", "qlearning"}

func TestBytesDependOnTheSeedAndNotOnTheWorkers(t *testing.T) {
	slow(t)
	for _, algorithm := range algorithms {
		latest := func(settings ...string) []byte {
			return read(run(t, "quickstart", slices.Concat(tiny, settings, []string{"algorithm=" + algorithm})...), "latest.safetensors")
		}
		one := latest("workers=1")
		if !bytes.Equal(one, latest("workers=2")) || !bytes.Equal(one, latest("workers=7")) {
			t.Errorf("%s: the checkpoint depends on the workers", algorithm)
		}
		if bytes.Equal(one, latest("seed=2")) {
			t.Errorf("%s: the checkpoint ignores the seed", algorithm)
		}
	}
}

func TestRunDirectory(t *testing.T) {
	summary := run(t, "quickstart", tiny...)
	var best, last eval.Metrics
	for line := range bytes.Lines(read(summary, "metrics.jsonl")) {
		last = eval.Metrics{}
		must(0, json.Unmarshal(line, &last))
		if last.Checkpoint == 0 {
			continue
		}
		for _, headline := range [][2]string{{"cat", "circle"}, {"blocker", "greedy"}} {
			if !slices.ContainsFunc(last.Scores, func(r eval.Result) bool { return [2]string{r.Seat, r.Opponent} == headline }) {
				t.Errorf("checkpoint %d has no score for %v", last.Checkpoint, headline)
			}
		}
		if best.Checkpoint == 0 || eval.MeanScore(last.Scores) >= eval.MeanScore(best.Scores) {
			best = last
		}
	}
	if last.Games != 150 || last.Checkpoint != 3 || summary.BestCheckpoint != best.Checkpoint {
		t.Errorf("the run ended at %+v, and its best is %d, want %d", last, summary.BestCheckpoint, best.Checkpoint)
	}
	if !bytes.Equal(read(summary, "best.safetensors"), read(summary, fmt.Sprintf("checkpoints/%06d.safetensors", best.Checkpoint))) {
		t.Error("best.safetensors is not the best checkpoint")
	}
	again := run(t, filepath.Join(summary.Dir, "config.yaml"))
	if !bytes.Equal(read(again, "latest.safetensors"), read(summary, "checkpoints/000003.safetensors")) {
		t.Error("config.yaml does not repeat the run")
	}
	_, err := train.Run(t.Context(), must(loadShared("quickstart")), summary.Dir, train.Options{})
	if err == nil || !strings.Contains(err.Error(), "already holds a run") {
		t.Errorf("training over a run: %v", err)
	}
}

func TestInterruptedRunLeavesAnAgent(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	dir := t.TempDir()
	_, err := train.Run(ctx, must(loadShared("quickstart", tiny...)), dir, train.Options{Progress: func(train.Progress) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("error %v, want cancellation", err)
	}
	if _, err := agents.New(dir, nil); err != nil {
		t.Error(err)
	}
}

// beatsRandomInBothSeats compares a run with the random player, against the same opponents.
func beatsRandomInBothSeats(t testing.TB, summary train.Summary) {
	t.Helper()
	for seat, opponent := range map[string]string{"blocker": "greedy", "cat": "circle"} {
		learned := match(t, summary.Game, summary.Dir, opponent, seat, 1000)
		random := match(t, summary.Game, "random", opponent, seat, 1000)
		if learned.Low < random.High+0.1 {
			t.Errorf("as %s against %s: %.2f, and random scores %.2f", seat, opponent, learned.Score, random.Score)
		}
	}
}

func TestAlphaZeroLearnsBothSeats(t *testing.T) {
	for kind, games := range map[string]string{"resnet": "2000", "mlp": "12000"} {
		t.Run(kind, func(t *testing.T) {
			slow(t)
			beatsRandomInBothSeats(t, run(t, "quickstart", "game=circlecat:rows=5,cols=5,blocks=6-12",
				"network.kind="+kind, "network.depth=1", "network.width=32", "budget.games="+games, "replay.reuse=4"))
		})
	}
}
