package train_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/internal/pythontest"
)

func TestTableLogsNoPolicyLoss(t *testing.T) {
	events := read(run(t, "quickstart", slices.Concat(tiny, []string{"algorithm=qlearning"})...), store.EventsFile)
	if bytes.Contains(events, []byte("loss/policy")) || !bytes.Contains(events, []byte("loss/value")) {
		t.Error("a table has a value loss and no policy loss")
	}
}

const printScalars = `
import json, sys
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
run = EventAccumulator(sys.argv[1]).Reload()
assert run.file_version == 2, run.file_version
json.dump({
    tag: [{"Games": e.step, "Time": e.wall_time - run.FirstEventTimestamp(), "Value": e.value} for e in run.Scalars(tag)]
    for tag in run.Tags()["scalars"]
}, sys.stdout)
`

func TestTensorBoardReadsTheScalars(t *testing.T) {
	slow(t)
	python := pythontest.Require(t, "tensorboard")
	summary := run(t, "quickstart", tiny...)
	type point struct {
		Games int
		Time  float64
		Value float32
	}
	var got map[string][]point
	must(0, json.Unmarshal(python.Run(printScalars, summary.Dir), &got))

	want := map[string][]point{}
	for _, line := range must(eval.ReadMetrics(filepath.Join(summary.Dir, "metrics.jsonl"))) {
		values := map[string]float64{
			"speed/games_per_second": line.GamesPerSecond, "speed/positions_per_second": line.PositionsPerSecond,
			"wins/blocker": line.Wins["blocker"], "wins/cat": line.Wins["cat"],
		}
		if line.PolicyLoss != 0 {
			values["loss/policy"], values["loss/value"] = line.PolicyLoss, line.ValueLoss
		}
		for _, result := range line.Scores {
			values["score/"+result.Seat+"_vs_"+result.Opponent], values["score/mean"] = result.Score, eval.MeanScore(line.Scores)
		}
		for tag, value := range values {
			want[tag] = append(want[tag], point{line.Games, line.Seconds, float32(value)})
		}
	}
	if len(got) != len(want) || len(got["loss/policy"]) == 0 || len(got["score/blocker_vs_greedy"]) != 3 {
		t.Errorf("got %v, want %d tags, with losses and three checkpoints", got, len(want))
	}
	for tag, points := range want {
		if !slices.EqualFunc(got[tag], points, func(a, b point) bool {
			return a.Games == b.Games && a.Value == b.Value && math.Abs(a.Time-b.Time) < 1e-5
		}) {
			t.Errorf("%s: got %v, want %v", tag, got[tag], points)
		}
	}
}

func TestPPOsFirstMinibatchHasARatioOfOneAndIsLogged(t *testing.T) {
	// Each generation is one minibatch.
	config := must(configs.Parse([]byte("game: dots:rows=2,cols=2"), strings.Fields(`algorithm=ppo ppo.epochs=1 optimizer.batch_size=128 optimizer.learning_rate=0.1
		selfplay.generation=8 budget.games=64 network.width=8 network.depth=1 evaluation.games=2 evaluation.duel=0 evaluation.every=64`)...))
	summary := must(train.Run(t.Context(), config, t.TempDir(), train.Options{}))
	lines := must(eval.ReadMetrics(filepath.Join(summary.Dir, store.MetricsFile)))
	for _, line := range lines {
		if line.KL == nil || *line.KL > 1e-9 || *line.ClipFraction != 0 || *line.Entropy <= 0 {
			t.Errorf("got %s", must(json.Marshal(line)))
		}
	}
	for _, tag := range []string{"policy/approx_kl", "policy/clip_fraction", "policy/entropy"} {
		if count := bytes.Count(read(summary, store.EventsFile), []byte(tag)); count != 8 {
			t.Errorf("%s has %d points", tag, count)
		}
	}
}

// This is the reader that TensorBoard's server uses.
const printSteps = `
import json, sys
from tensorboard.backend.event_processing.plugin_event_accumulator import EventAccumulator
json.dump([e.step for e in EventAccumulator(sys.argv[1], size_guidance={"tensors": 0}).Reload().Tensors("speed/games_per_second")], sys.stdout)
`

func TestTensorBoardDropsAResumedRunsStalePoints(t *testing.T) {
	slow(t)
	python := pythontest.Require(t, "tensorboard")
	for _, hasStart := range []bool{true, false} {
		summary := run(t, "quickstart", slices.Concat(tiny, []string{"algorithm=qlearning"})...)
		dir := store.Dir(summary.Dir)
		if events := read(summary, store.EventsFile); !hasStart {
			// An earlier release wrote no second record.
			length := func(at int) int { return 16 + int(binary.LittleEndian.Uint64(events[at:])) }
			must(0, os.WriteFile(dir.Path(store.EventsFile), slices.Delete(events, length(0), length(0)+length(length(0))), 0o600))
		}
		must(0, os.Remove(dir.Path(dir.States()[0])))
		must(train.Resume(t.Context(), summary.Dir, train.Changes{}, train.Options{}))
		var got, want []int
		must(0, json.Unmarshal(python.Run(printSteps, summary.Dir), &got))
		for _, line := range must(eval.ReadMetrics(dir.Path(store.MetricsFile))) {
			want = append(want, line.Games)
		}
		if written := bytes.Count(read(summary, store.EventsFile), []byte("speed/games_per_second")); !slices.Equal(got, want) || written <= len(want) {
			t.Errorf("of %d points TensorBoard shows those at %v, want %v", written, got, want)
		}
	}
}
