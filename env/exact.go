package env

import (
	"context"
	"errors"
	"io"
	"iter"
)

// Exact is a game's own solver, for positions far beyond the general one. It is an optional
// extra: [Game.Exact] is nil for a game, or a variant, that has none.
type Exact struct {
	NewProver func(ProverSettings) Prover
	// Check returns nil if the lines that [Prover.Prove] wrote for an unfinished position prove
	// the claim. It must not search, and must share nothing with the prover but the rules.
	Check func(state State, claim Claim, lines iter.Seq[string]) error
	// Hopeless, if set, says that a position is not worth trying within that many positions, or
	// at all if that is 0.
	Hopeless func(state State, positions int) bool
	// ExpertPositions is how many positions the agent expert may search for a move.
	ExpertPositions int
}

// ProverSettings are fixed for the life of a prover. None of them changes a [Claim].
type ProverSettings struct {
	// Megabytes bounds its memory, garbage included.
	Megabytes int
	// Workers is how many goroutines search at once, at least 1. With 1, a new prover always
	// gives the same answers to the same questions.
	Workers int
	// NewGuide, if set, returns a guide for one goroutine.
	NewGuide func() Guide
	// Proofs must be set if Prove is to be called.
	Proofs bool
}

// Guide tells a prover where to look first. It may be wrong, which only costs time.
type Guide interface {
	// Evaluate writes a logit for each legal action, and returns the value, from -1 to 1, for
	// the seat to move.
	Evaluate(state State, legal []Action, logits []float32) float32
}

// Prover solves the unfinished positions of one game, and remembers what it has proved. One
// goroutine at a time may call it. When it gives up, its error is the context's, [ErrOutOfPositions]
// or [ErrOutOfMemory], and only the answer's Positions is set.
type Prover interface {
	Solve(ctx context.Context, state State, question Question) (Answer, error)
	// Prove writes, as lines of text, a proof of the claim that Solve has just made of the position.
	Prove(ctx context.Context, state State, claim Claim, out io.Writer) error
}

// The limits that a prover can meet.
var (
	ErrOutOfPositions = errors.New("the limit of positions was reached")
	ErrOutOfMemory    = errors.New("the limit of memory was reached")
)

// Question says what is wanted of a prover.
type Question struct {
	// Positions, unless 0, is the most that it may search.
	Positions int
	// OutcomeOnly spares a prover the margin and the moves, which it may then leave out.
	OutcomeOnly bool
	// NoMoves spares it the moves.
	NoMoves bool
	// OneMove spares it all of them but the first.
	OneMove bool
	// Progress, if set, is told now and then how many positions have been searched, from any one goroutine at a time.
	Progress func(positions int)
}

// Claim is the result of a position under perfect play.
type Claim struct {
	Outcome Outcome
	// Margin is seat 0's final lead in a [Scored] game, the points so far included.
	Margin int
}

// Answer is what a prover found.
type Answer struct {
	Claim
	// Moves keep the claim, and are in ascending order. In a [Scored] game they are all that do.
	// In any other there is one: a winning move, or else the one that was hardest to refute.
	Moves []Action
	// Positions is how many were searched for this answer.
	Positions int
}
