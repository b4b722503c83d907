package envtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pounce/pounce/env"
)

// readGames is fewer than games, because a line is slow to write and to read.
const readGames = 4

func checkReadable(game *env.Game) error {
	if _, ok := game.Start(env.Rand(0)).(env.Readable); !ok {
		return nil
	}
	err := walkGames(game, readGames, func(turn env.Turn, next env.Action) error {
		return checkRoundTrip(game, turn.State.(env.Keyed), next)
	})
	if err != nil {
		return err
	}
	return checkBadLines(game)
}

func checkRoundTrip(game *env.Game, state env.Keyed, next env.Action) error {
	line := state.Position()
	parsed, err := game.ParsePosition(line)
	if err != nil {
		return fmt.Errorf("SetPosition refuses %s: %w", line, err)
	}
	read := parsed.(env.Keyed)
	if err := look(game, state).match(read); err != nil {
		return fmt.Errorf("SetPosition gives another position: %w", err)
	}
	if !slices.Equal(read.Key(nil, 0), state.Key(nil, 0)) || read.Position() != line {
		return fmt.Errorf("SetPosition turns %s into %s, or changes its key", line, read.Position())
	}
	if state.Outcome() != env.Ongoing {
		return nil
	}
	after := state.Clone()
	after.Play(next)
	read.Play(next)
	if err := look(game, after).match(read); err != nil {
		return fmt.Errorf("SetPosition leaves out something that %s depends on: %w", game.Moves[next], err)
	}
	return nil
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
