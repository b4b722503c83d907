// Mygame is the pounce command for one game. This file has its rules.
package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

const rows, cols, winningLine = 4, 6, 3

// A mirror must leave each roll as it is, so the columns cannot change places.
var board = env.NewBoard(rows, cols, env.TopBottom)

func init() {
	env.Register(env.Definition{
		Name:  "mygame",
		Title: "Mygame",
		Rules: "Roll a die, and put a piece on an empty cell of that column, such as c3 after a 3. A full column loses the turn. Three in a line win.",
		New: func(*spec.Values) (*env.Game, error) {
			return board.Complete(&env.Game{
				Seats:  [2]string{"x", "o"},
				Moves:  board.Cells(), // An action is an index into this list.
				Rolls:  []string{"1", "2", "3", "4", "5", "6"},
				Planes: []string{"mover", "opponent", "rolled"},
				Start:  func(*rand.Rand) env.State { return &state{} },
			})
		},
	})
}

// state has arrays and no slices, so that an assignment copies all of it.
type state struct {
	// cells holds 0 if empty, and otherwise the piece of a seat.
	cells [rows * cols]uint8
	// die is 0 until the mover has rolled.
	die     int
	toMove  env.Seat
	outcome env.Outcome
}

func piece(seat env.Seat) uint8 { return uint8(seat) + 1 }

func (s *state) ToMove() env.Seat         { return s.toMove }
func (s *state) Outcome() env.Outcome     { return s.outcome }
func (s *state) Clone() env.State         { return new(*s) }
func (s *state) CopyFrom(other env.State) { *s = *other.(*state) }

func (s *state) String() string {
	if s.die == 0 {
		return board.Text(s.cells[:], ".xo")
	}
	return board.Text(s.cells[:], ".xo") + fmt.Sprintln("rolled", s.die)
}

var fairDie = []float64{1.0 / 6, 1.0 / 6, 1.0 / 6, 1.0 / 6, 1.0 / 6, 1.0 / 6}

// Odds is nil unless a roll is due. Pounce then rolls, so the game never draws a random number.
func (s *state) Odds() []float64 {
	if s.die == 0 && s.outcome == env.Ongoing {
		return fairDie
	}
	return nil
}

// Roll plays an outcome, which is an index into Rolls.
func (s *state) Roll(outcome int) {
	s.die = outcome + 1
	if len(s.Legal(make([]env.Action, 0, rows))) == 0 {
		s.die, s.toMove = 0, s.toMove.Other()
	}
}

// Legal appends the legal actions in ascending order. It is not asked while a roll is due.
func (s *state) Legal(dst []env.Action) []env.Action {
	for cell, held := range s.cells {
		if held == 0 && cell%cols+1 == s.die {
			dst = append(dst, env.Action(cell))
		}
	}
	return dst
}

// Play makes a legal move. To give a seat another turn, leave toMove as it is.
func (s *state) Play(action env.Action) {
	s.cells[action] = piece(s.toMove)
	if s.isInLine(int(action)) {
		s.outcome = env.Win(s.toMove)
	} else if !slices.Contains(s.cells[:], 0) {
		s.outcome = env.Draw
	}
	s.die, s.toMove = 0, s.toMove.Other()
}

func (s *state) isInLine(cell int) bool {
	// beyond counts the like pieces that follow the cell in one direction.
	beyond := func(down, right int) (count int) {
		row, col := cell/cols+down, cell%cols+right
		for row >= 0 && row < rows && col >= 0 && col < cols && s.cells[row*cols+col] == s.cells[cell] {
			row, col, count = row+down, col+right, count+1
		}
		return count
	}
	for _, step := range [...][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		if 1+beyond(step[0], step[1])+beyond(-step[0], -step[1]) >= winningLine {
			return true
		}
	}
	return false
}

// Observe writes what a network sees: for each cell in turn, a value from -1 to 1 for each plane.
func (s *state) Observe(dst []float32) {
	clear(dst)
	for cell, held := range s.cells {
		switch held {
		case piece(s.toMove):
			dst[3*cell] = 1
		case piece(s.toMove.Other()):
			dst[3*cell+1] = 1
		}
		if cell%cols+1 == s.die {
			dst[3*cell+2] = 1
		}
	}
}
