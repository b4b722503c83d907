package env_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pounce/pounce/env"
)

// race is a game in which each move adds one to a count, and the third ends it. The actions
// keep the turn, pass it, or resign; the fourth is never legal. Who makes the last move wins.
type race struct {
	count   int
	toMove  env.Seat
	outcome env.Outcome
}

const (
	keep env.Action = iota
	pass
	resign
	never
)

var raceGame = &env.Game{
	Seats: [2]string{"first", "second"},
	Moves: []string{"keep", "pass", "resign", "never"},
	Rows:  1, Cols: 1, Planes: []string{"count"},
	Start: func(*rand.Rand) env.State { return new(race) },
}

func (r *race) ToMove() env.Seat         { return r.toMove }
func (r *race) Outcome() env.Outcome     { return r.outcome }
func (r *race) Observe(dst []float32)    { dst[0] = float32(r.count) / 4 }
func (r *race) Clone() env.State         { return new(*r) }
func (r *race) CopyFrom(other env.State) { *r = *other.(*race) }
func (r *race) String() string           { return fmt.Sprint(r.count) }

func (r *race) Legal(dst []env.Action) []env.Action {
	if r.outcome != env.Ongoing {
		return dst
	}
	return append(dst, keep, pass, resign)
}

func (r *race) Play(action env.Action) {
	r.count++
	if action == resign {
		r.outcome = env.Win(r.toMove.Other())
	} else if r.count == 3 {
		r.outcome = env.Win(r.toMove)
	}
	if action == pass {
		r.toMove = r.toMove.Other()
	}
}

type always env.Action

func (a always) Move(env.Turn) (env.Action, error) { return env.Action(a), nil }

type randomPlayer struct{}

func (randomPlayer) Move(turn env.Turn) (env.Action, error) {
	legal := turn.State.Legal(nil)
	return legal[turn.Rand.IntN(len(legal))], nil
}

// play resets the environment and returns the step after the actions.
func play(t *testing.T, e *env.Env, actions ...env.Action) env.Step {
	t.Helper()
	step, err := e.Reset(1)
	for i := 0; err == nil && i < len(actions); i++ {
		step, err = e.Step(actions[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	return step
}

func TestEpisodeEndings(t *testing.T) {
	type ending struct {
		reward                float32
		terminated, truncated bool
		moves                 int
	}
	both := func(maxMoves int) *env.Env { return env.New(raceGame, env.Settings{MaxMoves: maxMoves}) }
	solo := func(seat env.Seat, reply env.Action, maxMoves int) *env.Env {
		return env.NewSolo(raceGame, seat, always(reply), env.Settings{MaxMoves: maxMoves})
	}
	for name, test := range map[string]struct {
		env     *env.Env
		actions []env.Action
		want    ending
	}{
		"no reward midway":              {both(0), []env.Action{keep, pass}, ending{0, false, false, 2}},
		"a win that passes the turn":    {both(0), []env.Action{pass, pass, pass}, ending{1, true, false, 3}},
		"a win that keeps the turn":     {both(0), []env.Action{pass, keep, keep}, ending{1, true, false, 3}},
		"a losing move":                 {both(0), []env.Action{resign}, ending{-1, true, false, 1}},
		"truncation is not termination": {both(2), []env.Action{pass, pass}, ending{0, false, true, 2}},
		"a win at the limit":            {both(3), []env.Action{pass, pass, pass}, ending{1, true, false, 3}},
		"solo first wins":               {solo(0, pass, 0), []env.Action{pass, pass}, ending{1, true, false, 3}},
		"solo opponent moves twice":     {solo(0, keep, 0), []env.Action{pass}, ending{-1, true, false, 3}},
		"solo opponent resigns":         {solo(0, resign, 0), []env.Action{pass}, ending{1, true, false, 2}},
		"solo second wins":              {solo(1, pass, 0), []env.Action{keep, keep}, ending{1, true, false, 3}},
		"solo second loses":             {solo(1, pass, 0), []env.Action{pass}, ending{-1, true, false, 3}},
		"solo second never moves":       {solo(1, keep, 0), nil, ending{-1, true, false, 3}},
		"solo truncates on its turn":    {solo(0, pass, 1), []env.Action{pass}, ending{0, false, true, 2}},
	} {
		step := play(t, test.env, test.actions...)
		if got := (ending{step.Reward, step.Terminated, step.Truncated, len(step.Info.Moves)}); got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
		if step.Observation[0] != float32(test.want.moves)/4 {
			t.Errorf("%s: the observation %v is not of the last position", name, step.Observation)
		}
		live := !step.Terminated
		if !slices.Equal(step.Info.Mask, []bool{live, live, live, false}) {
			t.Errorf("%s: the mask is %v", name, step.Info.Mask)
		}
		if _, err := test.env.Step(keep); errors.Is(err, env.ErrGameOver) != step.Done() {
			t.Errorf("%s: one more step gives %v", name, err)
		}
	}
}

func TestIllegalActionChangesNothing(t *testing.T) {
	e := env.New(raceGame, env.Settings{})
	if _, err := e.Step(keep); err == nil {
		t.Error("a step before Reset is accepted")
	}
	before := fmt.Sprint(play(t, e, pass), e.State())
	for _, action := range []env.Action{-1, never, never + 1} {
		step, err := e.Step(action)
		if after := fmt.Sprint(step, e.State()); !errors.Is(err, env.ErrIllegalAction) || after != before {
			t.Errorf("action %d gives %v and turns %s into %s", action, err, before, after)
		}
	}
}

func TestOpponentsIllegalActionEndsTheEpisode(t *testing.T) {
	step, err := env.NewSolo(raceGame, 1, always(never), env.Settings{}).Reset(1)
	if !errors.Is(err, env.ErrIllegalAction) || !step.Truncated {
		t.Errorf("got %+v, %v; want a truncated step and ErrIllegalAction", step, err)
	}
}

func TestSeedFixesTheEpisode(t *testing.T) {
	game := makeGame(t, "circlecat")
	e := env.NewSolo(game, 0, randomPlayer{}, env.Settings{})
	episode := func(seed uint64) string {
		step, err := e.Reset(seed)
		if e.Render() != game.Start(env.Rand(seed)).String() {
			t.Errorf("seed %d does not start at Start(Rand(%d))", seed, seed)
		}
		for err == nil && !step.Done() {
			step, err = e.Step(step.Info.Legal[0])
		}
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(step)
	}
	if first, other, again := episode(1), episode(2), episode(1); first != again || first == other {
		t.Error("an episode should depend on its seed and on nothing else")
	}
}

func TestStepHasTheShapeOfTheGame(t *testing.T) {
	game := makeGame(t, "circlecat:rows=5,cols=7")
	e := env.New(game, env.Settings{})
	step, shape := play(t, e), [3]int{game.Rows, game.Cols, len(game.Planes)}
	if shape != [3]int{5, 7, len(game.Planes)} || len(step.Observation) != shape[0]*shape[1]*shape[2] {
		t.Errorf("%d values for the shape %v", len(step.Observation), shape)
	}
	if len(step.Info.Mask) != len(game.Moves) {
		t.Errorf("a mask of %d for %d actions", len(step.Info.Mask), len(game.Moves))
	}
	if play(t, env.New(game, env.Settings{SkipObservation: true})).Observation != nil {
		t.Error("SkipObservation still observes")
	}
}
