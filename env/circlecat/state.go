package circlecat

import (
	"slices"

	"github.com/pounce/pounce/env"
)

type state struct {
	board *board
	// open holds the cells that are not blocked, the cats' among them.
	open, cats cellSet
	// eats is how many are left. The cats share them.
	eats    int
	toMove  env.Seat
	outcome env.Outcome
}

func (s *state) ToMove() env.Seat         { return s.toMove }
func (s *state) Outcome() env.Outcome     { return s.outcome }
func (s *state) CopyFrom(other env.State) { *s = *other.(*state) }
func (s *state) Clone() env.State         { return new(*s) }

// Legal finds a move for either seat of an unfinished game. The last cat along a way out can
// take the next step of it, and a step leaves a free cell behind for the blocker.
func (s *state) Legal(dst []env.Action) []env.Action {
	b := s.board
	switch {
	case s.outcome != env.Ongoing:
	case s.toMove == catSeat:
		before := len(dst)
		for cat := range b.each(&s.cats) {
			for direction, step := range &b.steps {
				if to := cat + step; (s.open.has(to) || s.eats > 0) && !s.cats.has(to) {
					dst = append(dst, env.Action(b.stepActions[cat][direction]))
				}
			}
		}
		if b.cats > 1 {
			slices.Sort(dst[before:])
		}
	default:
		free := s.free()
		for at := range b.each(&free) {
			dst = append(dst, b.blockAction(at))
		}
	}
	return dst
}

func (s *state) Play(action env.Action) {
	if m := s.board.moves[action]; s.toMove == blockerSeat {
		s.open.remove(m.to)
		s.judge()
	} else {
		s.step(m.from, m.to)
	}
	s.toMove = s.toMove.Other()
}

func (s *state) step(from, to spot) {
	if from == unnamed {
		s.cats = cellSet{}
	} else {
		s.cats.remove(from)
	}
	s.cats.add(to)
	// A plain step can be retraced, so it never cuts the cats off. A wasted eat can.
	switch {
	case !s.open.has(to):
		s.open.add(to)
		s.eats--
		s.judge()
	case s.board.edge.has(to):
		s.outcome = env.Win(catSeat)
	}
}

// judge works out the outcome from the board. A cat can move aside, so none is in another's way.
func (s *state) judge() {
	switch b := s.board; {
	case b.overlap(&s.cats, &b.edge):
		s.outcome = env.Win(catSeat)
	case b.leadsOut(&s.open, &s.cats), s.eats > 0 && b.measure(byDistance, &s.open, &s.cats, s.eats) != unreachable:
		s.outcome = env.Ongoing
	default:
		s.outcome = env.Win(blockerSeat)
	}
}

// free returns the cells that can be blocked.
func (s *state) free() cellSet {
	free := s.open
	s.board.subtract(&free, &s.cats)
	return free
}

func (s *state) blocked() cellSet {
	blocked := s.board.all
	s.board.subtract(&blocked, &s.open)
	return blocked
}

// besideCats returns the cells that a cat can step on to.
func (s *state) besideCats() cellSet {
	ground := &s.open
	if s.eats > 0 {
		ground = &s.board.all
	}
	var w wavefront
	w.startFrom(s.board, ground, &s.cats)
	w.advance(s.board)
	return w.front
}

// eatsOn is how many eats are left once a cat is on a cell.
func (s *state) eatsOn(at spot) int {
	if s.open.has(at) {
		return s.eats
	}
	return s.eats - 1
}

// measureOn is how far from the edge a cat is once it is on a cell.
func (s *state) measureOn(at spot, by metric) int {
	var cell cellSet
	cell.add(at)
	return s.board.measure(by, &s.open, &cell, s.eatsOn(at))
}

// Evaluate ranks positions by the best cat's two-distance, then by its distance less the eats
// left. Two-distance assumes that the blocker moves next, so on the cats' turn all three are
// taken after their best step.
func (s *state) Evaluate() int {
	const far = 99
	cells := s.cats
	if s.toMove == catSeat {
		cells = s.besideCats()
	}
	least := far * (far + 2)
	for at := range s.board.each(&cells) {
		least = min(least, min(s.measureOn(at, byTwoDistance), far)*(far+1)+min(s.measureOn(at, byDistance), far)-s.eatsOn(at))
	}
	return least
}
