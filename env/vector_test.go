package env_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/pounce/pounce/env"
)

func newPair(t *testing.T, game *env.Game) (*env.Vector, []env.Step) {
	vector := env.NewVector(env.New(game, env.Settings{}), env.New(game, env.Settings{}))
	steps, err := vector.Reset(7)
	if err != nil {
		t.Fatal(err)
	}
	return vector, steps
}

func TestVectorResetsOneStepAfterTheEnd(t *testing.T) {
	vector, _ := newPair(t, raceGame)
	steps, err := vector.Step([]env.Action{resign, keep})
	if last := steps[0]; err != nil || !last.Terminated || last.Reward != -1 || last.Observation[0] != 0.25 || len(last.Info.Legal) != 0 {
		t.Fatalf("the last transition is %+v, %v", last, err)
	}
	steps, err = vector.Step([]env.Action{never, keep})
	if first := steps[0]; err != nil || first.Done() || first.Reward != 0 || first.Observation[0] != 0 || len(first.Info.Moves) != 0 {
		t.Fatalf("the new episode begins with %+v, %v", first, err)
	}
	if len(steps[1].Info.Moves) != 2 {
		t.Errorf("the other environment has the moves %v, want two", steps[1].Info.Moves)
	}
}

func TestVectorPlaysAllOrNothing(t *testing.T) {
	vector, _ := newPair(t, raceGame)
	if _, err := vector.Step([]env.Action{keep, never}); !errors.Is(err, env.ErrIllegalAction) {
		t.Errorf("got %v, want ErrIllegalAction", err)
	}
	if _, err := vector.Step([]env.Action{keep}); err == nil {
		t.Error("one action is accepted for two environments")
	}
	steps, err := vector.Step([]env.Action{pass, env.Skip})
	if err != nil || !slices.Equal(steps[0].Info.Moves, []env.Action{pass}) || len(steps[1].Info.Moves) != 0 {
		t.Errorf("got %+v, %v; want one move in the first and none in the second", steps, err)
	}
}

func TestVectorSeedsEachEnvironment(t *testing.T) {
	game := makeGame(t, "circlecat")
	_, steps := newPair(t, game)
	for i, step := range steps {
		alone, err := env.New(game, env.Settings{}).Reset(7 + uint64(i))
		if err != nil || !slices.Equal(step.Observation, alone.Observation) {
			t.Errorf("environment %d does not start from seed+%d (%v)", i, i, err)
		}
	}
}
