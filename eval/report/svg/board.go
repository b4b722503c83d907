package svg

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pounce/pounce/env"
)

const (
	// cell is the pixels to one unit of a picture.
	cell      = 40.0
	markColor = "#e0336f"
)

var paints = map[env.Role]struct {
	color   string
	opacity float64
}{
	env.Ground: {"#8593a3", 0.16}, env.Shaded: {"#8593a3", 0.38}, env.Ink: {"#5f6b7a", 1},
	env.Owned(0): {"#3d74c4", 1}, env.Owned(1): {"#ec8a25", 1},
}

// Board draws a position, with a ring round the marked spots, such as the Clicks of the move that led there.
//
// Each shape is a group whose classes are its form and its role, such as "cat seat1", and whose
// origin is its centre. A spot's group has its name in data-spot, and only spots take clicks.
func Board(game *env.Game, state env.State, marked ...string) string {
	picture := game.Picture(state)
	if len(picture.Shapes) == 0 {
		var c canvas
		width, height := c.text(picture.Text, 0, 0, 1)
		return c.document("board text", picture.Text, 0, 0, width, height)
	}
	var c canvas
	var frame box
	for _, shape := range picture.Shapes {
		c.shape(shape)
		frame.include(shape.At, shape.Size*0.6)
		if isLong(shape) {
			frame.include(shape.To, shape.Size*0.6)
		}
	}
	// Marks and lettering grow with the board, so that they show when boards are drawn at one size.
	letter, middle := min(0.5, 0.08+0.032*(frame.right-frame.left)), (frame.left+frame.right)/2
	for _, shape := range picture.Shapes {
		if shape.Spot != "" && slices.Contains(marked, shape.Spot) {
			c.mark(shape, letter*cell*0.28)
		}
	}
	c.add(`<g class="labels" font-size="%g" text-anchor="middle">`, letter*cell)
	for _, label := range picture.Labels {
		c.add(`<text x="%g" y="%g" dy=".35em">%s</text>`, label.At.X*cell, label.At.Y*cell, label.Text)
		frame.include(label.At, letter*0.75)
	}
	if picture.Caption != "" {
		at := env.Point{X: middle, Y: frame.bottom + letter}
		c.add(`<text class="caption" x="%g" y="%g" dy=".35em">%s</text>`, at.X*cell, at.Y*cell, picture.Caption)
		frame.include(at, letter*0.75)
	}
	c.add(`</g>`)
	if picture.Text != "" {
		// Small enough to fit under the board.
		width, _ := new(canvas).text(picture.Text, 0, 0, 1)
		_, height := c.text(picture.Text, frame.left*cell, frame.bottom*cell, min(letter*1.4, (frame.right-frame.left)*cell/width))
		frame.bottom += height / cell
	}
	const margin = 0.06
	return c.document("board", state.String(), (frame.left-margin)*cell, (frame.top-margin)*cell,
		(frame.right-frame.left+2*margin)*cell, (frame.bottom-frame.top+2*margin)*cell)
}

// box is the smallest rectangle round some points.
type box struct {
	left, top, right, bottom float64
	used                     bool
}

func (b *box) include(at env.Point, radius float64) {
	if !b.used {
		*b = box{at.X, at.Y, at.X, at.Y, true}
	}
	b.left, b.right = min(b.left, at.X-radius), max(b.right, at.X+radius)
	b.top, b.bottom = min(b.top, at.Y-radius), max(b.bottom, at.Y+radius)
}

func isLong(shape env.Shape) bool { return shape.Form == env.LineForm || shape.Form == env.BarForm }

func centre(shape env.Shape) (x, y float64) {
	if isLong(shape) {
		return (shape.At.X + shape.To.X) / 2 * cell, (shape.At.Y + shape.To.Y) / 2 * cell
	}
	return shape.At.X * cell, shape.At.Y * cell
}

func (c *canvas) shape(shape env.Shape) {
	paint := paints[shape.Role]
	if shape.Form == env.LineForm && shape.Role == env.Ground {
		// A thin line needs more ink than a cell to be seen.
		paint = paints[env.Shaded]
	}
	x, y := centre(shape)
	c.add(`<g class="%s %s" transform="translate(%g %g)" color="%s"`, string(shape.Form), string(shape.Role), x, y, paint.color)
	if paint.opacity < 1 {
		c.add(` opacity="%g"`, paint.opacity)
	}
	if shape.Spot == "" {
		c.add(` pointer-events="none">`)
	} else {
		c.add(` data-spot="%s">`, shape.Spot)
	}
	if shape.Form == env.LineForm && shape.Spot != "" {
		// A thin line is hard to hit, so it takes the clicks in the diamond of which it is a diagonal.
		dx, dy := x-shape.At.X*cell, y-shape.At.Y*cell
		c.add(`<path d="M%g %gL%g %g %g %g %g %gZ" fill-opacity="0"/>`, dx, dy, -dy, dx, -dx, -dy, dy, -dx)
	}
	c.outline(shape)
	if shape.Text != "" {
		c.add(`<text dy=".33em" font-size="%g" font-weight="600" text-anchor="middle" fill="#fff">%s</text>`, shape.Size*cell/2, shape.Text)
	}
	c.add(`</g>`)
}

func (c *canvas) mark(shape env.Shape, thickness float64) {
	x, y := centre(shape)
	c.add(`<g class="marked" transform="translate(%g %g)" color="%s" fill="none" stroke="currentColor" stroke-width="%g" pointer-events="none">`,
		x, y, markColor, thickness)
	c.outline(shape)
	c.add(`</g>`)
}

// outline draws a shape round the origin.
func (c *canvas) outline(shape env.Shape) {
	size := shape.Size * cell
	switch half := size / 2; shape.Form {
	case env.HexagonForm:
		side := size / math.Sqrt(3)
		c.add(`<path d="M0 %gL%g %gV%gL0 %g %g %gV%gZ"/>`, -side, half, -side/2, side/2, side, -half, side/2, -side/2)
	case env.SquareForm, env.BarForm:
		x, y := centre(shape)
		dx, dy := half+math.Abs(x-shape.At.X*cell), half+math.Abs(y-shape.At.Y*cell)
		c.add(`<rect x="%g" y="%g" width="%g" height="%g" rx="%g"/>`, -dx, -dy, 2*dx, 2*dy, size/12)
	case env.DiscForm:
		c.add(`<circle r="%g"/>`, half)
	case env.LineForm:
		dx, dy := (shape.To.X-shape.At.X)*cell/2, (shape.To.Y-shape.At.Y)*cell/2
		c.add(`<path d="M%g %gL%g %g" stroke="currentColor" stroke-width="%g"/>`, -dx, -dy, dx, dy, size)
	case env.CatForm:
		c.add(`<g transform="scale(%g)">`+catFace+`</g>`, size/faceSize)
	case env.MouseForm:
		c.add(`<g transform="scale(%g)">`+mouseFace+`</g>`, size/faceSize)
	}
}

// text sets lines in a fixed-width font, from a top left corner, and returns the room that they take.
func (c *canvas) text(text string, left, top, scale float64) (width, height float64) {
	size, advance, leading := 20*scale, 12.2*scale, 24*scale
	lines, columns := strings.Split(strings.TrimRight(text, "\n"), "\n"), 1
	c.add(`<g font-family="ui-monospace, Menlo, Consolas, monospace" font-size="%g">`, size)
	for i, line := range lines {
		// SVG would run ordinary spaces together.
		c.add(`<text x="%g" y="%g">%s</text>`, left, top+size+float64(i)*leading, strings.ReplaceAll(line, " ", "\u00a0"))
		columns = max(columns, utf8.RuneCountInString(line))
	}
	c.add(`</g>`)
	return float64(columns) * advance, float64(len(lines))*leading + size/4
}
