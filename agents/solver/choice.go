package solver

import (
	"math"

	"github.com/pounce/pounce/env"
)

// A position may have two solvers. The general one takes a small board, and tells the most: the
// quickest win, and every move that keeps it. A game's own takes larger boards. This file alone
// decides between them.

// Choice says which solvers to ask about a position, the general one first.
type Choice struct {
	// General is nil if the board is too large for it, or if it would add nothing.
	General *Solver
	// Refusal says why the general solver cannot take the board. It is nil for a small one.
	Refusal error
	// Own says that the game has a prover with some hope of the position. [NewProver] makes it.
	Own bool
}

// Choose picks the solvers for a position. In a game won on points the game's own finds the same moves
// sooner, so the general one is left out, unless a survey of the board is wanted, with its count of positions.
func Choose(game *env.Game, state env.State, megabytes int, survey bool) Choice {
	choice := Choice{Own: game.Exact != nil && !Hopeless(game, state, 0)}
	choice.General, choice.Refusal = New(game, megabytes)
	if _, scored := state.(env.Scored); scored && choice.Own && !survey {
		choice.General = nil
	}
	return choice
}

// NewProver returns the game's own prover, or else the general solver as one. Unlike [New] it
// refuses no board for its size, since a late position of any may be solved. When it runs out of
// memory, its error is a [spec.Error] that wraps [env.ErrOutOfMemory].
func NewProver(game *env.Game, settings env.ProverSettings) (env.Prover, error) {
	if game.Exact == nil {
		s, err := newSearch(game, settings.Megabytes)
		if err != nil {
			return nil, err
		}
		return generalProver{newSolver(s, settings.Megabytes)}, nil
	}
	if err := checkMemory(settings.Megabytes); err != nil {
		return nil, err
	}
	settings.Workers = max(1, settings.Workers)
	return ownProver{game.Exact.NewProver(settings), game, settings.Megabytes}, nil
}

// Hopeless says that a position is not worth trying within that many positions, or at all if that is 0.
func Hopeless(game *env.Game, state env.State, positions int) bool {
	return game.Exact != nil && game.Exact.Hopeless != nil && game.Exact.Hopeless(state, positions)
}

// Effort is how many positions are worth searching for one move of a game. That takes seconds at
// worst, and mostly far less.
func Effort(game *env.Game) int {
	const smallBoard, tacticsOnly = 500_000, 5000
	if game.Exact != nil {
		return game.Exact.ExpertPositions
	}
	if isSmall(game) {
		return smallBoard
	}
	return tacticsOnly
}

// Feasible says at once whether the usual [Effort] has any hope of solving a start.
func Feasible(game *env.Game, start env.State) bool {
	if game.Exact != nil {
		return !Hopeless(game, start, Effort(game))
	}
	return isSmall(game)
}

// isSmall judges a game that does not count its positions by the tree of a few random games.
func isSmall(game *env.Game) bool {
	s, err := newSearch(game, DefaultMegabytes)
	if err != nil {
		return false
	}
	positions := game.Positions
	if positions == 0 {
		const longEnoughToBeLarge = 200
		length, choices := game.Gauge(longEnoughToBeLarge)
		positions = math.Pow(float64(max(2, choices)), float64(length))
	}
	return s.mayHold(positions)
}
