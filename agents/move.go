package agents

import (
	"github.com/pounce/pounce/agents/protocol"
	"github.com/pounce/pounce/env"
)

// MoveAfter returns the agent's move once these have been played from the start of its game, all
// in the game's notation. It returns [env.ErrGameOver] if they end the game. Equal moves get an
// equal answer. Goroutines may call it at once; for many games, [Agent.NewPlayer] is faster.
func (a *Agent) MoveAfter(moves ...string) (string, error) {
	turn, err := a.TurnAfter(1, moves...)
	if err != nil {
		return "", err
	}
	if turn.State.Outcome() != env.Ongoing {
		return "", env.ErrGameOver
	}
	player, err := a.NewPlayer()
	if err != nil {
		return "", err
	}
	defer Close(player)
	action, err := player.Move(turn)
	if err != nil {
		return "", err
	}
	return a.Game.Moves[action], nil
}

// TurnAfter plays moves from the start of the agent's game, which must be fixed. They must end the
// game or leave the agent to move. The turn's randomness comes from the seed and the game so far.
func (a *Agent) TurnAfter(seed uint64, moves ...string) (env.Turn, error) {
	return a.Protocol().Turn(protocol.Request{Moves: moves}, seed)
}

// Protocol returns the agent as a [protocol.Engine] takes it.
func (a *Agent) Protocol() protocol.Agent {
	return protocol.Agent{Name: a.Name, Game: a.Shown(), Seats: a.seats, NewPlayer: a.NewPlayer}
}
