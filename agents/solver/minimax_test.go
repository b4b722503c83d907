package solver_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
)

// minimax tries every move of every position, with no pruning, symmetries or RestKey.
type minimax map[[4]uint64]verdict

type verdict struct {
	value solver.Value
	best  []env.Action
}

func (m minimax) solve(state env.State) verdict {
	var key [4]uint64
	copy(key[:], state.(env.Keyed).Key(nil, 0))
	if known, found := m[key]; found {
		return known
	}
	mover := state.ToMove()
	v := verdict{value: solver.Value{Result: solver.Result(state.Outcome().Reward(mover))}}
	points, scored := state.(env.Scored)
	if scored {
		v.value.Margin = points.Lead() * (1 - 2*int(mover))
	}
	for i, action := range state.Legal(nil) {
		child := state.Clone()
		child.Play(action)
		value := m.solve(child).value
		if child.ToMove() != mover {
			value.Result, value.Margin = -value.Result, -value.Margin
		}
		if !scored && value.Result != solver.Draw {
			value.Plies++
		}
		switch order := prefer(value, v.value); {
		case i == 0 || order > 0:
			v = verdict{value, []env.Action{action}}
		case order == 0:
			v.best = append(v.best, action)
		}
	}
	m[key] = v
	return v
}

func prefer(a, b solver.Value) int {
	return cmp.Or(cmp.Compare(a.Result, b.Result), a.Margin-b.Margin, int(a.Result)*(b.Plies-a.Plies))
}

// randomPositions returns every position of some random games, the finished ones included.
func randomPositions(game *env.Game, games uint64) (positions []env.State) {
	for seed := range games {
		rng := env.Rand(seed)
		for state := game.Start(rng); ; {
			positions = append(positions, state.Clone())
			legal := state.Legal(nil)
			if len(legal) == 0 {
				break
			}
			state.Play(legal[rng.IntN(len(legal))])
		}
	}
	return positions
}

func TestAgreesWithMinimax(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	for _, gameSpec := range []string{
		"dots:rows=2,cols=2",
		"dots:rows=1,cols=4",
		"catsmouse:size=6",
		"circlecat:rows=5,cols=4,blocks=8-10",
		"dara:rows=3,cols=3,pieces=3",
		"dara:rows=3,cols=3,pieces=4,quiet=7",
		"dara:rows=3,cols=3,pieces=4,quiet=12,protect=false",
		"dara:rows=3,cols=4,pieces=3,quiet=3",
	} {
		game, exact := open(gameSpec, 16)
		plain := minimax{}
		for _, state := range randomPositions(game, 40) {
			want := plain.solve(state)
			result := must(exact.Result(t.Context(), state))
			got := verdict{must(exact.Value(t.Context(), state)), must(exact.BestMoves(t.Context(), state))}
			if result != want.value.Result || got.value != want.value || !slices.Equal(got.best, want.best) {
				t.Fatalf("%s: got %d and %+v, want %+v in\n%s", gameSpec, result, got, want, state)
			}
		}
	}
}

// With three pieces each the first capture wins, so a win counts only if its slides fit the limit.
func TestQuietLimitTurnsSlowWinsIntoDraws(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	const board, drops, limit = "dara:rows=3,cols=4,pieces=3,quiet=", 6, 3
	patientGame, patient := open(board+"60", 64)
	hastyGame, hasty := open(fmt.Sprint(board, limit), 64)
	var kept, drawn int
	for seed := range uint64(200) {
		rng := env.Rand(seed)
		long, short := patientGame.Start(rng), hastyGame.Start(rng)
		for range drops {
			legal := long.Legal(nil)
			action := legal[rng.IntN(len(legal))]
			long.Play(action)
			short.Play(action)
		}
		want := must(patient.Value(t.Context(), long))
		switch slides := want.Plies - 1; {
		case slides > limit:
			want = solver.Value{Result: solver.Draw}
			drawn++
		case slides > 0:
			kept++
		}
		if got := must(hasty.Value(t.Context(), short)); got != want {
			t.Fatalf("got %+v, want %+v in\n%s", got, want, short)
		}
	}
	if kept == 0 || drawn == 0 {
		t.Errorf("%d wins were kept and %d drawn, want some of each", kept, drawn)
	}
}
