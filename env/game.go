// Package env defines what a game is, and wraps any game as a gym environment.
//
// A game is a [Game], which describes it, and a [State], which plays it. The other
// interfaces here are optional extras of a State. A game's package calls [Register], after
// which [Make] builds it from a spec such as "circlecat:rows=7,cols=7", and [New],
// [NewSolo] and [NewVector] step through it with Gymnasium's contract.
package env

import (
	"context"
	"math/rand/v2"

	"github.com/pounce/pounce/env/spec"
)

// Seat is one of the two players, 0 or 1. Turns need not alternate.
type Seat int8

// Other returns the opposing seat.
func (s Seat) Other() Seat { return 1 - s }

// Action numbers a move, from 0 to len(Game.Moves)-1, or else a roll: see [RollAction].
type Action int

// Outcome says whether a game is over, and who won.
type Outcome int8

// The outcomes that have no winner. [Win] gives the other two.
const (
	Ongoing Outcome = iota
	Draw
	firstWin
)

// Win returns the outcome in which seat has won.
func Win(seat Seat) Outcome { return firstWin + Outcome(seat) }

// Reward is 1 if seat has won, -1 if it has lost and 0 otherwise.
func (o Outcome) Reward(seat Seat) float32 {
	switch o {
	case Win(seat):
		return 1
	case Win(seat.Other()):
		return -1
	default:
		return 0
	}
}

// State is a position. Of these methods only Clone and String may allocate, and only Play and
// CopyFrom may write to it, so that goroutines can share a state that none of them changes.
type State interface {
	// ToMove is the seat whose turn it is.
	ToMove() Seat
	Outcome() Outcome
	// Legal appends the legal actions in ascending order: none if and only if the game is over.
	Legal(dst []Action) []Action
	// Play makes a move, which must be legal.
	Play(Action)
	// Observe overwrites dst with what a network sees through the standard [Encoder]:
	// Rows × Cols × len(Planes) values, the planes of one cell side by side.
	Observe(dst []float32)
	Clone() State
	// CopyFrom makes this state equal to another of the same Game.
	CopyFrom(State)
	// String draws the board as text, with coordinates.
	String() string
}

// Game describes one game with its options fixed. It is read-only once made.
type Game struct {
	Seats [2]string
	// Moves names every action, in lower case. Two may share a name if they are never legal together.
	Moves []string
	// Rows, Cols and Planes shape the observation.
	Rows, Cols int
	Planes     []string
	// Start returns a new start position.
	Start func(*rand.Rand) State

	// The fields from here on are optional.

	// Rolls names each outcome of chance, in lower case, such as "1" to "6". The states must then be [Chance].
	Rolls []string
	// RandomStart says that Start draws from its source. Such a game's states should be [Pinned].
	RandomStart bool
	// ObservationVersion must be raised when the planes change meaning, so that networks
	// trained on the old ones are refused.
	ObservationVersion int
	// Encoders lists the ways of showing a position other than State.Observe.
	Encoders []Encoder
	// Respell turns a typed move, in lower case, into its name in Moves, or says why it has none.
	Respell func(move string) (string, error)
	// Grid lets convolutional networks play the game.
	Grid *Grid
	// Windows lists the groups of cells that decide the game together, such as its winning lines. A
	// pattern network reads these in place of those that it would find itself. Cells count row by row, from 0.
	Windows [][]int
	// Symmetries lists the symmetries other than the identity.
	Symmetries []Symmetry
	// Handicap gives a curriculum to a game in which one seat never wins by luck.
	Handicap *Handicap
	// Positions is a rough upper bound on the number of positions, by which the solver
	// refuses a hopeless board at once.
	Positions float64
	// Exact is the game's own solver.
	Exact *Exact

	// These are nil unless the game came from Make.
	definition *Definition
	options    *spec.Values
	settled    map[string]string
	reading    func() *reading
	// Both are nil until WithEncoder sets them.
	encoder, standard *Encoder
}

// ObservationSize is the length of the flat observation.
func (g *Game) ObservationSize() int { return g.Rows * g.Cols * len(g.Planes) }

// OutcomeName returns the winning seat's name, "draw", or "" for a game in progress.
func (g *Game) OutcomeName(o Outcome) string {
	switch o {
	case Ongoing:
		return ""
	case Draw:
		return "draw"
	default:
		return g.Seats[o-firstWin]
	}
}

// Turn is what a player is asked to answer. The player must not change its states.
type Turn struct {
	State State
	// Start and Moves, with any rolls among them, are how State came about.
	Start State
	Moves []Action
	// Position is the line of Start if it was set up, and is not a start of the game.
	Position string
	// Rand is the only randomness that a player may use.
	Rand *rand.Rand

	ctx context.Context
}

// WithContext returns the turn with a context, whose end makes a long search give up.
func (t Turn) WithContext(ctx context.Context) Turn {
	t.ctx = ctx
	return t
}

// Context returns the turn's context, or one that never ends.
func (t Turn) Context() context.Context {
	if t.ctx == nil {
		return context.Background()
	}
	return t.ctx
}

// Player picks moves. It may keep scratch memory, so it serves one goroutine, but its
// choice depends on the Turn alone.
type Player interface {
	Move(Turn) (Action, error)
}
