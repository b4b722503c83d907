package envtest

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pounce/pounce/env"
)

func checkLegalMoves(game *env.Game) error {
	return walk(game, func(turn env.Turn, next env.Action) error {
		state := turn.State
		legal, over := legalOf(state), state.Outcome() != env.Ongoing
		switch {
		case state.ToMove() != 0 && state.ToMove() != 1:
			return fmt.Errorf("seat %d is to move, but a game has only the seats 0 and 1", state.ToMove())
		case state.Outcome() < env.Ongoing || state.Outcome() > env.Win(1):
			return fmt.Errorf("the outcome is %d", state.Outcome())
		case next.IsRoll():
			return nil
		case over && len(legal) > 0:
			return errors.New("the game is over but has legal moves")
		case !over && len(legal) == 0:
			return errors.New("the game goes on but has no legal move")
		case !slices.Equal(state.Legal([]env.Action{-1}), append([]env.Action{-1}, legal...)):
			return errors.New("the moves must be appended to dst, the same each time")
		case over:
			return nil
		}
		named := map[string]bool{}
		for i, action := range legal {
			switch {
			case action < 0 || int(action) >= len(game.Moves):
				return fmt.Errorf("action %d is out of range", action)
			case i > 0 && action <= legal[i-1]:
				return fmt.Errorf("the actions %v are not ascending", legal)
			case named[game.Moves[action]]:
				return fmt.Errorf("two legal moves are named %q", game.Moves[action])
			}
			named[game.Moves[action]] = true
		}
		if parsed, err := game.ParseMove(state, game.Moves[next]); err != nil || parsed != next {
			return fmt.Errorf("the name %q does not parse back to action %d: write it in lower case, with no space", game.Moves[next], next)
		}
		return nil
	})
}

func checkObservations(game *env.Game) error {
	return walk(game, func(turn env.Turn, _ env.Action) error {
		observation := slices.Repeat([]float32{float32(math.NaN())}, game.ObservationSize())
		game.Observe(turn.State, observation)
		for i, value := range observation {
			if math.IsNaN(float64(value)) {
				return fmt.Errorf("%s is not overwritten, or is NaN", valueName(game, i))
			}
			if value < -1 || value > 1 {
				return fmt.Errorf("%s is %v, outside -1 to 1", valueName(game, i), value)
			}
			if value < 0 && game.Grid != nil && game.Planes[i%len(game.Planes)] == game.Grid.Focus {
				return fmt.Errorf("%s is %v, but the Focus plane weighs cells, and must not be negative", valueName(game, i), value)
			}
		}
		if !slices.Equal(observation, snapshotOf(game, turn.State).observation) {
			return errors.New("two observations of one position differ")
		}
		if turn.State.String() == "" {
			return errors.New("the board is drawn as an empty string")
		}
		return nil
	})
}

func checkCopies(game *env.Game) error {
	// One state receives every copy, so that whatever CopyFrom leaves behind shows.
	reused := game.Start(env.Rand(games))
	return walk(game, func(turn env.Turn, next env.Action) error {
		if err := checkCopy(game, turn, next, turn.State.Clone()); err != nil {
			return fmt.Errorf("by Clone: %w", err)
		}
		reused.CopyFrom(turn.State)
		if err := checkCopy(game, turn, next, reused); err != nil {
			return fmt.Errorf("by CopyFrom: %w", err)
		}
		return nil
	})
}

func checkCopy(game *env.Game, turn env.Turn, next env.Action, duplicate env.State) error {
	original := snapshotOf(game, turn.State)
	if err := original.match(duplicate); err != nil {
		return fmt.Errorf("the copy differs: %w", err)
	}
	if duplicate.String() != turn.State.String() {
		return errors.New("the copy is drawn differently")
	}
	if original.outcome != env.Ongoing {
		return nil
	}
	env.Apply(duplicate, next)
	if err := original.match(turn.State); err != nil {
		return fmt.Errorf("a move in the copy changed the original: %w", err)
	}
	return nil
}

func checkEvaluation(game *env.Game) error {
	const limit = 10_000
	return walk(game, func(turn env.Turn, next env.Action) error {
		evaluated, ok := turn.State.(env.Evaluated)
		if !ok || turn.State.Outcome() != env.Ongoing || next.IsRoll() {
			return nil
		}
		if value := evaluated.Evaluate(); value < -limit || value > limit {
			return fmt.Errorf("%d is outside ±%d", value, limit)
		}
		return nil
	})
}
