package dots

import (
	"github.com/pounce/pounce/env"
)

func (s *state) Picture() env.Picture {
	g := s.grid
	picture := env.Picture{
		Shapes: s.boxShapes(), Labels: env.Labels(g.rows+1, g.cols+1, 0.4, env.Centre),
		Caption: s.caption(), Clicks: map[env.Action][]string{},
	}
	var dots []env.Shape
	for row := range g.rows + 1 {
		for col := range g.cols + 1 {
			dot := env.Centre(row, col)
			if col < g.cols {
				picture.Shapes = append(picture.Shapes, s.lineShape(g.horizontal(row, col), dot, env.Centre(row, col+1)))
			}
			if row < g.rows {
				picture.Shapes = append(picture.Shapes, s.lineShape(g.vertical(row, col), dot, env.Centre(row+1, col)))
			}
			dots = append(dots, env.Shape{Form: env.DiscForm, Role: env.Ink, At: dot, Size: 0.18})
		}
	}
	picture.Shapes = append(picture.Shapes, dots...)
	for _, action := range s.Legal(nil) {
		picture.Clicks[action] = []string{g.lines[action].name}
	}
	return picture
}

func (s *state) boxShapes() (shapes []env.Shape) {
	for b := range box(s.grid.boxes) {
		corner := env.Centre(int(b)/s.grid.cols, int(b)%s.grid.cols)
		for seat := range env.Seat(len(s.owned)) {
			if s.owned[seat].has(b) {
				shapes = append(shapes, env.Shape{
					Form: env.SquareForm, Role: env.Owned(seat), At: env.Point{X: corner.X + 0.5, Y: corner.Y + 0.5},
					Size: 0.78, Text: string(s.initial(b)),
				})
			}
		}
	}
	return shapes
}

func (s *state) lineShape(action env.Action, from, to env.Point) env.Shape {
	shape := env.Shape{Form: env.LineForm, Role: env.Ground, At: from, To: to, Size: 0.08, Spot: s.grid.lines[action].name}
	if s.drawn.has(action) {
		shape.Role = env.Ink
	}
	return shape
}
