package selfplay

import (
	"context"

	"github.com/pounce/pounce/env"
)

// Episode is one training game. It holds moves and not observations, which are a hundred
// times the size and are quick to make again.
type Episode struct {
	// Board is its place among the run's boards.
	Board int
	// Seed and Handicap give the start position.
	Seed     uint64
	Handicap float64
	Moves    []uint16
	// Outcome is Ongoing if the game was truncated.
	Outcome env.Outcome
	Targets []Target
	// Passes counts the positions that the network was asked about.
	Passes int
	// Reduced says that the moves are those of the simpler game: see [env.Reducible].
	Reduced bool
	// Dice says that the outcomes of rolls are among the moves.
	Dice bool
	// Bootstrap is the value output, for the first seat, where a vector actor's game was truncated.
	Bootstrap float32
}

// Start returns its first position, on its own board.
func (e *Episode) Start(game *env.Game) env.State {
	return game.WithHelp(e.Handicap).Start(env.Rand(e.Seed))
}

// Play makes one of its Moves, by the episode's rules.
func (e *Episode) Play(state env.State, move uint16) {
	switch {
	case e.Dice && env.Odds(state) != nil:
		env.Apply(state, env.RollAction(int(move)))
	case e.Reduced:
		env.PlayReduced(state, env.Action(move))
	default:
		state.Play(env.Action(move))
	}
}

// Begin returns the game's first turn, after any rolls.
func (g Game) Begin(ctx context.Context, game *env.Game) env.Turn {
	start := g.Start(game)
	turn := env.Turn{State: start.Clone(), Start: start, Rand: g.Rand}.WithContext(ctx)
	g.roll(&turn)
	return turn
}

// Step makes a move and the rolls that follow it.
func (g Game) Step(turn *env.Turn, action env.Action) {
	g.Play(turn.State, uint16(action))
	turn.Moves = append(turn.Moves, action)
	g.roll(turn)
}

// roll also brings the episode's moves up to the turn's.
func (g Game) roll(turn *env.Turn) {
	turn.Moves = env.Roll(turn.State, g.Rand, turn.Moves)
	for _, action := range turn.Moves[len(g.Moves):] {
		g.Moves = append(g.Moves, uint16(action))
	}
}

// Target is a position of an episode, and what to learn of it.
type Target struct {
	// Ply is the number of moves and rolls made before it.
	Ply int
	// Explored says that a move between here and the next target was drawn at random.
	Explored bool
	// Value and Policy are set by a learner that knows them when the game ends.
	Value  float32
	Policy []Share
	// Seat and LogProb are those of the move made, and are set for an on-policy learner alone.
	// Symmetry is the one under which the network saw the position.
	Seat     env.Seat
	Symmetry uint16
	LogProb  float32
	// Key is that of a position off the episode's moves, which a solver has labelled. Its Policy then lists
	// the right moves, of which any one will do.
	Key []uint64
}

// IsLabel says that a solver gave the target.
func (t *Target) IsLabel() bool { return t.Key != nil }

// Share is an action's weight in a policy, whose actions are in ascending order.
type Share struct{ Action, Weight uint16 }

// Discount is what is left of a value that lies that many moves ahead.
func Discount(discount float64, moves int) float32 {
	left := float32(1)
	for range moves {
		left *= float32(discount)
	}
	return left
}
