package circlecat

import "github.com/pounce/pounce/env"

// isPlain says that there is one cat, with no eats left. Only then do the lemmas of docs/proofs.md hold.
func (s *state) isPlain() bool { return s.board.cats == 1 && s.eats == 0 }

// PlayReduced burns, with each step, the cells that the cat could have reached sooner.
func (s *state) PlayReduced(action env.Action) {
	if s.toMove == blockerSeat || !s.isPlain() {
		s.Play(action)
		return
	}
	from, to := s.board.first(&s.cats), s.board.moves[action].to
	s.open.remove(from)
	for _, step := range &s.board.steps {
		if from+step != to {
			s.open.remove(from + step)
		}
	}
	s.Play(action)
	s.judge()
}

// Sensible keeps the exit beside the cat, if there is one. Otherwise it leaves out the blocks that
// the cat cannot reach.
func (s *state) Sensible(dst []env.Action) []env.Action {
	if s.outcome != env.Ongoing || !s.isPlain() {
		return s.Legal(dst)
	}
	b, cat := s.board, s.board.first(&s.cats)
	for _, step := range &b.steps {
		switch exit := cat + step; {
		case !b.edge.has(exit) || !s.open.has(exit):
		case s.toMove == catSeat:
			return append(dst, b.stepAction(cat, exit))
		default:
			return append(dst, b.blockAction(exit))
		}
	}
	if s.toMove == catSeat {
		return s.Legal(dst)
	}
	var w wavefront
	w.startFrom(b, &s.open, &s.cats)
	for w.advance(b) {
		b.subtract(&w.front, &b.edge)
	}
	reached := s.free()
	b.subtract(&reached, &w.unseen)
	for at := range b.each(&reached) {
		dst = append(dst, b.blockAction(at))
	}
	return dst
}
