package protocol

import (
	"fmt"
	"slices"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
)

// Agent is who answers an engine's requests for one game.
type Agent struct {
	Name string
	// Game is shown through the encoder that the agent sees.
	Game *env.Game
	// Seats are those that it can play. Nil means both.
	Seats     []env.Seat
	NewPlayer func() (env.Player, error)
}

// FromPolicy returns a policy as an agent.
func FromPolicy(trained *policy.Policy) Agent {
	return Agent{Name: trained.Name(), Game: trained.Game(), NewPlayer: func() (env.Player, error) { return trained.NewPlayer(), nil }}
}

// Close ends the process behind a player, if there is one.
func Close(player env.Player) {
	if closer, ok := player.(interface{ Close() }); ok {
		closer.Close()
	}
}

// Turn returns what a request asks of the agent, in the agent's game. Its moves must end the game
// or leave the agent to move. The turn's randomness comes from the seed and the game so far.
func (a Agent) Turn(request Request, seed uint64) (env.Turn, error) {
	start, err := startOf(a.Game, request)
	if err != nil {
		return env.Turn{}, err
	}
	turn, err := a.Game.Replay(start, request.Moves...)
	if err != nil {
		return env.Turn{}, err
	}
	seat := turn.State.ToMove()
	if turn.State.Outcome() == env.Ongoing && a.Seats != nil && !slices.Contains(a.Seats, seat) {
		return env.Turn{}, fmt.Errorf("%s is to move, but %s plays only %s", a.Game.Seats[seat], a.Name, a.Game.Seats[seat.Other()])
	}
	if request.Position != "" {
		turn.Position = start.(env.Keyed).Position()
	}
	if request.Seed != nil {
		seed = *request.Seed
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

func startOf(game *env.Game, request Request) (env.State, error) {
	switch {
	case request.Position != "":
		return game.ParsePosition(request.Position)
	case request.Seed != nil:
		return game.Start(env.Rand(*request.Seed)), nil
	}
	start := game.Start(env.Rand(0))
	if game.RandomStart {
		return nil, fmt.Errorf("%s starts at random: give a spec that fixes the start, such as %s (a request may give a seed or a position instead)", game.Spec(), game.SpecOf(start))
	}
	return start, nil
}
