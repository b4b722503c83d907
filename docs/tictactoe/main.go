// Tictactoe is the pounce command for a game of its own. See docs/game-reference.md.
package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/pounce/pounce/cmd/cli"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

func main() { cli.Main() }

func init() {
	env.Register(env.Definition{
		Name:  "tictactoe",
		Title: "Tic-tac-toe",
		Rules: "Take turns to mark an empty cell, such as b2. Three in a line win.",
		New: func(*spec.Values) (*env.Game, error) {
			return &env.Game{
				Seats: [2]string{"x", "o"},
				Moves: env.NewBoard(3, 3, env.NoMirrors).Cells(),
				Rows:  3, Cols: 3, Planes: []string{"mover", "opponent"},
				Start: func(*rand.Rand) env.State { return &state{} },
			}, nil
		},
	})
}

const cells = 9

// In octal, each digit is a row.
var lines = []uint64{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421}

type state struct {
	// marks has a bit for each cell that a seat has marked.
	marks  [2]uint64
	toMove env.Seat
}

func (s *state) ToMove() env.Seat         { return s.toMove }
func (s *state) Clone() env.State         { return new(*s) }
func (s *state) CopyFrom(other env.State) { *s = *other.(*state) }

func (s *state) hasLine(seat env.Seat) bool {
	return slices.ContainsFunc(lines, func(line uint64) bool { return s.marks[seat]&line == line })
}

func (s *state) Outcome() env.Outcome {
	if last := s.toMove.Other(); s.hasLine(last) {
		return env.Win(last)
	}
	if s.marks[0]|s.marks[1] == 0o777 {
		return env.Draw
	}
	return env.Ongoing
}

func (s *state) Legal(dst []env.Action) []env.Action {
	if s.Outcome() != env.Ongoing {
		return dst
	}
	for cell := range env.Action(cells) {
		if (s.marks[0]|s.marks[1])>>cell&1 == 0 {
			dst = append(dst, cell)
		}
	}
	return dst
}

func (s *state) Play(cell env.Action) {
	s.marks[s.toMove] |= 1 << cell
	s.toMove = s.toMove.Other()
}

func (s *state) Observe(dst []float32) {
	for cell := range cells {
		dst[2*cell] = float32(s.marks[s.toMove] >> cell & 1)
		dst[2*cell+1] = float32(s.marks[s.toMove.Other()] >> cell & 1)
	}
}

func (s *state) String() string {
	board := s.Position()
	return fmt.Sprintf("  abc\n1 %s\n2 %s\n3 %s\n", board[:3], board[3:6], board[6:])
}

// The next three methods make the state env.Keyed, for tabular Q-learning and the solver.

func (s *state) Key(dst []uint64, _ int) []uint64 {
	return append(dst, s.marks[0]|s.marks[1]<<cells|uint64(s.toMove)<<(2*cells))
}

func (s *state) SetKey(key []uint64) {
	s.marks = [2]uint64{key[0] & 0o777, key[0] >> cells & 0o777}
	s.toMove = env.Seat(key[0] >> (2 * cells))
}

func (s *state) Position() string {
	var board [cells]byte
	for cell := range board {
		board[cell] = ".xo"[s.marks[0]>>cell&1+s.marks[1]>>cell&1*2]
	}
	return string(board[:])
}

// SetPosition makes the state env.Readable, so that a game can start from any position.
func (s *state) SetPosition(line string) error {
	if len(line) != cells || strings.Trim(line, ".xo") != "" {
		return errors.New("want nine cells, each x, o or a dot")
	}
	extra := strings.Count(line, "x") - strings.Count(line, "o")
	if extra != 0 && extra != 1 {
		return errors.New("x moves first, so it has as many marks as o, or one more")
	}
	read := state{toMove: env.Seat(extra)}
	for cell, mark := range line {
		if seat := strings.IndexRune("xo", mark); seat >= 0 {
			read.marks[seat] |= 1 << cell
		}
	}
	if read.hasLine(read.toMove) {
		return errors.New("a move was made after the game was won")
	}
	*s = read
	return nil
}
