package env

// A game needs none of what is here. Grid and Handicap are optional fields of a Game, and each
// interface is an optional ability of a State, which a search or a learner finds by a type
// assertion. docs/game-reference.md says what each unlocks, and package envtest checks each contract.

import "math/rand/v2"

// Neighbourhood says which cells of a grid touch.
type Neighbourhood string

// The neighbourhoods.
const (
	// Hex has six neighbours; the second, fourth, … rows sit half a cell to the right.
	Hex Neighbourhood = "hex"
	// Square has eight neighbours.
	Square Neighbourhood = "square"
	// Cross has the four orthogonal neighbours.
	Cross Neighbourhood = "cross"
)

// Grid ties a game's actions to the cells of its observation.
type Grid struct {
	Neighbourhood Neighbourhood
	// Kinds is how many kinds of action a cell has.
	Kinds int
	// Slots gives cell×Kinds + kind for each action. Nil means that this is the action's number.
	Slots []int
	// Focus names a plane that marks the cells which decide the game, such as the cat's. It is never negative.
	// A network's value looks at these beside the whole board. It may be empty.
	Focus string
}

// Handicap draws start positions that favour the seat which a beginner cannot win with.
type Handicap struct {
	Seat Seat
	// Start draws a position with that much help, from 0 (about the usual starts) to 1.
	Start func(rng *rand.Rand, help float64) State
}

// WithHelp returns the game with its starts drawn from its Handicap, if it has one.
func (g *Game) WithHelp(help float64) *Game {
	if g.Handicap == nil {
		return g
	}
	helped := *g
	helped.RandomStart = true
	helped.Start = func(rng *rand.Rand) State { return g.Handicap.Start(rng, help) }
	return &helped
}

// Keyed is a State that tables and the solver can index.
type Keyed interface {
	State
	// Key appends an exact code of the position, of one length for the whole Game, with no
	// allocation. Symmetry 0 is the position itself, and i its image under Game.Symmetries[i-1].
	Key(dst []uint64, symmetry int) []uint64
	// SetKey makes this the position that key encodes.
	SetKey(key []uint64)
	// Position writes what the key holds as one readable line, with no comma.
	Position() string
}

// Readable is a Keyed state that can read a position's line.
type Readable interface {
	Keyed
	// SetPosition makes this the position that [Keyed.Position] writes as line, which is in lower
	// case with single spaces. It refuses, and says why, a line that is no position of the game.
	SetPosition(line string) error
}

// Scored is a Keyed state of a game that is won on points, which the solver solves by margin.
type Scored interface {
	Keyed
	// Lead is seat 0's points less seat 1's. At the end its sign gives the outcome.
	Lead() int
	// RestKey is like Key, but leaves out the points and the seat to move, on which the
	// points still to be won by the mover must not depend.
	RestKey(dst []uint64, symmetry int) []uint64
}

// OutcomeOfLead is how a [Scored] game ends with that lead.
func OutcomeOfLead(lead int) Outcome {
	switch {
	case lead > 0:
		return Win(0)
	case lead < 0:
		return Win(1)
	default:
		return Draw
	}
}

// Evaluated is a State with a heuristic for depth-limited search.
type Evaluated interface {
	// Evaluate is higher the better an unfinished position is for seat 0, within ±10,000.
	Evaluate() int
}

// Unsettled is a State in which a move may be the second half of a turn, such as a capture.
type Unsettled interface {
	// Unsettled says that the next move should cost a depth-limited search no depth.
	Unsettled() bool
}

// Pinned is a State of a game with random starts.
type Pinned interface {
	// StartOptions returns the options that make this start position the only one.
	// An empty value removes an option.
	StartOptions() map[string]string
}

// Explained is a State that can tell a person what is wrong with a move.
type Explained interface {
	// WhyIllegal gives the reason, such as "c3 is blocked", or "" if it knows none. The move
	// is in lower case, is not legal, and names no cell that is off the board.
	WhyIllegal(move string) string
}

// Pruned is a State that knows moves which are no better than another, so that a search can
// spend its simulations on the rest.
type Pruned interface {
	// Sensible appends some of the legal actions, in ascending order, with no allocation. One of
	// them at least must keep the result of perfect play.
	Sensible(dst []Action) []Action
}

// Reducible is a State whose game has a simpler one with the same winner.
type Reducible interface {
	// PlayReduced is Play, but may go on to any position with the same result under perfect play
	// and the same seat to move. What is legal from there must be legal after Play too.
	PlayReduced(Action)
}

// PlayReduced makes a move of the simpler game, if the state has one, or else a plain move.
func PlayReduced(state State, action Action) {
	if reducible, ok := state.(Reducible); ok {
		reducible.PlayReduced(action)
		return
	}
	state.Play(action)
}
