package main

// These methods make the state env.Keyed, for the table learner and, on a small board, the solver.
// A key must hold all of the state. Networks need none: delete this file if it is in your way.

import (
	"fmt"

	"github.com/pounce/pounce/env"
)

// mostHeld is the highest value of a cell.
const mostHeld = 2

func (s *state) Key(dst []uint64, symmetry int) []uint64 {
	return append(board.Key(dst, symmetry, s.cells[:], mostHeld), uint64(s.toMove)|uint64(s.outcome)<<1|uint64(s.die)<<3)
}

func (s *state) SetKey(key []uint64) {
	rest := board.SetKey(key, s.cells[:], mostHeld)[0]
	s.toMove, s.outcome, s.die = env.Seat(rest&1), env.Outcome(rest>>1&3), int(rest>>3)
}

func (s *state) Position() string { return fmt.Sprint(s.cells, s.toMove, s.die) }
