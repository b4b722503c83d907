package catsmouse

import (
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/notation"
)

// String draws the mouse as M, a cat as C and an empty dark square as a dot.
func (s *state) String() string {
	return env.BoardText(s.grid.size, s.grid.size, env.Square, func(row, col int) byte {
		switch at := s.grid.at(row, col); {
		case at == 0:
			return ' '
		case at.has(s.mouse):
			return 'M'
		case at&s.cats != 0:
			return 'C'
		default:
			return '.'
		}
	})
}

func (s *state) WhyIllegal(move string) string {
	g := s.grid
	fromName, toName, _ := strings.Cut(move, "-")
	fromRow, fromCol, fromErr := notation.ParseCell(fromName, g.size, g.size)
	toRow, toCol, toErr := notation.ParseCell(toName, g.size, g.size)
	if fromErr != nil || toErr != nil {
		return ""
	}
	switch from, to := g.at(fromRow, fromCol), g.at(toRow, toCol); {
	case s.toMove == mouseSeat && !from.has(s.mouse):
		return "the mouse is to move, and it is on " + g.name(s.mouse)
	case s.toMove == catsSeat && from&s.cats == 0:
		return "the cats are to move, and none is on " + fromName
	case g.around(from)&to == 0:
		return toName + " is not one diagonal step from " + fromName
	case s.toMove == catsSeat && toRow > fromRow:
		return "a cat moves only toward row 1"
	case to&s.free() == 0:
		return toName + " is occupied"
	default:
		return ""
	}
}
