// Connectfour is the pounce command for a game of its own, with a grid. See docs/game-reference.md.
package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

const (
	rows, cols = 6, 7
	// A column has a spare bit on top, so that no line wraps round into the next.
	height = rows + 1
)

func init() {
	env.Register(env.Definition{
		Name:  "connectfour",
		Title: "Connect Four",
		Rules: "Take turns to drop a disc into a column, a to g. Four in a line win.",
		New: func(*spec.Values) (*env.Game, error) {
			return env.NewBoard(rows, cols, env.LeftRight).Complete(&env.Game{
				Seats:  [2]string{"x", "o"},
				Moves:  []string{"a", "b", "c", "d", "e", "f", "g"},
				Planes: []string{"mover", "opponent", "empty"},
				Start:  func(*rand.Rand) env.State { return &state{} },
			})
		},
	})
}

type state struct {
	// discs has a bit for each of a seat's discs, column by column, from the bottom up.
	discs   [2]uint64
	filled  [cols]int
	moves   int
	outcome env.Outcome
}

func (s *state) ToMove() env.Seat         { return env.Seat(s.moves % 2) }
func (s *state) Outcome() env.Outcome     { return s.outcome }
func (s *state) Clone() env.State         { return new(*s) }
func (s *state) CopyFrom(other env.State) { *s = *other.(*state) }

func (s *state) Legal(dst []env.Action) []env.Action {
	for col, count := range s.filled {
		if count < rows && s.outcome == env.Ongoing {
			dst = append(dst, env.Action(col))
		}
	}
	return dst
}

func (s *state) Play(col env.Action) {
	mover := s.ToMove()
	s.discs[mover] |= 1 << (int(col)*height + s.filled[col])
	s.filled[col]++
	s.moves++
	if s.moves == rows*cols {
		s.outcome = env.Draw
	}
	for _, step := range [...]int{1, height - 1, height, height + 1} {
		if pairs := s.discs[mover] & (s.discs[mover] >> step); pairs&(pairs>>(2*step)) != 0 {
			s.outcome = env.Win(mover)
		}
	}
}

// has is 1 if the seat has a disc on a cell. Cells are numbered row by row, from the top.
func (s *state) has(seat env.Seat, cell int) uint64 {
	return s.discs[seat] >> (cell%cols*height + rows - 1 - cell/cols) & 1
}

func (s *state) Observe(dst []float32) {
	for cell := range rows * cols {
		own, other := float32(s.has(s.ToMove(), cell)), float32(s.has(s.ToMove().Other(), cell))
		dst[3*cell], dst[3*cell+1], dst[3*cell+2] = own, other, 1-own-other
	}
}

func (s *state) String() string {
	var text strings.Builder
	text.WriteString("abcdefg\n")
	for cell := range rows * cols {
		text.WriteByte(".xo"[s.has(0, cell)+2*s.has(1, cell)])
		if cell%cols == cols-1 {
			fmt.Fprintln(&text)
		}
	}
	return text.String()
}
