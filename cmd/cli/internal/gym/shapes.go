package gym

import (
	"math"

	"github.com/pounce/pounce/env"
)

// round is enough corners to pass for a circle.
const round = 32

// polygons returns the outlines that make up a shape. The animals are silhouettes.
func polygons(shape env.Shape) [][]env.Point {
	// part is a regular polygon, in units of the shape's size. Its first corner is turned from the top.
	part := func(corners int, x, y, radius, turn float64) (polygon []env.Point) {
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * (turn + float64(i)/float64(corners)))
			polygon = append(polygon, env.Point{X: shape.At.X + shape.Size*(x+radius*sin), Y: shape.At.Y + shape.Size*(y-radius*cos)})
		}
		return polygon
	}
	switch shape.Form {
	case env.HexagonForm:
		return [][]env.Point{part(6, 0, 0, 1/math.Sqrt(3), 0)}
	case env.SquareForm:
		return [][]env.Point{part(4, 0, 0, 1/math.Sqrt2, 0.125)}
	case env.BarForm:
		left, right := min(shape.At.X, shape.To.X)-shape.Size/2, max(shape.At.X, shape.To.X)+shape.Size/2
		top, bottom := min(shape.At.Y, shape.To.Y)-shape.Size/2, max(shape.At.Y, shape.To.Y)+shape.Size/2
		return [][]env.Point{{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}}
	case env.LineForm:
		from, to := shape.At, shape.To
		sin, cos := math.Sincos(math.Atan2(to.Y-from.Y, to.X-from.X))
		dx, dy := -sin*shape.Size/2, cos*shape.Size/2
		return [][]env.Point{{{X: from.X + dx, Y: from.Y + dy}, {X: to.X + dx, Y: to.Y + dy}, {X: to.X - dx, Y: to.Y - dy}, {X: from.X - dx, Y: from.Y - dy}}}
	case env.CatForm:
		return [][]env.Point{part(round, 0, 0.05, 0.39, 0), part(3, -0.24, -0.22, 0.28, -0.08), part(3, 0.24, -0.22, 0.28, 0.08)}
	case env.MouseForm:
		return [][]env.Point{part(round, 0, 0.1, 0.31, 0), part(round, -0.27, -0.23, 0.22, 0), part(round, 0.27, -0.23, 0.22, 0)}
	default:
		return [][]env.Point{part(round, 0, 0, 0.5, 0)}
	}
}
