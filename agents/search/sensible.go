package search

import "github.com/pounce/pounce/env"

// fewMoves is the most for which every reply is tried too. That costs their square.
const fewMoves = 12

// Sensible returns the moves that [Settings.Sensible] leaves in a position.
func (g *Gumbel) Sensible(state env.State) []env.Action { return g.lookahead.sensible(state, nil) }

// lookahead finds the sensible moves of a game that does not know its own.
type lookahead struct {
	after, further env.State
	replies        []env.Action
}

// sensible returns a move that wins at once, if there is one. Otherwise it leaves out those
// that lose at once or to the next move, unless all do.
func (l *lookahead) sensible(state env.State, dst []env.Action) []env.Action {
	if pruned, ok := state.(env.Pruned); ok {
		return pruned.Sensible(dst)
	}
	if l.after == nil {
		l.after, l.further = state.Clone(), state.Clone()
	}
	mover, legal, kept := state.ToMove(), state.Legal(dst), 0
	for _, action := range legal {
		l.after.CopyFrom(state)
		l.after.Play(action)
		switch outcome := l.after.Outcome(); {
		case outcome == env.Win(mover):
			return append(dst, action)
		case outcome == env.Win(mover.Other()):
		case len(legal) <= fewMoves && l.after.ToMove() != mover && env.Odds(l.after) == nil && l.winsAtOnce():
		default:
			legal[kept] = action
			kept++
		}
	}
	if kept == 0 {
		return legal
	}
	return legal[:kept]
}

func (l *lookahead) winsAtOnce() bool {
	l.replies = l.after.Legal(l.replies[:0])
	for _, reply := range l.replies {
		l.further.CopyFrom(l.after)
		l.further.Play(reply)
		if l.further.Outcome() == env.Win(l.after.ToMove()) {
			return true
		}
	}
	return false
}
