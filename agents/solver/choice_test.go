package solver_test

import (
	"testing"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/dara"
)

func TestAGameThatDoesNotCountItsPositionsIsGauged(t *testing.T) {
	for spec, small := range map[string]bool{"dara": false, "catsmouse:size=4": true} {
		game, err := env.Make(spec)
		if err != nil {
			t.Fatal(err)
		}
		uncounted := *game
		uncounted.Positions = 0
		if got := solver.Feasible(&uncounted, game.Start(env.Rand(0))); got != small || solver.Effort(&uncounted) != solver.Effort(game) {
			t.Errorf("%s: feasible is %t, and the effort %d", spec, got, solver.Effort(&uncounted))
		}
	}
}
