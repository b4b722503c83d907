package catsmouse

import (
	"fmt"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/notation"
)

func (s *state) Position() string {
	g := s.grid
	return fmt.Sprintf("mouse=%s to_move=%s cats=%s", g.name(s.mouse), seatNames[s.toMove], notation.Join(s.cats.each(), g.name))
}

// SetPosition lets either seat be to move, though in a game from the start the rows decide which.
func (s *state) SetPosition(line string) error {
	g, fields := s.grid, notation.Split(line, "mouse", "to_move", "cats")
	mouse := notation.Read(fields, "mouse", g.parse)
	toMove := env.Seat(fields.Choice("to_move", seatNames[:]...))
	cats := notation.Read(fields, "cats", g.parseList)
	switch {
	case fields.Err != nil:
		return fields.Err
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
	row, col, err := notation.ParseCell(name, g.size, g.size)
	if err != nil {
		return 0, err
	}
	at := g.at(row, col)
	if at == 0 {
		return 0, fmt.Errorf("%.20s is a light square, and the pieces keep to the dark ones", name)
	}
	return at.first(), nil
}

func (g *grid) parseList(list string) (all squares, err error) {
	listed, err := notation.List(list, g.parse)
	for _, q := range listed {
		all |= q.set()
	}
	return all, err
}
