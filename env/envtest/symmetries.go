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
		env.Apply(state, next)
		isImage := func(after env.State) bool { return slices.Equal(after.(env.Keyed).Key(nil, 0), state.Key(nil, number)) }
		if applyImage(image, &game.Symmetries[number-1], turn.State, next, isImage); !isImage(image) {
			return fmt.Errorf("the image of %s does not lead to the image of its result", game.MoveName(next))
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
			applyImage(image, symmetry, turn.State, next, func(after env.State) bool {
				result := turn.State.Clone()
				env.Apply(result, next)
				return snapshotOf(game, result).under(symmetry).match(after) == nil
			})
		}
		return nil
	})
}

// applyImage makes, in the image of a state, the image of its next action. A symmetry does not say what
// becomes of a roll, so that is the first of equal probability that fits: itself, if it does.
func applyImage(image env.State, symmetry *env.Symmetry, state env.State, next env.Action, fits func(after env.State) bool) {
	if !next.IsRoll() {
		image.Play(symmetry.Actions[next])
		return
	}
	odds := env.Odds(image)
	for _, roll := range env.PossibleRolls([]env.Action{next}, odds) {
		if roll.Probability(odds) != next.Probability(env.Odds(state)) {
			continue
		}
		after := image.Clone()
		if env.Apply(after, roll); fits(after) {
			image.CopyFrom(after)
			return
		}
	}
}
