package models

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/pounce/pounce/models/inference"
)

func TestCheckpointRoundTrip(t *testing.T) {
	table := NewTable(2)
	_, values := table.Row(table.Add([]uint64{3, 4}, []uint16{1, 9}))
	values[1] = 0.5
	checkpoints := map[string]*Checkpoint{"table": {Table: table}}
	for name, a := range architectures() {
		checkpoints[name] = &Checkpoint{
			Network: randomNetwork(a, rand.New(rand.NewPCG(5, 5))), Encoder: "raw", Search: inference.Search{RootMoves: 3, ValueRange: 0.25},
		}
	}
	for name, want := range checkpoints {
		want.Game, want.ObservationVersion, want.Algorithm, want.Games, want.Discount = "game:size=3", 2, "method", 77, 0.97
		data := must(want.Encode())
		got := must(Decode(data))
		if !reflect.DeepEqual(got, want) || !bytes.Equal(must(got.Encode()), data) {
			t.Errorf("%s changed on its way through a file", name)
		}
	}
}
