package baselines

import (
	"context"
	"math"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

const (
	maxDepth = 64
	// deepestPly ends a line of moves that cost no depth, in case it cycles.
	deepestPly = 1000
	// winScore, less the plies from the root, is above any evaluation.
	winScore = 1_000_000
)

// alphaBeta is a depth-limited principal variation search. What it remembers between moves
// only orders them, and so changes no value and no choice. Where a roll is due it takes the expectation.
type alphaBeta struct {
	depth int
	dice  bool
	plies []*ply
	// history weighs the cutoffs of each seat's actions.
	history [2][]int64

	ctx context.Context
	// err unwinds the search, whose values then mean nothing.
	err error
}

// ply is the scratch memory of one level of the search.
type ply struct {
	// rolling holds a child that has a roll due.
	child, rolling env.State
	// These are child again, or nil if the game lacks the extra.
	evaluated env.Evaluated
	unsettled env.Unsettled
	moves     []env.Action
	forecast  env.Forecast
	// killer is the latest move to cause a cutoff here.
	killer env.Action
}

func newAlphaBeta(game *env.Game, options *spec.Values) env.Player {
	return &alphaBeta{
		depth:   options.Int("depth", 1, maxDepth),
		dice:    game.HasDice(),
		history: [2][]int64{make([]int64, len(game.Moves)), make([]int64, len(game.Moves))},
	}
}

func (a *alphaBeta) Move(turn env.Turn) (env.Action, error) {
	a.ctx, a.err = turn.Context(), nil
	for _, weights := range a.history {
		for action := range weights {
			weights[action] /= 4
		}
	}
	depth := a.depth
	if unsettled, ok := turn.State.(env.Unsettled); !ok || !unsettled.Unsettled() {
		depth--
	}
	root := a.ply(turn.State, 0)
	root.moves = shuffledMoves(root.moves, turn.State, turn.Rand)
	best, alpha := root.moves[0], -winScore
	if len(root.moves) == 1 {
		return best, nil
	}
	for i, action := range root.moves {
		if value := a.moveValue(turn.State, action, i == 0, depth, 0, alpha, winScore); value > alpha {
			best, alpha = action, value
		}
		if a.err != nil {
			break
		}
	}
	return best, a.err
}

func (a *alphaBeta) ply(state env.State, level int) *ply {
	if level == len(a.plies) {
		p := &ply{child: state.Clone(), rolling: state.Clone()}
		p.evaluated, _ = p.child.(env.Evaluated)
		p.unsettled, _ = p.child.(env.Unsettled)
		a.plies = append(a.plies, p)
	}
	return a.plies[level]
}

// moveValue is the value of action for its mover, with depth left after it. A value that is
// not strictly between alpha and beta is only a bound.
func (a *alphaBeta) moveValue(state env.State, action env.Action, first bool, depth, level, alpha, beta int) int {
	p, mover := a.plies[level], state.ToMove()
	p.child.CopyFrom(state)
	p.child.Play(action)
	if !a.dice || env.Odds(p.child) == nil {
		return a.childValue(p, mover, first, depth, level+1, alpha, beta)
	}
	// Bounds cannot be averaged, so each roll gets the whole window.
	sum := 0.0
	p.rolling.CopyFrom(p.child)
	p.forecast.Each(p.rolling, func(after env.State, probability float64) {
		p.child.CopyFrom(after)
		sum += probability * float64(a.childValue(p, mover, true, depth, level+1, -winScore, winScore))
	})
	return int(math.Round(sum))
}

func (a *alphaBeta) childValue(p *ply, mover env.Seat, first bool, depth, level, alpha, beta int) int {
	if outcome := p.child.Outcome(); outcome != env.Ongoing {
		return int(outcome.Reward(mover)) * (winScore - level)
	}
	if p.unsettled == nil || !p.unsettled.Unsettled() {
		depth--
	}
	if depth < 0 || level == deepestPly {
		if p.evaluated == nil {
			return 0
		}
		return (1 - 2*int(mover)) * p.evaluated.Evaluate()
	}
	// A later move is seldom better, which a null window shows cheaply.
	if !first && beta > alpha+1 {
		if bound := a.valueFor(mover, p.child, depth, level, alpha, alpha+1); bound <= alpha || bound >= beta {
			return bound
		}
	}
	return a.valueFor(mover, p.child, depth, level, alpha, beta)
}

func (a *alphaBeta) valueFor(seat env.Seat, state env.State, depth, level, alpha, beta int) int {
	if state.ToMove() == seat {
		return a.value(state, depth, level, alpha, beta)
	}
	return -a.value(state, depth, level, -beta, -alpha)
}

// value is the best moveValue in an unfinished position.
func (a *alphaBeta) value(state env.State, depth, level, alpha, beta int) int {
	a.err = a.ctx.Err()
	// Nothing from here is better than winning with the next move, or worse than losing with it.
	switch soonest := winScore - level - 1; {
	case a.err != nil:
		return 0
	case soonest <= alpha:
		return soonest
	case -soonest >= beta:
		return -soonest
	}
	p, history := a.ply(state, level), a.history[state.ToMove()]
	p.moves = state.Legal(p.moves[:0])
	best := -winScore
	for i := range p.moves {
		// If the first few moves cause no cutoff, probably none will, and order is moot.
		const orderedMoves = 6
		if i < orderedMoves {
			bringBestForward(p.moves[i:], p.killer, history)
		}
		action := p.moves[i]
		best = max(best, a.moveValue(state, action, i == 0, depth, level, max(alpha, best), beta))
		if a.err != nil {
			break
		}
		if best >= beta {
			p.killer = action
			history[action] += int64((depth + 1) * (depth + 1))
			break
		}
	}
	return best
}

func bringBestForward(moves []env.Action, killer env.Action, history []int64) {
	best := 0
	for i, action := range moves {
		if action == killer {
			best = i
			break
		}
		if history[action] > history[moves[best]] {
			best = i
		}
	}
	moves[0], moves[best] = moves[best], moves[0]
}
