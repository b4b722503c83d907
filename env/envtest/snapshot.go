package envtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pounce/pounce/env"
)

// snapshot is what a player can learn of a position, by which two states are compared.
type snapshot struct {
	game        *env.Game
	toMove      env.Seat
	outcome     env.Outcome
	legal       []env.Action
	observation []float32
	odds        []float64
	// isImage allows the odds in any order, since a symmetry may turn one roll into another.
	isImage bool
}

// legalOf is empty while a roll is due.
func legalOf(state env.State) []env.Action {
	if env.Odds(state) != nil {
		return nil
	}
	return state.Legal(nil)
}

func snapshotOf(game *env.Game, state env.State) snapshot {
	v := snapshot{game, state.ToMove(), state.Outcome(), legalOf(state), make([]float32, game.ObservationSize()), slices.Clone(env.Odds(state)), false}
	game.Observe(state, v.observation)
	return v
}

// under returns what the snapshot should become under a symmetry.
func (v snapshot) under(symmetry *env.Symmetry) snapshot {
	image := v
	image.isImage, image.odds = true, slices.Sorted(slices.Values(v.odds))
	image.legal, image.observation = nil, make([]float32, len(v.observation))
	for _, action := range v.legal {
		image.legal = append(image.legal, symmetry.Actions[action])
	}
	slices.Sort(image.legal)
	symmetry.Observation(image.observation, v.observation)
	return image
}

// match returns nil if the state looks like the snapshot, and otherwise the first difference.
func (v snapshot) match(state env.State) error {
	game, got := v.game, snapshotOf(v.game, state)
	if v.isImage {
		slices.Sort(got.odds)
	}
	switch {
	case got.toMove != v.toMove:
		return fmt.Errorf("seat %d is to move, want %d", got.toMove, v.toMove)
	case got.outcome != v.outcome:
		return fmt.Errorf("the outcome is %q, want %q", game.OutcomeName(got.outcome), game.OutcomeName(v.outcome))
	case (got.odds == nil) != (v.odds == nil):
		return errors.New("a roll is due in only one of the two")
	case !slices.Equal(got.odds, v.odds):
		return fmt.Errorf("the odds are %.4g, want %.4g", got.odds, v.odds)
	case !slices.Equal(got.legal, v.legal):
		return fmt.Errorf("the legal moves are %v, want %v", game.MoveNames(got.legal), game.MoveNames(v.legal))
	}
	for i, want := range v.observation {
		if got.observation[i] != want {
			return fmt.Errorf("%s is %v, want %v", valueName(game, i), got.observation[i], want)
		}
	}
	return nil
}

// valueName says where an index of the flat observation lies.
func valueName(game *env.Game, index int) string {
	cell, plane := index/len(game.Planes), index%len(game.Planes)
	return fmt.Sprintf("plane %q at %s", game.Planes[plane], env.CellName(cell/game.Cols, cell%game.Cols))
}
