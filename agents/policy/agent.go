// Package policy defines the [Agent], which is anything that picks moves, reads agents' names, and
// plays trained checkpoints. It links none of Gorgonia, Viper, protobuf or NATS.
//
// Import the package of your game beside it. For a built-in policy, also import that game's
// package under agents/pretrained, and call [Pretrained].
package policy

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/inference"
)

// Agent is a way of playing one game: a baseline, a trained policy or a program. Goroutines may
// share it, each with a player of its own.
type Agent struct {
	Name string
	// Source is the name that it was read from, without any label.
	Source string
	Game   *env.Game
	// Checkpoint is what a trained agent plays from, with its network fitted to the board, and
	// Options say how. It is nil for any other agent.
	Checkpoint *inference.Checkpoint
	Options    Options
	// MoveLimit is how long a program may take over a move, and StartLimit how much longer over its
	// first. They bind no other agent.
	MoveLimit, StartLimit time.Duration
	// Command is a program and its arguments, and Folder is where it runs. Any other agent has none.
	Command []string
	Folder  string

	shown     *env.Game
	seats     []env.Seat
	newPlayer func() env.Player
}

// FromPlayer makes an agent of any player. NewPlayer is called once for each goroutine. With no
// seats given, the agent plays both.
func FromPlayer(name string, game *env.Game, newPlayer func() env.Player, seats ...env.Seat) *Agent {
	return &Agent{Name: name, Game: game, seats: seats, newPlayer: newPlayer}
}

// NewPlayer returns a player for one goroutine. Give it to [Close] when its games are over.
// That of a network is an [Advisor] and a [search.Analyst].
func (a *Agent) NewPlayer() env.Player { return a.newPlayer() }

// Close ends the process behind a player, if there is one.
func Close(player env.Player) {
	if closer, ok := player.(interface{ Close() }); ok {
		closer.Close()
	}
}

// Seats returns the seats that the agent can play.
func (a *Agent) Seats() []env.Seat {
	if a.seats == nil {
		return []env.Seat{0, 1}
	}
	return slices.Clone(a.seats)
}

// KeepToSeat limits the agent to one of its seats.
func (a *Agent) KeepToSeat(seat env.Seat) error {
	if !slices.Contains(a.Seats(), seat) {
		return spec.Errorf("%s cannot play %s, only %s", a.Name, a.Game.Seats[seat], a.Game.Seats[seat.Other()])
	}
	a.seats = []env.Seat{seat}
	return nil
}

// Shown returns the game as the agent sees it: through its network's encoder, if it has one.
func (a *Agent) Shown() *env.Game { return cmp.Or(a.shown, a.Game) }

// MoveAfter returns the agent's move once these have been played from the start of its game, all
// in the game's notation. It returns [env.ErrGameOver] if they end the game, and an error if a roll is due.
// Equal moves get an equal answer. Goroutines may call it at once; for many games, [Agent.NewPlayer] is faster.
func (a *Agent) MoveAfter(moves ...string) (string, error) {
	turn, err := a.TurnAfter(nil, 1, moves...)
	if err != nil {
		return "", err
	}
	if turn.State.Outcome() != env.Ongoing {
		return "", env.ErrGameOver
	}
	if odds := env.Odds(turn.State); odds != nil {
		return "", fmt.Errorf("a roll is due: draw it, and add it to the moves, as in %s", a.Game.MoveName(env.PossibleRolls(nil, odds)[0]))
	}
	player := a.NewPlayer()
	defer Close(player)
	action, err := player.Move(turn)
	if err != nil {
		return "", err
	}
	return a.Game.Moves[action], nil
}

// TurnAfter plays moves from a start, where nil means the game's own, which must then be fixed. They
// must end the game, or leave a roll due or the agent to move. The turn's randomness comes from the seed and the game so far.
func (a *Agent) TurnAfter(start env.State, seed uint64, moves ...string) (env.Turn, error) {
	if start == nil {
		start = a.Game.Start(env.Rand(0))
		if a.Game.RandomStart {
			return env.Turn{}, fmt.Errorf("%s starts at random: give a spec that fixes the start, such as %s (a request may give a seed or a position instead)",
				a.Game.Spec(), a.Game.SpecOf(start))
		}
	}
	turn, err := a.Game.Replay(start, moves...)
	if err != nil {
		return env.Turn{}, err
	}
	if seat := turn.State.ToMove(); turn.State.Outcome() == env.Ongoing && env.Odds(turn.State) == nil && !slices.Contains(a.Seats(), seat) {
		return env.Turn{}, fmt.Errorf("%s is to move, but %s plays only %s", a.Game.Seats[seat], a.Name, a.Game.Seats[seat.Other()])
	}
	for _, letter := range []byte(start.String()) {
		seed = env.Seed(seed, uint64(letter))
	}
	for _, action := range turn.Moves {
		seed = env.Seed(seed, uint64(action))
	}
	turn.Rand = env.Rand(seed)
	return turn, nil
}
