// Package arena holds what matches and the analysis share: the steps of a game, a pool that plays
// many in order, and the interval of their score. It is light enough for the WebAssembly program.
package arena

import (
	"context"
	"fmt"
	"slices"

	"github.com/pounce/pounce/env"
)

// Labels of a game's random streams.
const (
	StartStream = iota
	SeatStream
	OpeningStream
	DiceStream
)

// DrawStart returns the start of one game of a match.
func DrawStart(game *env.Game, seed uint64, index int) env.State {
	return game.Start(env.Rand(env.Seed(env.Seed(seed, uint64(index)), StartStream)))
}

// Ask gets a legal move from the player of a named agent.
func Ask(ctx context.Context, name string, player env.Player, turn env.Turn) (env.Action, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	action, err := player.Move(turn.WithContext(ctx))
	if err == nil && !slices.Contains(turn.State.Legal(nil), action) {
		err = fmt.Errorf("%w %d", env.ErrIllegalAction, action)
	}
	if err != nil {
		return 0, fmt.Errorf("%s, at move %d: %w", name, len(turn.Moves)+1, err)
	}
	return action, nil
}

// After returns the turn that follows a move, and leaves the given one unchanged.
func After(turn env.Turn, action env.Action) env.Turn {
	next := env.Turn{State: turn.State.Clone(), Start: turn.Start, Position: turn.Position, Moves: append(slices.Clip(turn.Moves), action)}
	env.Apply(next.State, action)
	return next
}
