package catsmouse

import (
	"fmt"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/notation"
)

func (s *state) Position() string {
	var cats []string
	for cat := range s.cats.each() {
		cats = append(cats, s.grid.name(cat))
	}
	return fmt.Sprintf("mouse=%s to_move=%s cats=%s", s.grid.name(s.mouse), seatNames[s.toMove], strings.Join(cats, "+"))
}

// SetPosition lets either seat be to move, though in a game from the start the rows decide which.
func (s *state) SetPosition(line string) error {
	g := s.grid
	fields, err := notation.Split(line, "mouse", "to_move", "cats")
	if err != nil {
		return err
	}
	mouse, err := g.parse(fields["mouse"])
	if err != nil {
		return fmt.Errorf("mouse: %w", err)
	}
	toMove, err := fields.ToMove(seatNames)
	if err != nil {
		return err
	}
	listed, err := notation.List("cats", fields["cats"], g.parse)
	if err != nil {
		return err
	}
	var cats squares
	for _, cat := range listed {
		cats |= cat.set()
	}
	switch {
	case cats.count() != g.lastRow.count():
		return fmt.Errorf("cats: %d listed, but this game has %d", cats.count(), g.lastRow.count())
	case cats.has(mouse):
		return fmt.Errorf("the mouse and a cat are both on %s", g.name(mouse))
	}
	s.mouse, s.cats, s.toMove = mouse, cats, toMove
	s.outcome = s.judge()
	return nil
}

func (g *grid) parse(name string) (square, error) {
	row, col, err := env.ParseCell(name, g.size, g.size)
	if err != nil {
		return 0, err
	}
	at := g.at(row, col)
	if at == 0 {
		return 0, fmt.Errorf("%.20s is a light square, and the pieces keep to the dark ones", name)
	}
	return at.first(), nil
}
