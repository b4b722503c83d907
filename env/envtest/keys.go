package envtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pounce/pounce/env"
)

func checkKeys(game *env.Game) error {
	decoded, ok := game.Start(env.Rand(games)).(env.Keyed)
	if !ok {
		return nil
	}
	length := len(decoded.Key(nil, 0))
	return walk(game, func(turn env.Turn, next env.Action) error {
		state := turn.State.(env.Keyed)
		key := state.Key(nil, 0)
		if len(key) != length {
			return fmt.Errorf("one key has %d words and another %d", length, len(key))
		}
		if !slices.Equal(state.Key([]uint64{1}, 0), append([]uint64{1}, key...)) {
			return errors.New("the key must be appended to dst, the same each time")
		}
		if position := state.Position(); position == "" || strings.ContainsAny(position, ",\n") {
			return fmt.Errorf("the position %q must be one line with no comma", position)
		}
		decoded.SetKey(key)
		return checkRestored(game, "SetKey", state, decoded, next)
	})
}

// checkRestored compares a state with what a method made of its key or its line, now and after a move.
func checkRestored(game *env.Game, method string, state, restored env.Keyed, next env.Action) error {
	if err := snapshotOf(game, state).match(restored); err != nil {
		return fmt.Errorf("%s gives another position: %w", method, err)
	}
	if !slices.Equal(restored.Key(nil, 0), state.Key(nil, 0)) || restored.Position() != state.Position() {
		return fmt.Errorf("%s turns %s into %s, or changes its key", method, state.Position(), restored.Position())
	}
	if state.Outcome() != env.Ongoing {
		return nil
	}
	// Were restored to move along with the game, it would already hold what the next key leaves out.
	after, restoredAfter := state.Clone(), restored.Clone()
	env.Apply(after, next)
	env.Apply(restoredAfter, next)
	if err := snapshotOf(game, after).match(restoredAfter); err != nil {
		return fmt.Errorf("%s leaves out something that %s depends on: %w", method, game.MoveName(next), err)
	}
	return nil
}

// readGames is fewer than games, because a line is slow to write and to read.
const readGames = 4

func checkReadable(game *env.Game) error {
	if _, ok := game.Start(env.Rand(0)).(env.Readable); !ok {
		return nil
	}
	err := walkGames(game, readGames, func(turn env.Turn, next env.Action) error {
		state := turn.State.(env.Keyed)
		read, err := game.ParsePosition(state.Position())
		if err != nil {
			return fmt.Errorf("SetPosition refuses %s: %w", state.Position(), err)
		}
		return checkRestored(game, "SetPosition", state, read.(env.Keyed), next)
	})
	if err != nil {
		return err
	}
	return checkBadLines(game)
}

// checkBadLines tries nonsense, which must be refused, and a line that is cut short or too long,
// which may happen to be a position but must not cause a panic.
func checkBadLines(game *env.Game) error {
	const nonsense = "not a position"
	line := game.Start(env.Rand(0)).(env.Keyed).Position()
	for _, bad := range []string{nonsense, "", line[:len(line)/2], line[:len(line)-1], line + line} {
		err := catch(func() error {
			if _, err := game.ParsePosition(bad); err == nil && bad == nonsense {
				return errors.New("it must be refused")
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("SetPosition(%.60q): %w", bad, err)
		}
	}
	return nil
}
