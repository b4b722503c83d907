package eval

import (
	"testing"

	"github.com/pounce/pounce/env"
)

func TestSolveGivesALineThatEndsAsItSays(t *testing.T) {
	game, err := env.Make("dots:rows=1,cols=1")
	if err != nil {
		t.Fatal(err)
	}
	start := game.Start(env.Rand(0))
	solution, err := Solve(t.Context(), game, start, 1)
	if err != nil {
		t.Fatal(err)
	}
	// The second seat draws the fourth side of the only box.
	if solution.Winner != game.Seats[1] || *solution.Margin != -1 || *solution.Positions != 16 {
		t.Errorf("got %+v, with a margin of %d and %d positions", solution, *solution.Margin, *solution.Positions)
	}
	end, err := game.Replay(start, solution.Line...)
	if err != nil || end.State.Outcome() != env.Win(1) {
		t.Errorf("the line %v does not end in that win: %v", solution.Line, err)
	}
	if _, err := Solve(t.Context(), game, start, 0); err == nil {
		t.Error("solved with no memory")
	}
}
