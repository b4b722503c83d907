package envtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pounce/pounce/env"
)

func checkSymmetries(game *env.Game) error {
	check := checkMirroredPlay
	if _, ok := game.Start(env.Rand(0)).(env.Keyed); ok {
		check = checkMirroredKeys
	}
	for number := 1; number <= len(game.Symmetries); number++ {
		err := checkPermutations(game, &game.Symmetries[number-1])
		if err == nil {
			err = check(game, number)
		}
		if err != nil {
			return fmt.Errorf("symmetry %d: %w", number, err)
		}
	}
	return nil
}

func checkPermutations(game *env.Game, symmetry *env.Symmetry) error {
	cells, planes, actions := game.Rows*game.Cols, len(game.Planes), len(game.Moves)
	switch {
	case !isOneToOne(symmetry.Cells, cells, cells):
		return errors.New("its Cells are not a permutation")
	case symmetry.Planes != nil && !isOneToOne(symmetry.Planes, planes, planes):
		return errors.New("its Planes are not a permutation")
	case !isOneToOne(symmetry.Actions, actions, actions):
		return errors.New("its Actions are not a permutation")
	}
	return nil
}

// checkMirroredKeys builds the image of every position from its key.
func checkMirroredKeys(game *env.Game, number int) error {
	image := game.Start(env.Rand(0)).(env.Keyed)
	return walk(game, func(turn env.Turn, next env.Action) error {
		state := turn.State.Clone().(env.Keyed)
		image.SetKey(state.Key(nil, number))
		if err := snapshotOf(game, state).under(&game.Symmetries[number-1]).match(image); err != nil {
			return fmt.Errorf("in the image, %w", err)
		}
		if state.Outcome() != env.Ongoing {
			return nil
		}
		state.Play(next)
		image.Play(game.Image(next, number))
		if !slices.Equal(image.Key(nil, 0), state.Key(nil, number)) {
			return fmt.Errorf("the image of %s does not lead to the image of its result", game.Moves[next])
		}
		return nil
	})
}

// checkMirroredPlay plays the image of every move. With no key to build an image from, it can
// follow only the games whose start is its own image.
func checkMirroredPlay(game *env.Game, number int) error {
	symmetry := &game.Symmetries[number-1]
	var image env.State
	return walk(game, func(turn env.Turn, next env.Action) error {
		want := snapshotOf(game, turn.State).under(symmetry)
		if len(turn.Moves) == 0 {
			image = nil
			if slices.Equal(want.observation, snapshotOf(game, turn.Start).observation) {
				image = turn.Start.Clone()
			}
		}
		if image == nil {
			return nil
		}
		if err := want.match(image); err != nil {
			return fmt.Errorf("in the image, %w", err)
		}
		if want.outcome == env.Ongoing {
			image.Play(symmetry.Actions[next])
		}
		return nil
	})
}
