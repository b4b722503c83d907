package catsmouse

import (
	"github.com/pounce/pounce/env"
)

func (s *state) Picture() env.Picture {
	g := s.grid
	picture := env.Picture{Labels: env.Labels(g.size, g.size, 0.9, env.Centre), Remark: s.remark(), Clicks: map[env.Action][]string{}}
	for row := range g.size {
		for col := range g.size {
			shape := env.Shape{Form: env.SquareForm, Role: env.Ground, At: env.Centre(row, col), Size: 0.97}
			if g.at(row, col) != 0 {
				shape.Role, shape.Spot = env.Shaded, env.CellName(row, col)
			}
			picture.Shapes = append(picture.Shapes, shape)
		}
	}
	for cat := range s.cats.each() {
		picture.Shapes = append(picture.Shapes, g.piece(env.CatForm, catsSeat, cat))
	}
	picture.Shapes = append(picture.Shapes, g.piece(env.MouseForm, mouseSeat, s.mouse))
	for _, action := range s.Legal(nil) {
		picture.Clicks[action] = []string{g.name(g.moves[action].from), g.name(g.moves[action].to)}
	}
	return picture
}

func (g *grid) piece(form env.Form, seat env.Seat, on square) env.Shape {
	return env.Shape{Form: form, Role: env.Owned(seat), At: env.Centre(g.row[on], g.col[on]), Size: 0.86}
}

func (s *state) remark() string {
	switch {
	case s.outcome == env.Ongoing:
		return ""
	case s.grid.lastRow.has(s.mouse):
		return "The mouse has reached the last row."
	case s.toMove == mouseSeat:
		return "The mouse has no move."
	default:
		return "The cats have no move."
	}
}
