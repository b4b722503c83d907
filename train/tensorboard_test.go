package train_test

import (
	"bytes"
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models/store"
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
