package envtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

func checkBaselines(game *env.Game) error {
	if game.Definition() == nil {
		return nil
	}
	for _, baseline := range game.Definition().Baselines {
		// These are too slow to try in every position.
		if baseline.OnRequest {
			continue
		}
		if err := checkBaseline(game, baseline); err != nil {
			return fmt.Errorf("%s: %w", baseline.Name, err)
		}
	}
	return nil
}

func checkBaseline(game *env.Game, baseline env.Baseline) error {
	defaults, err := spec.Parse("", baseline.Options)
	if err != nil {
		return err
	}
	reused := baseline.New(game, defaults)
	if err := defaults.Err(); err != nil {
		return err
	}
	return walk(game, func(turn env.Turn, _ env.Action) error {
		before := snapshotOf(game, turn.State)
		if len(before.legal) == 0 || baseline.Seats != nil && !slices.Contains(baseline.Seats, before.toMove) {
			return nil
		}
		seed := turn.Rand.Uint64()
		turn.Rand = env.Rand(seed)
		action, err := reused.Move(turn)
		if err != nil {
			return err
		}
		if !slices.Contains(before.legal, action) {
			return fmt.Errorf("it plays the illegal action %d", action)
		}
		if err := before.match(turn.State); err != nil {
			return fmt.Errorf("it changes the state: %w", err)
		}
		turn.Rand = env.Rand(seed)
		if again, err := baseline.New(game, defaults).Move(turn); err != nil || again != action {
			return errors.New("its choice depends on more than the turn")
		}
		return nil
	})
}
