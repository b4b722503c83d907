package search

import (
	"cmp"
	"slices"

	"github.com/pounce/pounce/env"
)

// Candidate is a move that a search weighed.
type Candidate struct {
	Action env.Action
	Visits int
	// Value is the move's worth to the seat that makes it, from -1 to 1.
	Value float32
	// Proved says that the sign of Value is the game's true result, and not an estimate.
	Proved bool
	// Line is the play that the search expects. It begins with Action, and ends where a roll is due.
	Line []env.Action
}

// Analyst is a player that can tell what it weighed.
type Analyst interface {
	// Candidates describes the latest move's search: the move played first, then the others by
	// their visits. It is empty if there was no search.
	Candidates() []Candidate
}

// Candidates implements [Analyst] for the latest search.
func (g *Gumbel) Candidates() []Candidate {
	if g.used == 0 {
		return nil
	}
	root := g.nodes[0]
	var candidates []Candidate
	for _, child := range root.visited {
		candidates = append(candidates, Candidate{
			Action: root.actions[child.edge], Visits: child.visits, Value: child.q(), Proved: child.solved, Line: child.line(),
		})
	}
	return Rank(candidates, root.actions[g.chosen])
}

// Rank puts candidates in the order that an [Analyst] gives them.
func Rank(candidates []Candidate, played env.Action) []Candidate {
	slices.SortStableFunc(candidates, func(a, b Candidate) int {
		switch played {
		case a.Action:
			return -1
		case b.Action:
			return 1
		}
		return cmp.Or(cmp.Compare(b.Visits, a.Visits), cmp.Compare(b.Value, a.Value))
	})
	return candidates
}

// line is the move that leads to n, and from there the proof or else the most visited moves.
func (n *node) line() (line []env.Action) {
	for n != nil {
		line = append(line, n.parent.actions[n.edge])
		if n.chance {
			break
		}
		if n.solved || len(n.visited) == 0 {
			n, _ = n.bestSolved()
		} else {
			n = slices.MaxFunc(n.visited, func(a, b *node) int { return cmp.Compare(a.visits, b.visits) })
		}
	}
	return line
}
