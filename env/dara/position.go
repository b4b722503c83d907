package dara

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/notation"
)

var phaseNames = [...]string{dropping: "drop", capturing: "capture", sliding: "slide"}

func (s *state) Position() string {
	var cells []byte
	for _, at := range s.variant.spots {
		if at.col() == 0 && at.row() > 0 {
			cells = append(cells, '/')
		}
		cells = append(cells, s.symbol(at.row(), at.col()))
	}
	line := fmt.Sprintf("board=%s to_move=%s phase=%s quiet=%d", cells, seatNames[s.toMove], phaseNames[s.phase], s.quiet)
	if !s.variant.reverse {
		line += fmt.Sprintf(" %s=%s %s=%s", barredFields[xSeat], s.barred[xSeat], barredFields[oSeat], s.barred[oSeat])
	}
	return line
}

func (s *state) SetPosition(line string) error {
	read, err := s.variant.readPosition(line)
	if err := cmp.Or(err, read.checkPieces()); err != nil {
		return err
	}
	if err := read.checkPhase(); err != nil {
		return fmt.Errorf("phase=%s: %w", phaseNames[read.phase], err)
	}
	read.judge()
	*s = *read
	return nil
}

func (v *variant) readPosition(line string) (*state, error) {
	names := []string{"board", "to_move", "phase", "quiet"}
	if !v.reverse {
		names = append(names, barredFields[:]...)
	}
	fields, s := notation.Split(line, names...), &state{variant: v}
	s.placed = notation.Read(fields, "board", v.readBoard)
	s.toMove = env.Seat(fields.Choice("to_move", seatNames[:]...))
	s.phase = phase(fields.Choice("phase", phaseNames[:]...))
	s.quiet = fields.Int("quiet", 0, v.quietLimit)
	if v.reverse {
		return s, fields.Err
	}
	return s, cmp.Or(fields.Err, s.readBarred(xSeat, fields), s.readBarred(oSeat, fields))
}

func (v *variant) readBoard(text string) (placed [2]cellSet, err error) {
	rows := strings.Split(text, "/")
	if len(rows) != v.rows {
		return placed, fmt.Errorf("want %d rows joined by /, not %d", v.rows, len(rows))
	}
	for row, cells := range rows {
		symbols := []rune(cells)
		if len(symbols) != v.cols {
			return placed, fmt.Errorf("want %d cells in row %d, not %d", v.cols, row+1, len(symbols))
		}
		for col, symbol := range symbols {
			switch at := spotAt(row, col); symbol {
			case 'x':
				placed[xSeat] |= only(at)
			case 'o':
				placed[oSeat] |= only(at)
			case '.':
			default:
				return placed, fmt.Errorf("%s is %q: write x, o or a dot", at, symbol)
			}
		}
	}
	return placed, nil
}

// checkPieces refuses what no phase allows.
func (s *state) checkPieces() error {
	for seat, pieces := range s.placed {
		across, along := pieces&pieces.left(), pieces&pieces.up()
		switch {
		case pieces.count() > s.variant.pieces:
			return fmt.Errorf("%s has %d pieces, but this game gives a seat %d", seatNames[seat], pieces.count(), s.variant.pieces)
		case across&across.left().left()|along&along.up().up() != 0:
			return fmt.Errorf("%s has a line of four or more, which no move may make", seatNames[seat])
		}
	}
	return nil
}

// checkPhase refuses a board or a quiet count that does not go with the move that is due.
func (s *state) checkPhase() error {
	mover, waiting := s.toMove, s.toMove.Other()
	switch {
	case s.phase != sliding && s.quiet != 0:
		return errors.New("quiet must be 0 unless a slide is due")
	case s.phase == dropping:
		return s.checkDrops()
	case s.placed[waiting].count() < minPieces:
		return fmt.Errorf("%s has fewer than %d pieces, so the game ended before this turn", seatNames[waiting], minPieces)
	case s.placed[mover].count() < minPieces-1:
		return fmt.Errorf("%s has fewer than %d pieces, so the game ended before this turn", seatNames[mover], minPieces-1)
	case s.phase == capturing && inThrees(s.placed[mover]) == 0:
		return fmt.Errorf("%s has no line of three", seatNames[mover])
	case s.phase == capturing && s.exposed(waiting) == 0:
		return fmt.Errorf("every piece of %s is protected", seatNames[waiting])
	}
	return nil
}

func (s *state) checkDrops() error {
	xs, os := s.placed[xSeat].count(), s.placed[oSeat].count()
	switch {
	case env.Seat(xs-os) != s.toMove:
		return fmt.Errorf("the seats drop in turn, x first, so %s cannot be to move when x has %d down and o has %d", seatNames[s.toMove], xs, os)
	case s.dropsLeft() == 0:
		return errors.New("all the pieces are down")
	case !s.variant.dropThree && inThrees(s.placed[xSeat])|inThrees(s.placed[oSeat]) != 0:
		return errors.New("there is a line of three, which no drop may make")
	}
	return nil
}
