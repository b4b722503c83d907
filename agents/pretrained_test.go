package agents_test

import (
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
)

func TestASearchThatHasLostStillTakesAFreeBox(t *testing.T) {
	game, err := env.Make("dots:rows=5,cols=5")
	if err != nil {
		t.Fatal(err)
	}
	agent, err := agents.New("pretrained:sims=200", game)
	if err != nil {
		t.Fatal(err)
	}
	player := agent.NewPlayer()
	met := 0
	for seed := range uint64(40) {
		rng := env.Rand(seed)
		for state := game.Start(rng); state.Outcome() == env.Ongoing; {
			legal := state.Legal(nil)
			sensible := state.(env.Pruned).Sensible(nil)
			if lead := state.(env.Scored).Lead(); len(legal) < 12 && len(legal) > 1 && lead < -10 && len(sensible) == 1 && takes(state, sensible[0]) {
				met++
				if action, err := player.Move(env.Turn{State: state, Rand: rng}); err != nil || !takes(state, action) {
					t.Fatalf("%s leaves the box (%v):\n%s", game.Moves[action], err, state)
				}
			}
			state.Play(legal[rng.IntN(len(legal))])
		}
	}
	if met == 0 {
		t.Error("no game was lost with a box to take")
	}
}

func takes(state env.State, action env.Action) bool {
	after := state.Clone()
	after.Play(action)
	return after.ToMove() == state.ToMove()
}
