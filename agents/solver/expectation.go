package solver

// With dice no result can be proved, but each position has an expected one under perfect play. Positions
// may repeat, so their values depend on each other in circles. Tarjan's search (1972) finds each group of
// positions that can all reach each other, after all those that it leads to. Value iteration then settles
// that group alone. Play that never ends counts as a draw.

import (
	"context"
	"errors"
	"math"
	"sync"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/inference"
)

// ErrDice is wrapped by the refusal to prove anything of a game with dice.
var ErrDice = errors.New("has dice, so no result can be proved: solve gives the chance of winning, and perfect plays for it")

const (
	// hurry is what is left of a value after a move, so that a sure winner makes progress.
	hurry = 1 - 1e-7
	// Values are settled once they change by less than settled, and count as equal within tied.
	settled, tied = 1e-11, 1e-9
	mostSweeps    = 100_000
	// A position's place is 0 until it is visited, then its height on the stack, and at last done.
	done = math.MaxInt32
)

// Expectation solves a game with dice, and remembers what it has solved. Goroutines may share it, and take turns.
type Expectation struct {
	turns       sync.Mutex
	game        *env.Game
	megabytes   int
	folder      *env.Folder
	state, next env.Keyed
	actions     []env.Action

	// These are by position. A value is for the seat to move, from -1 to 1.
	index  *inference.Index
	values []float64
	places []int32
	// stack holds the positions that are not yet settled, and links their moves or rolls.
	stack []unsettled
	links []link
}

type unsettled struct {
	position, first, end int32
	chance               bool
}

// link has the probability of a roll, or 1 for a move. It is negative where the seat changes.
type link struct {
	to     int32
	weight float64
}

// NewExpectation returns a solver that may use that many megabytes.
func NewExpectation(game *env.Game, megabytes int) (*Expectation, error) {
	start, keyed := game.Start(env.Rand(0)).(env.Keyed)
	switch err := checkMemory(megabytes); {
	case err != nil:
		return nil, err
	case !keyed:
		return nil, notKeyed(game)
	}
	return &Expectation{
		game: game, megabytes: megabytes, folder: env.NewFolder(game), state: start, next: start.Clone().(env.Keyed),
		index: inference.NewIndex(len(start.Key(nil, 0))),
	}, game.Verify()
}

// Value is a seat's expected reward. A roll may be due.
func (e *Expectation) Value(ctx context.Context, state env.State, seat env.Seat) (float64, error) {
	e.turns.Lock()
	defer e.turns.Unlock()
	position := e.find(state.(env.Keyed))
	if _, err := e.visit(ctx, position); err != nil {
		e.index, e.values, e.places, e.stack, e.links = inference.NewIndex(e.index.Words()), nil, nil, nil, nil
		return 0, err
	}
	if state.ToMove() != seat {
		return -e.values[position], nil
	}
	return e.values[position], nil
}

// BestMoves returns those of the highest expected reward, in ascending order. No roll may be due.
func (e *Expectation) BestMoves(ctx context.Context, state env.State) (best []env.Action, err error) {
	highest, after := math.Inf(-1), state.Clone()
	for _, action := range state.Legal(nil) {
		after.CopyFrom(state)
		after.Play(action)
		switch value, err := e.Value(ctx, after, state.ToMove()); {
		case err != nil:
			return nil, err
		case value > highest+tied:
			best, highest = append(best[:0], action), value
		case value >= highest-tied:
			best = append(best, action)
		}
	}
	return best, nil
}

// Stored is the number of positions met. Symmetric ones count once.
func (e *Expectation) Stored() int {
	e.turns.Lock()
	defer e.turns.Unlock()
	return e.index.Len()
}

func (e *Expectation) find(state env.Keyed) int32 {
	key, _ := e.folder.Fold(state.Key)
	position := e.index.Find(key)
	if position < 0 {
		position = e.index.Add(key)
		e.values, e.places = append(e.values, float64(state.Outcome().Reward(state.ToMove()))), append(e.places, 0)
		if state.Outcome() != env.Ongoing {
			e.places[position] = done
		}
	}
	return int32(position)
}

// visit returns the lowest place on the stack that a position can reach.
func (e *Expectation) visit(ctx context.Context, position int32) (lowest int32, err error) {
	if e.places[position] != 0 {
		return e.places[position], nil
	}
	// The stack's share allows for this function's own frame.
	const perPosition, perUnsettled, perLink = 12, 200, 16
	if e.index.Bytes()+perPosition*len(e.values)+perUnsettled*len(e.stack)+perLink*len(e.links) > e.megabytes<<20 {
		return 0, tooLarge(e.game, e.megabytes)
	}
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	own := e.expand(position)
	e.stack = append(e.stack, own)
	e.places[position], lowest = int32(len(e.stack)), int32(len(e.stack))
	for at := own.first; at < own.end; at++ {
		reached, err := e.visit(ctx, e.links[at].to)
		if err != nil {
			return 0, err
		}
		lowest = min(lowest, reached)
	}
	if lowest < e.places[position] {
		return lowest, nil
	}
	err = e.settle(ctx, e.stack[lowest-1:])
	e.stack, e.links = e.stack[:lowest-1], e.links[:own.first]
	return done, err
}

func (e *Expectation) expand(position int32) unsettled {
	e.state.SetKey(e.index.Key(int(position)))
	first, odds := len(e.links), env.Odds(e.state)
	e.actions = env.Choices(e.actions[:0], e.state)
	for _, action := range e.actions {
		e.next.CopyFrom(e.state)
		env.Apply(e.next, action)
		weight := hurry
		if odds != nil {
			weight = action.Probability(odds)
		}
		if e.next.ToMove() != e.state.ToMove() {
			weight = -weight
		}
		e.links = append(e.links, link{e.find(e.next), weight})
	}
	return unsettled{position, int32(first), int32(len(e.links)), odds != nil}
}

// settle sweeps over a group, the latest first, until its values stay as they are.
func (e *Expectation) settle(ctx context.Context, group []unsettled) error {
	for range mostSweeps {
		change := 0.0
		for i := len(group) - 1; i >= 0; i-- {
			u := group[i]
			sum, best := 0.0, -1.0
			for _, l := range e.links[u.first:u.end] {
				worth := l.weight * e.values[l.to]
				if sum += worth; worth > best {
					best = worth
				}
			}
			if u.chance {
				best = sum
			}
			change += math.Abs(best - e.values[u.position])
			e.values[u.position], e.places[u.position] = best, done
		}
		if change < settled*float64(len(group)) || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return spec.Errorf("%s cannot be solved, since play can go on for ever: it needs a move limit that is part of its key", e.game.Spec())
}
