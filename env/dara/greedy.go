package dara

import "github.com/pounce/pounce/env"

// merit ranks a move for the greedy player.
type merit int

const (
	allowsCapture merit = iota
	safe
	earnsCapture
	wins
)

type greedy struct{ legal []env.Action }

func (g *greedy) Move(turn env.Turn) (env.Action, error) {
	s := turn.State.(*state)
	if s.outcome != env.Ongoing {
		return 0, env.ErrGameOver
	}
	g.legal = s.Legal(g.legal[:0])
	best, highest := g.legal[:0], allowsCapture
	for _, action := range g.legal {
		switch m := s.merit(action); {
		case m > highest:
			best, highest = append(best[:0], action), m
		case m == highest:
			best = append(best, action)
		}
	}
	return best[turn.Rand.IntN(len(best))], nil
}

// merit judges a drop as if the slides began next, since by the last drop it is too late to block.
func (s *state) merit(action env.Action) merit {
	after := *s
	after.Play(action)
	switch {
	case after.outcome == env.Win(s.toMove):
		return wins
	case after.phase == capturing:
		return earnsCapture
	case after.outcome == env.Ongoing && after.threatens(s.toMove.Other()):
		return allowsCapture
	default:
		return safe
	}
}

// threatens says whether a seat has a slide that would earn a capture.
func (s *state) threatens(seat env.Seat) bool {
	var p lineMasks
	p.scan(s.placed[seat], s.empty())
	p.bar(s.barred[seat])
	_, intoThree := p.movers()
	return intoThree != 0 && s.exposed(seat.Other()) != 0
}
