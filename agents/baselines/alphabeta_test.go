package baselines_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/pounce/pounce/env"
)

// minimax returns the value for seat 0, and the moves that give it, with no pruning.
func minimax(state env.State, depth, plies int) (value int, best []env.Action) {
	if outcome := state.Outcome(); outcome != env.Ongoing {
		return int(outcome.Reward(0)) * (100_000 - plies), nil
	}
	if unsettled, ok := state.(env.Unsettled); !ok || !unsettled.Unsettled() {
		if depth == 0 {
			return state.(env.Evaluated).Evaluate(), nil
		}
		depth--
	}
	side, highest, child := 1-2*int(state.ToMove()), math.MinInt, state.Clone()
	for _, action := range state.Legal(nil) {
		child.CopyFrom(state)
		child.Play(action)
		switch value, _ := minimax(child, depth, plies+1); {
		case side*value > highest:
			highest, best = side*value, []env.Action{action}
		case side*value == highest:
			best = append(best, action)
		}
	}
	return side * highest, best
}

func TestAlphaBetaDrawsAmongTheMovesOfMinimax(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for gameSpec, deepest := range map[string]int{
		"dara:rows=4,cols=4,pieces=5,quiet=10": 4, "dots:rows=2,cols=2": 5, "catsmouse:size=6": 6, "circlecat:rows=5,cols=5": 4,
	} {
		game, rng := must(env.Make(gameSpec)), env.Rand(1)
		for depth := 1; depth <= deepest; depth++ {
			search := player(fmt.Sprint("alphabeta:depth=", depth), game)
			for _, state := range slices.Concat(randomGame(game, uint64(depth)), randomGame(game, uint64(deepest+depth))) {
				_, want := minimax(state, depth, 0)
				var got []env.Action
				for range 12 * len(want) {
					got = append(got, must(search.Move(env.Turn{State: state, Rand: rng})))
				}
				slices.Sort(got)
				if got = slices.Compact(got); !slices.Equal(got, want) {
					t.Fatalf("%s at depth %d: got %v, want %v in\n%s", gameSpec, depth, got, want, state)
				}
			}
		}
	}
}

func TestAlphaBetaDoesNotAllocate(t *testing.T) {
	game := must(env.Make("dara"))
	search, turn := player("alphabeta", game), env.Turn{State: randomGame(game, 1)[24], Rand: env.Rand(1)}
	if allocations := testing.AllocsPerRun(20, func() { must(search.Move(turn)) }); allocations > 0 {
		t.Errorf("a move makes %v allocations", allocations)
	}
}
