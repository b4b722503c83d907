package circlecat

import (
	"testing"

	"github.com/pounce/pounce/env"
)

type firstMove struct{}

func (firstMove) Move(turn env.Turn) (env.Action, error) { return turn.State.Legal(nil)[0], nil }

// This is the one exception to Gymnasium's contract, which Reset documents.
func TestAnOpponentMayEndTheGameInReset(t *testing.T) {
	game := makeGame(t, "circlecat:rows=3,cols=3,blocks=0,first=cat")
	if step, err := env.NewSolo(game, 0, firstMove{}, env.Settings{}).Reset(1); err != nil || !step.Terminated || step.Reward != -1 {
		t.Errorf("got %+v, %v", step, err)
	}
}
