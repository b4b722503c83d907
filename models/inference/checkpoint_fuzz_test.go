package inference_test

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
)

// smallCheckpoints returns the files of a table and of each kind of network.
func smallCheckpoints(f *testing.F) (files [][]byte) {
	game, err := env.Make("dots:rows=1,cols=2")
	if err != nil {
		f.Fatal(err)
	}
	key := game.Start(nil).(env.Keyed).Key(nil, 0)
	checkpoints := []models.Checkpoint{{Table: models.NewTable(len(key))}}
	checkpoints[0].Table.Add(key, []uint16{0, 1, 2})
	for _, kind := range []inference.Kind{inference.MLP, inference.ResNet} {
		network, err := inference.NewNetwork(learned.Architecture(game, inference.Architecture{Kind: kind, Head: models.PolicyHead, Width: 2, Depth: 1}), env.Rand(1))
		if err != nil {
			f.Fatal(err)
		}
		checkpoints = append(checkpoints, models.Checkpoint{Network: network})
	}
	for _, checkpoint := range checkpoints {
		checkpoint.Game, checkpoint.ObservationVersion, checkpoint.Discount = game.Spec(), game.ObservationVersion, 1
		file, err := checkpoint.Encode()
		if err != nil {
			f.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

// One entry of the metadata is replaced, and the tensors' first bytes. Whatever loads must play.
func FuzzCheckpoint(f *testing.F) {
	files := smallCheckpoints(f)
	for i, file := range files {
		var header struct {
			Metadata map[string]string `json:"__metadata__"`
		}
		if err := json.Unmarshal(file[8:][:binary.LittleEndian.Uint64(file)], &header); err != nil {
			f.Fatal(err)
		}
		for _, key := range []string{"architecture", "game", "discount", "games", "observation_version", "format_version"} {
			f.Add(uint8(i), key, header.Metadata[key], []byte{})
		}
		f.Add(uint8(i), "game", "dots:rows=2,cols=1", []byte{1})
		f.Add(uint8(i), "architecture", `{"kind":"table"}`, []byte{})
		f.Add(uint8(i), "algorithm", "", slices.Repeat(binary.LittleEndian.AppendUint32(nil, math.Float32bits(3e38)), 1000))
	}
	f.Fuzz(func(t *testing.T, which uint8, key, value string, tensors []byte) {
		file, err := inference.Reseal(files[int(which)%len(files)], key, value, tensors)
		if err != nil {
			t.Fatal(err)
		}
		checkpoint, err := models.Decode(file)
		if err != nil {
			return
		}
		for _, sims := range []int{0, 4} {
			agent, err := agents.FromCheckpoint("fuzzed", checkpoint, nil, sims)
			if err != nil {
				return
			}
			player := agent.NewPlayer()
			start := agent.Game.Start(env.Rand(0))
			if action, err := player.Move(env.Turn{State: start}); err != nil || !slices.Contains(start.Legal(nil), action) {
				t.Errorf("sims=%d: played action %d, %v", sims, action, err)
			}
		}
	})
}
