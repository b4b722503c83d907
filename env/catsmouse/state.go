package catsmouse

import "github.com/pounce/pounce/env"

type state struct {
	grid    *grid
	cats    squares
	mouse   square
	toMove  env.Seat
	outcome env.Outcome
}

func (s *state) ToMove() env.Seat         { return s.toMove }
func (s *state) Outcome() env.Outcome     { return s.outcome }
func (s *state) CopyFrom(other env.State) { *s = *other.(*state) }
func (s *state) Clone() env.State         { return new(*s) }

func (s *state) free() squares { return s.grid.dark &^ (s.cats | s.mouse.set()) }

func (s *state) Legal(dst []env.Action) []env.Action {
	if s.outcome != env.Ongoing {
		return dst
	}
	movers, directions := s.mouse.set(), directionCount
	if s.toMove == catsSeat {
		movers, directions = s.cats, upRight+1
	}
	g, free := s.grid, s.free()
	for from := range movers.each() {
		for d := range directions {
			if g.target[from][d]&free != 0 {
				dst = append(dst, g.action[from][d])
			}
		}
	}
	return dst
}

func (s *state) Play(action env.Action) {
	m := s.grid.moves[action]
	if s.toMove == mouseSeat {
		s.mouse = m.to
	} else {
		s.cats ^= m.from.set() | m.to.set()
	}
	s.toMove = s.toMove.Other()
	s.outcome = s.judge()
}

func (s *state) judge() env.Outcome {
	g := s.grid
	switch {
	case g.lastRow.has(s.mouse), s.toMove == catsSeat && g.above(s.cats)&s.free() == 0:
		return env.Win(mouseSeat)
	case s.toMove == mouseSeat && g.around(s.mouse.set())&s.free() == 0:
		return env.Win(catsSeat)
	default:
		return env.Ongoing
	}
}

// Evaluate is minus the mouse's steps to the last row if the cats stood still. A mouse with no
// way there is worse off than any that has one, the more so the further back it is.
func (s *state) Evaluate() int {
	g := s.grid
	steps, unseen := 0, s.free()
	for front := s.mouse.set(); front != 0; steps++ {
		if front&g.lastRow != 0 {
			return -steps
		}
		front = g.around(front) & unseen
		unseen &^= front
	}
	return g.row[s.mouse] - g.size - squareLimit
}
