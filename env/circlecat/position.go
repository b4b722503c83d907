package circlecat

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/notation"
)

func (s *state) Position() string {
	b, eats := s.board, ""
	if b.hasEats {
		eats = fmt.Sprintf(" eats=%d", s.eats)
	}
	return fmt.Sprintf("cat=%s%s to_move=%s blocked=%s", b.list(s.cats), eats, seatNames[s.toMove], b.list(s.blocked()))
}

// SetPosition takes any layout of blocks, whatever the options say of the start.
func (s *state) SetPosition(line string) error {
	b, names := s.board, []string{"cat", "to_move", "blocked"}
	if b.hasEats {
		names = append(names, "eats")
	}
	fields, read := notation.Split(line, names...), state{board: b, open: b.all}
	read.cats = notation.Read(fields, "cat", b.parseList)
	read.toMove = env.Seat(fields.Choice("to_move", seatNames[:]...))
	blocked := notation.Read(fields, "blocked", b.parseList)
	b.subtract(&read.open, &blocked)
	if b.hasEats {
		read.eats = fields.Int("eats", 0, b.startEats)
	}
	if err := cmp.Or(fields.Err, read.checkCats()); err != nil {
		return err
	}
	read.judge()
	// Only cats with eats can still get out of a full board.
	if read.outcome == env.Ongoing && read.toMove == blockerSeat && read.open == read.cats {
		return errors.New("the blocker is to move, but no cell is free")
	}
	*s = read
	return nil
}

func (s *state) checkCats() error {
	b := s.board
	if count := b.countShared(&s.cats, &b.all); count != b.cats {
		return fmt.Errorf("cat: %d listed, but this game has %d", count, b.cats)
	}
	for cat := range b.each(&s.cats) {
		if !s.open.has(cat) {
			return fmt.Errorf("%s is both blocked and %s's cell", b.name(cat), b.aCat())
		}
	}
	if b.countShared(&s.cats, &b.edge) > 1 {
		return errors.New("several cats are on the edge, but the game ends when the first gets there")
	}
	return nil
}
