package arena

import (
	"slices"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// MaxMoves ends a game that cycles, as a draw.
const MaxMoves = 10_000

const (
	maxGames   = 10_000_000
	maxWorkers = 1024
)

// CheckGames refuses a number of games that is out of range.
func CheckGames(games int) error {
	if games < 1 || games > maxGames {
		return spec.Errorf("games is %d: must be from 1 to %d", games, maxGames)
	}
	return nil
}

// CheckWorkers refuses a number of workers that is out of range.
func CheckWorkers(workers int) error {
	if workers < 0 || workers > maxWorkers {
		return spec.Errorf("workers is %d: must be from 0 (all cores) to %d", workers, maxWorkers)
	}
	return nil
}

// CheckSeat refuses a seat that the agent cannot play.
func CheckSeat(agent *policy.Agent, seat env.Seat) error {
	switch {
	case seat != 0 && seat != 1:
		return spec.Errorf("seat is %d: must be 0 or 1", seat)
	case !slices.Contains(agent.Seats(), seat):
		return spec.Errorf("%s cannot play %s, only %s", agent.Name, agent.Game.Seats[seat], agent.Game.Seats[seat.Other()])
	}
	return nil
}
