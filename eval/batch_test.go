package eval

import (
	"errors"
	"reflect"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/record"
)

type lastLegal struct{}

func (lastLegal) Move(turn env.Turn) (env.Action, error) {
	legal := turn.State.Legal(nil)
	return legal[len(legal)-1], nil
}

func TestABatchPlayerMeetsTheSameGames(t *testing.T) {
	opponent := agent(t, "random", "circlecat:rows=7,cols=7")
	var single, batched []Game
	match := Match{
		Agent: agents.FromPlayer("last", opponent.Game, func() env.Player { return lastLegal{} }), Opponent: opponent,
		Seat: 1, Games: batchGames + 9, Seed: 4, Openings: 1, Workers: 3,
		Record: func(game Game) { game.Clock = record.Clock{}; single = append(single, game) },
	}
	want, largest := play(t, match), 0
	match.Record = func(game Game) { batched = append(batched, game) }
	match.Batch = func(states []env.State) (actions []env.Action, _ error) {
		largest = max(largest, len(states))
		for _, state := range states {
			action, _ := lastLegal{}.Move(env.Turn{State: state})
			actions = append(actions, action)
		}
		return actions, nil
	}
	if got := play(t, match); got != want || !reflect.DeepEqual(batched, single) || largest != batchGames {
		t.Errorf("got %+v in batches of up to %d, want %+v", got, largest, want)
	}

	match.Batch = func(states []env.State) ([]env.Action, error) { return make([]env.Action, len(states)), nil }
	if _, err := match.Play(t.Context()); !errors.Is(err, env.ErrIllegalAction) {
		t.Errorf("an illegal action gave %v", err)
	}
}
