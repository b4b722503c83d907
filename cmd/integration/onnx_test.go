package integration

import (
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/export"
	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/internal/pythontest"
)

//go:embed testdata/check.py
var checkScript string

// Between them these have hex, square and cross grids, a focus, and slots out of order.
var games = []string{"circlecat", "dara", "dots", "catsmouse"}

// randomAgent has a width that the kernel pads, and noise so that no bias is zero.
func randomAgent(spec string, kind inference.Kind, head inference.Head) *agents.Agent {
	game, rng := must(env.Make(spec)), env.Rand(2)
	architecture := learned.Architecture(game, inference.Architecture{Kind: kind, Head: head, Width: 12, Depth: 2})
	if architecture.Grid != nil {
		architecture.Grid.Pooling = head == models.PolicyHead
		architecture.Grid.Parity = head == models.PolicyHead
	}
	network := must(inference.NewNetwork(architecture, rng))
	for i := range network.Parameters {
		network.Parameters[i] += float32(0.09 * rng.NormFloat64())
	}
	checkpoint := &models.Checkpoint{Game: spec, ObservationVersion: game.ObservationVersion, Algorithm: "none", Network: network}
	return must(agents.FromCheckpoint("random", checkpoint, nil, 0))
}

// patternAgent has noise in every row, so that a wrong one shows.
func patternAgent(spec, encoder string, shapes ...string) *agents.Agent {
	game, rng := must(must(env.Make(spec)).WithEncoder(encoder)), env.Rand(2)
	network := must(inference.NewNetwork(learned.Architecture(game, inference.Architecture{
		Kind: inference.Pattern, Head: models.ValueHead, Width: 12, Depth: 1, Windows: must(learned.FindWindows(game, shapes, 12)),
	}), rng))
	for i := range network.Parameters {
		network.Parameters[i] += float32(0.05 * rng.NormFloat64())
	}
	checkpoint := &models.Checkpoint{Game: spec, Encoder: encoder, ObservationVersion: game.ObservationVersion, Algorithm: "td", Network: network}
	return must(agents.FromCheckpoint("random", checkpoint, nil, 0))
}

// hugeIllegalAgent gives a logit of 1e35 to a move that is never legal.
func hugeIllegalAgent(t *testing.T, head inference.Head) *agents.Agent {
	agent := randomAgent("dara", inference.MLP, head)
	network, never := agent.Checkpoint.Network, slices.Index(agent.Game.Moves, "a1-off")
	evaluator, empty := inference.NewEvaluator(network), make([]float32, agent.Game.ObservationSize())
	// The move's bias is the last parameter that it depends on.
	for i, before := range slices.Backward(network.Parameters) {
		network.Parameters[i] = 1e35
		if logits, _ := evaluator.Evaluate(empty); logits[never] == 1e35 {
			return agent
		}
		network.Parameters[i] = before
	}
	t.Fatal("found no bias")
	return nil
}

func trainedAgent(t *testing.T, preset string, settings ...string) *agents.Agent {
	dir := filepath.Join(t.TempDir(), "run")
	config := must(configs.Load(preset, append(settings, "network.width=16", "network.depth=1", "evaluation.games=2")...))
	must(train.Run(t.Context(), config, dir, train.Options{}))
	return must(agents.New(dir, nil))
}

func TestONNXRuntimeAnswersAsPounceDoes(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts Python")
	}
	python, dir := pythontest.Require(t, "numpy", "onnx", "onnxruntime"), t.TempDir()
	cases := map[string]*agents.Agent{
		"trained":   trainedAgent(t, "dots", "game=dots:rows=2,cols=3", "budget.games=512", "search.simulations=8", "optimizer.batch_size=64"),
		"even-rows": randomAgent("circlecat:rows=6,cols=7", inference.ResNet, models.PolicyHead),
	}
	for _, game := range games {
		cases[game+"-pattern"] = patternAgent(game, env.RawEncoder)
	}
	cases["no-windows"], cases["rich-planes"] = patternAgent("dara", env.RawEncoder, "none"), patternAgent("dara", "standard", "1x3", "2x2")
	if len(cases["dara-pattern"].Checkpoint.Network.Architecture.Windows.Cells) == 0 {
		t.Error("no windows are tested")
	}
	for _, head := range []inference.Head{models.PolicyHead, models.QHead} {
		cases["huge-"+string(head)] = hugeIllegalAgent(t, head)
		for _, game := range games {
			for _, kind := range []inference.Kind{inference.MLP, inference.ResNet} {
				cases[fmt.Sprintf("%s-%s-%s", game, kind, head)] = randomAgent(game, kind, head)
			}
		}
	}
	for name, agent := range cases {
		samples := must(export.Samples(agent, 1000))
		requireOpinions(t, name, samples)
		path := filepath.Join(dir, name)
		if err := errors.Join(os.WriteFile(path+".onnx", must(export.ONNX(agent)), 0o600), os.WriteFile(path+".bin", pack(samples), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	var reports map[string]struct {
		Error     float64
		Positions int
		Metadata  map[string]string
	}
	if err := json.Unmarshal(python.Run(checkScript, dir), &reports); err != nil {
		t.Fatal(err)
	}
	for name, agent := range cases {
		report, game := reports[name], agent.Shown()
		t.Logf("%s: %.1e", name, report.Error)
		if report.Positions < 1000 || report.Error > 1e-5 {
			t.Errorf("%s is off by %g on %d positions", name, report.Error, report.Positions)
		}
		want := map[string]string{
			"game": game.Spec(), "algorithm": agent.Checkpoint.Algorithm, "games": strconv.Itoa(agent.Checkpoint.Games),
			"seats": asJSON(game.Seats[:]), "planes": asJSON(game.Planes), "moves": asJSON(game.Moves),
			"observation_shape": asJSON([]int{game.Rows, game.Cols, len(game.Planes)}), "observation_layout": "row,column,plane",
			"observation_version": strconv.Itoa(game.ObservationVersion), "encoder": game.Encoder(),
		}
		if !maps.Equal(report.Metadata, want) {
			t.Errorf("%s has metadata %v, want %v", name, report.Metadata, want)
		}
	}
}

func asJSON[T int | string](list []T) string { return string(must(json.Marshal(list))) }

// requireOpinions fails on a network whose flat policy or saturated value would hide a fault.
func requireOpinions(t *testing.T, name string, samples []export.Sample) {
	var sharp, unsure int
	for _, sample := range samples {
		legal := slices.DeleteFunc(slices.Clone(sample.Policy), func(p float32) bool { return p == 0 })
		if sample.Seat != nil || slices.Max(legal) > 1.5*slices.Min(legal) {
			sharp++
		}
		if math.Abs(float64(sample.Value)) < 0.99 {
			unsure++
		}
	}
	if sharp < 100 || unsure < 100 {
		t.Errorf("%s prefers a move in %d positions, and is unsure of the result in %d", name, sharp, unsure)
	}
}

func pack(samples []export.Sample) (data []byte) {
	for _, sample := range samples {
		row := slices.Clone(sample.Observation)
		if sample.Seat != nil {
			row = append(row, float32(*sample.Seat))
		}
		for _, legal := range sample.Mask {
			row = append(row, float32(legal))
		}
		data = must(binary.Append(data, binary.LittleEndian, append(append(row, sample.Policy...), sample.Value)))
	}
	return data
}
