package envtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pounce/pounce/env"
)

// checkPruning holds sensible and reduced moves to the rules. Only a solver could tell whether
// they keep the result.
func checkPruning(game *env.Game) error {
	return walk(game, func(turn env.Turn, next env.Action) error {
		if next.IsRoll() {
			return nil
		}
		legal := turn.State.Legal(nil)
		if pruned, ok := turn.State.(env.Pruned); ok {
			sensible := pruned.Sensible(nil)
			if len(sensible) == 0 && len(legal) > 0 || !isAmong(sensible, legal) {
				return fmt.Errorf("the sensible moves are %v: want some of %v, in that order", sensible, legal)
			}
		}
		if _, ok := turn.State.(env.Reducible); !ok || len(legal) == 0 {
			return nil
		}
		plain, reduced := turn.State.Clone(), turn.State.Clone()
		plain.Play(next)
		env.PlayReduced(reduced, next)
		if plain.ToMove() != reduced.ToMove() || !isAmong(legalOf(reduced), legalOf(plain)) {
			return errors.New("PlayReduced leaves another seat to move than Play does, or a move that Play does not")
		}
		return nil
	})
}

func isAmong(some, all []env.Action) bool {
	return slices.Equal(some, slices.DeleteFunc(slices.Clone(all), func(action env.Action) bool { return !slices.Contains(some, action) }))
}
