package dara

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/notation"
)

// String draws the board, and under it what the board does not show.
func (s *state) String() string {
	return env.BoardText(s.variant.rows, s.variant.cols, env.Cross, s.symbol) + s.caption() + "\n"
}

func (s *state) caption() string {
	switch s.phase {
	case dropping:
		return fmt.Sprintf("drops left: %d", s.dropsLeft())
	case capturing:
		return seatNames[s.toMove] + " must capture"
	default:
		return fmt.Sprintf("quiet slides: %d of %d", s.quiet, s.variant.quietLimit)
	}
}

func (s *state) symbol(row, col int) byte {
	for seat, pieces := range s.placed {
		if pieces.has(spotAt(row, col)) {
			return seatNames[seat][0]
		}
	}
	return '.'
}

func (v *variant) parse(name string) (at spot, ok bool) {
	row, col, err := notation.ParseCell(name, v.rows, v.cols)
	return spotAt(row, col), err == nil
}

func (s *state) WhyIllegal(move string) string {
	origin, destination, isSlide := strings.Cut(move, "-")
	origin, isCapture := strings.CutPrefix(origin, "x")
	at, ok := s.variant.parse(origin)
	switch {
	case !ok || isSlide && isCapture:
		return ""
	case s.phase == dropping && !isSlide && !isCapture:
		return s.whyNoDrop(at)
	case s.phase == sliding && isSlide:
		return s.whyNoSlide(at, destination)
	case s.phase == capturing && isCapture:
		return s.whyNoCapture(at)
	}
	example := s.variant.moveNames()[s.Legal(nil)[0]]
	switch {
	case s.phase == dropping:
		return "not all pieces are down yet: drop one, such as " + example
	case s.phase == capturing:
		return seatNames[s.toMove] + " has made a line of three and must capture, such as " + example
	case isCapture:
		return "a capture must follow a slide that makes a line of three: slide a piece, such as " + example
	default:
		return "all pieces are down: slide one, such as " + example
	}
}

func (s *state) whyNoDrop(at spot) string {
	if !s.empty().has(at) {
		return at.String() + " is occupied"
	}
	if s.variant.dropThree {
		return "a drop on " + at.String() + " would make a line of four or more"
	}
	return "a drop on " + at.String() + " would make a line of three or more"
}

func (s *state) whyNoSlide(from spot, destination string) string {
	to, ok := s.variant.parse(destination)
	switch {
	case !s.placed[s.toMove].has(from):
		return noPiece(s.toMove, from)
	case destination == offBoard:
		return "a piece cannot leave the board"
	case !ok:
		return ""
	case !slices.Contains(steps[:], step{to.row() - from.row(), to.col() - from.col()}):
		return fmt.Sprintf("%s is not one step up, down, left or right from %s", to, from)
	case !s.empty().has(to):
		return to.String() + " is occupied"
	case s.barred[s.toMove].from() == from && s.barred[s.toMove].to() == to:
		return fmt.Sprintf("%s-%s would undo the last slide of %s", from, to, seatNames[s.toMove])
	default:
		return fmt.Sprintf("%s-%s would make a line of four or more", from, to)
	}
}

func (s *state) whyNoCapture(at spot) string {
	if enemy := s.toMove.Other(); !s.placed[enemy].has(at) {
		return noPiece(enemy, at)
	}
	return at.String() + " stands in a line of three and is protected"
}

func noPiece(seat env.Seat, at spot) string {
	return fmt.Sprintf("%s has no piece on %s", seatNames[seat], at)
}
