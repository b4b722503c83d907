// Package record is a played game, and the files that keep it. It is light enough for the WebAssembly program.
package record

import (
	"time"

	"github.com/pounce/pounce/env"
)

// Game is the record of one game of a match.
type Game struct {
	// Number counts from 1 in each match. Games of one number share their start and opening.
	Number int `json:"number"`
	// Start is a spec that fixes the start position.
	Start string `json:"start"`
	// Agents names the player of each seat. Seat is that of the agent being scored.
	Agents map[string]string `json:"agents"`
	Seat   string            `json:"seat"`
	// Moves lead from Start to the end. The first Opening of them were drawn at random.
	Moves   []string `json:"moves"`
	Opening int      `json:"opening"`
	// Winner is a seat, or "draw".
	Winner string `json:"winner"`
	// Forfeit says why the loser forfeited, if it did. The moves then stop short of the end.
	Forfeit string `json:"forfeit,omitempty"`
	// Clock is that of the agent being scored. It alone differs when a match is repeated.
	Clock Clock `json:"-"`
}

// Opponent names the player of the seat that is not Seat.
func (g Game) Opponent() string {
	for seat, name := range g.Agents {
		if seat != g.Seat {
			return name
		}
	}
	return ""
}

// Replay checks the moves. It returns the game of Start, and the turn that follows the last move.
func (g Game) Replay() (*env.Game, env.Turn, error) {
	game, err := env.Make(g.Start)
	if err != nil {
		return nil, env.Turn{}, err
	}
	turn, err := game.Replay(game.Start(env.Rand(0)), g.Moves...)
	return game, turn, err
}

// Clock is the wall time that an agent took over some moves.
type Clock struct {
	Moves int
	Time  time.Duration
}

// Add counts more moves.
func (c *Clock) Add(more Clock) {
	c.Moves += more.Moves
	c.Time += more.Time
}

// PerMove is the mean time of a move, or 0 if there was none.
func (c Clock) PerMove() time.Duration { return c.Time / time.Duration(max(1, c.Moves)) }
