package dots

import (
	"bytes"
	"fmt"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/notation"
)

// String draws the dots and lines, with the owner's initial in each complete box.
func (s *state) String() string {
	g := s.grid
	text := []byte("   a")
	for col := 1; col <= g.cols; col++ {
		text = fmt.Appendf(text, "   %c", 'a'+col)
	}
	for row := range g.rows {
		text = s.appendBoxes(s.appendDots(text, row), row)
	}
	text = s.appendDots(text, g.rows)
	return fmt.Sprintf("%s\n%s\n", text, s.caption())
}

func (s *state) caption() string {
	return fmt.Sprintf("%s %d, %s %d", seatNames[0], s.scores[0], seatNames[1], s.scores[1])
}

func (s *state) appendDots(text []byte, row int) []byte {
	text = fmt.Appendf(text, "\n%2d +", row+1)
	for col := range s.grid.cols {
		stroke := s.stroke(s.grid.horizontal(row, col), '-')
		text = append(text, stroke, stroke, stroke, '+')
	}
	return text
}

func (s *state) appendBoxes(text []byte, row int) []byte {
	g := s.grid
	text = append(text, "\n   "...)
	for col := range g.cols + 1 {
		text = append(text, s.stroke(g.vertical(row, col), '|'), ' ', s.initial(g.boxAt(row, col)), ' ')
	}
	return bytes.TrimRight(text, " ")
}

func (s *state) stroke(line env.Action, symbol byte) byte {
	if s.drawn.has(line) {
		return symbol
	}
	return ' '
}

// initial is # for a box that came complete from a key or a line, which hold no owners.
func (s *state) initial(b box) byte {
	switch {
	case s.sidesOf(b) != allSides:
		return ' '
	case s.owned[0].has(b):
		return 'F'
	case s.owned[1].has(b):
		return 'S'
	default:
		return '#'
	}
}

func (s *state) WhyIllegal(move string) string {
	for action := range s.drawn.each() {
		if s.grid.lines[action].name == move {
			return move + " is already drawn"
		}
	}
	return ""
}

// respell accepts the two dots in either order, with or without the hyphen.
func (g *grid) respell(move string) (string, error) {
	action, err := g.parseLine(move)
	if err != nil {
		return "", err
	}
	return g.lines[action].name, nil
}

func (g *grid) parseLine(move string) (env.Action, error) {
	ends, ok := notation.CellPair(move, "-")
	if !ok {
		return 0, fmt.Errorf("%.20q is not a move: write two neighbouring dots, such as a1-b1", move)
	}
	var rows, cols [2]int
	for i, dot := range ends {
		var err error
		rows[i], cols[i], err = notation.ParseCell(dot, g.rows+1, g.cols+1)
		if err != nil {
			return 0, fmt.Errorf("%.20s is not on the board: the dots run from a1 to %s", dot, env.CellName(g.rows, g.cols))
		}
	}
	row, col := min(rows[0], rows[1]), min(cols[0], cols[1])
	switch [2]int{max(rows[0], rows[1]) - row, max(cols[0], cols[1]) - col} {
	case outwards[right]:
		return g.horizontal(row, col), nil
	case outwards[bottom]:
		return g.vertical(row, col), nil
	default:
		return 0, fmt.Errorf("%s and %s are not neighbours: a line goes one step across or down",
			env.CellName(rows[0], cols[0]), env.CellName(rows[1], cols[1]))
	}
}
