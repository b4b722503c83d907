package analysis

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/arena"
)

const (
	// drawsPerPosition is how often an agent that plays at random is asked for its move.
	drawsPerPosition = 4
	// probedPositions is in how many positions any agent is asked that often, since another
	// program's randomness shows only in its answers.
	probedPositions = 200
)

var errTooManyPositions = errors.New("too many positions")

// lineSearch looks from one start for a line of the opponent that leaves the agent with less than
// perfect play would. It takes the agent's move to depend on the position alone, and not on the way there.
type lineSearch struct {
	*auditor
	// player is its own, so that several searches can run at once.
	player env.Player
	source countingSource
	rng    *rand.Rand
	// erratic says that the agent has changed its answer without drawing from rng.
	erratic bool

	start    env.State
	seen     positionSet
	searched int
	// complete says that the search ended within the limit of positions.
	complete bool
	// value is what perfect play gives from the start, and worst the lowest result found so far.
	value, worst solver.Result
	// defeat is a finished game with that result. It has no Start until worst is below value.
	defeat env.Turn
}

func (r *auditor) newLineSearch(seed uint64) *lineSearch {
	s := &lineSearch{auditor: r, seen: r.newPositionSet()}
	s.source.Seed(env.Seed(seed), 0)
	s.rng = rand.New(&s.source)
	return s
}

func (r *auditor) searchStart(ctx context.Context, _, index int) (s *lineSearch, err error) {
	s = r.newLineSearch(env.Seed(r.Seed, uint64(index)))
	// The search waits its turn to be counted, and its positions need not wait with it.
	defer func() { s.seen = positionSet{} }()
	s.start = r.start(index)
	s.value, err = r.result(ctx, s.start)
	if err != nil || s.value == solver.Loss {
		return s, err
	}
	s.player, s.worst = r.Agent.NewPlayer(), s.value
	defer policy.Close(s.player)
	search := s.depthFirst
	if r.Oracle.IsLarge() {
		search = s.bestFirst
	}
	err = search(ctx, env.Turn{State: s.start.Clone(), Start: s.start})
	s.complete = err == nil
	if errors.Is(err, errTooManyPositions) {
		return s, nil
	}
	return s, err
}

func (s *lineSearch) isRandom() bool { return s.erratic || s.source.draws > 0 }

// countingSource tells whether an agent plays at random.
type countingSource struct {
	rand.PCG
	draws int
}

func (s *countingSource) Uint64() uint64 {
	s.draws++
	return s.PCG.Uint64()
}

// expand counts a position, and returns the moves to follow from it. There are none if it has been
// seen before, or if it ends the game, which may then be the new defeat.
func (s *lineSearch) expand(ctx context.Context, turn env.Turn) ([]env.Action, error) {
	if outcome := turn.State.Outcome(); outcome != env.Ongoing {
		if result := solver.ResultOf(outcome, s.Seat); result < s.worst {
			s.worst, s.defeat = result, env.Turn{State: turn.State.Clone(), Start: turn.Start, Moves: slices.Clone(turn.Moves)}
		}
		return nil, nil
	}
	if !s.seen.insert(turn.State) {
		return nil, nil
	}
	if s.searched >= s.Positions {
		return nil, errTooManyPositions
	}
	s.searched++
	if s.Starts == 0 {
		s.Progress(s.sampled, s.searched)
	}
	return s.continuations(ctx, turn)
}

// depthFirst tries every line, and stops at the first loss.
func (s *lineSearch) depthFirst(ctx context.Context, turn env.Turn) error {
	actions, err := s.expand(ctx, turn)
	if len(actions) == 0 {
		return err
	}
	next := env.Turn{State: turn.State.Clone(), Start: turn.Start, Moves: append(turn.Moves, 0)}
	for i := 0; i < len(actions) && err == nil && s.worst > solver.Loss; i++ {
		next.State.CopyFrom(turn.State)
		next.State.Play(actions[i])
		next.Moves[len(turn.Moves)] = actions[i]
		err = s.depthFirst(ctx, next)
	}
	return err
}

// playOut finishes a game, with perfect play for the opponent.
func (s *lineSearch) playOut(ctx context.Context, turn env.Turn) (_ env.Turn, err error) {
	for turn.State.Outcome() == env.Ongoing {
		moves := make([]env.Action, 1)
		if turn.State.ToMove() == s.Seat {
			turn.Rand = s.rng
			moves[0], err = arena.Ask(ctx, s.Agent.Name, s.player, turn)
		} else {
			moves, err = s.Oracle.BestMoves(ctx, turn.State)
		}
		if err != nil {
			return turn, err
		}
		turn = arena.After(turn, moves[0])
	}
	return turn, nil
}

// continuations are all the opponent's moves, or those that the agent is seen to choose.
func (s *lineSearch) continuations(ctx context.Context, turn env.Turn) (actions []env.Action, err error) {
	if turn.State.ToMove() != s.Seat {
		return turn.State.Legal(nil), nil
	}
	turn.Rand = s.rng
	drawsBefore := s.source.draws
	for range drawsPerPosition {
		action, err := arena.Ask(ctx, s.Agent.Name, s.player, turn)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(actions, action) {
			actions = append(actions, action)
		}
		drew := s.source.draws > drawsBefore
		s.erratic = s.erratic || !drew && len(actions) > 1
		if !drew && !s.erratic && s.searched > probedPositions {
			break
		}
	}
	return actions, nil
}
