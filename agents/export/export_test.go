package export_test

import (
	"bytes"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/export"
	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
)

var games = []string{"circlecat", "dara", "dots", "catsmouse"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func untrained(spec string, kind inference.Kind, head inference.Head) *agents.Agent {
	game := must(env.Make(spec))
	network := must(inference.NewNetwork(learned.Architecture(game, inference.Architecture{Kind: kind, Head: head, Width: 12, Depth: 2}), env.Rand(2)))
	checkpoint := &models.Checkpoint{Game: spec, ObservationVersion: game.ObservationVersion, Algorithm: "none", Network: network}
	return must(agents.FromCheckpoint("untrained", checkpoint, nil, 0))
}

func TestEqualNetworksGiveEqualBytes(t *testing.T) {
	agent := untrained("circlecat", inference.ResNet, models.QHead)
	first := must(export.ONNX(agent))
	agent.Checkpoint = must(models.Decode(must(agent.Checkpoint.Encode())))
	if !bytes.Equal(first, must(export.ONNX(agent))) {
		t.Error("the bytes differ")
	}
}

func TestFewSamplesShowEveryPlaneAndBothSeats(t *testing.T) {
	for _, spec := range games {
		agent := untrained(spec, inference.MLP, models.PolicyHead)
		samples, planes := must(export.Samples(agent, 12)), agent.Game.Planes
		shown := map[string]bool{}
		for _, sample := range samples {
			shown["seat "+sample.ToMove] = true
			for at, value := range sample.Observation {
				if value != 0 {
					shown[planes[at%len(planes)]] = true
				}
			}
		}
		if len(shown) != len(planes)+2 || len(samples) > 20 {
			t.Errorf("%s: %d samples show only %v", spec, len(samples), shown)
		}
	}
}

func TestTheWrongKindOfAgentIsRefused(t *testing.T) {
	network, table := untrained("dots", inference.MLP, models.QHead), must(agents.New("../testdata/dots-1x2.safetensors", nil))
	_, tableAsONNX := export.ONNX(table)
	_, baselineSamples := export.Samples(must(agents.New("random", network.Game)), 1)
	_, networkEntries := export.Entries(network)
	if tableAsONNX == nil || baselineSamples == nil || networkEntries == nil {
		t.Errorf("got %v, %v and %v", tableAsONNX, baselineSamples, networkEntries)
	}
}
