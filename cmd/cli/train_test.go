package cli

import (
	"testing"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/train"
)

func TestACheckpointsLinesShowWhyItIsTheBest(t *testing.T) {
	bothSeats := func(opponent string, x, o float64) []eval.Result {
		return []eval.Result{{Seat: "x", Opponent: opponent, Score: x}, {Seat: "o", Opponent: opponent, Score: o}}
	}
	got := scoreLines(train.Progress{Checkpoint: 2, IsBest: true, Scores: bothSeats("random", 1, 0.9), Duel: bothSeats("checkpoint 1", 0.7, 0.6)})
	want := "Checkpoint 2, the best so far\n  as x against random (100%), checkpoint 1 (70%)\n  as o against random (90%), checkpoint 1 (60%)"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
