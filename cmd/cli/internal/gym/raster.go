package gym

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/pounce/pounce/env"
)

const (
	// boardPixels is the longer side of a board.
	boardPixels = 384
	margin      = 16
	// block divides the sides of a frame, as video encoders want.
	block = 16
)

var (
	face   = basicfont.Face7x13
	colors = map[env.Role]color.RGBA{
		env.Ground: {235, 238, 240, 255}, env.Shaded: {209, 214, 220, 255}, env.Ink: {95, 107, 122, 255},
		env.Owned(0): {61, 116, 196, 255}, env.Owned(1): {236, 138, 37, 255},
	}
)

// view is a frame of a fixed size, for videos of an agent's games, and where a game's picture lies in it.
type view struct {
	Width, Height int
	corner        env.Point
	scale         float64
	textTop       int
}

// fitView returns a view that holds the picture, with a line below it for a caption. Its text gets room to grow.
func fitView(picture env.Picture) view {
	lines, columns := strings.Split(picture.Text, "\n"), 0
	for _, line := range lines {
		columns = max(columns, len([]rune(line)))
	}
	textWidth, textHeight := float64((columns+16)*face.Advance), float64((len(lines)+2)*face.Height)
	if len(picture.Shapes) == 0 {
		return view{Width: framed(textWidth), Height: framed(textHeight)}
	}
	if picture.Text == "" {
		textWidth, textHeight = 0, 0
	}
	low, high := env.Point{X: math.Inf(1), Y: math.Inf(1)}, env.Point{X: math.Inf(-1), Y: math.Inf(-1)}
	include := func(at env.Point, radius float64) {
		low = env.Point{X: min(low.X, at.X-radius), Y: min(low.Y, at.Y-radius)}
		high = env.Point{X: max(high.X, at.X+radius), Y: max(high.Y, at.Y+radius)}
	}
	for _, shape := range picture.Shapes {
		for _, polygon := range polygons(shape) {
			for _, at := range polygon {
				include(at, 0)
			}
		}
	}
	for _, label := range picture.Labels {
		include(label.At, 0.1)
	}
	if low.X >= high.X {
		include(env.Point{}, 1)
	}
	scale := boardPixels / max(high.X-low.X, high.Y-low.Y)
	height := scale * (high.Y - low.Y)
	return view{
		Width: framed(max(textWidth, scale*(high.X-low.X))), Height: framed(height + textHeight + float64(face.Height)),
		corner: low, scale: scale, textTop: int(height) + face.Height,
	}
}

func framed(pixels float64) int { return block * int(math.Ceil((pixels+2*margin)/block)) }

// draw paints a picture of the game that the view was fitted to.
func (v view) draw(picture env.Picture) *image.RGBA {
	frame := image.NewRGBA(image.Rect(0, 0, v.Width, v.Height))
	draw.Draw(frame, frame.Rect, image.White, image.Point{}, draw.Src)
	for i, line := range strings.Split(picture.Text, "\n") {
		writeText(frame, line, image.Pt(margin+textWidth(line)/2, margin+v.textTop+i*face.Height), colors[env.Ink])
	}
	for _, shape := range picture.Shapes {
		for _, polygon := range polygons(shape) {
			v.fill(frame, polygon, colors[shape.Role])
		}
		writeText(frame, shape.Text, v.pixel(shape.At), color.White)
	}
	for _, label := range picture.Labels {
		writeText(frame, label.Text, v.pixel(label.At), colors[env.Ink])
	}
	writeText(frame, picture.Caption, image.Pt(v.Width/2, v.Height-margin), colors[env.Ink])
	return frame
}

func (v view) place(at env.Point) (x, y float32) {
	return float32(margin + v.scale*(at.X-v.corner.X)), float32(margin + v.scale*(at.Y-v.corner.Y))
}

func (v view) pixel(at env.Point) image.Point {
	x, y := v.place(at)
	return image.Pt(int(x), int(y))
}

func (v view) fill(frame *image.RGBA, polygon []env.Point, paint color.Color) {
	var bounds image.Rectangle
	for _, at := range polygon {
		corner := v.pixel(at)
		bounds = bounds.Union(image.Rectangle{corner, corner.Add(image.Pt(1, 1))})
	}
	bounds = bounds.Intersect(frame.Rect)
	outline := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	pen := outline.MoveTo
	for _, at := range polygon {
		x, y := v.place(at)
		pen(x-float32(bounds.Min.X), y-float32(bounds.Min.Y))
		pen = outline.LineTo
	}
	outline.ClosePath()
	outline.Draw(frame, bounds, image.NewUniform(paint), image.Point{})
}

func textWidth(text string) int { return font.MeasureString(face, text).Round() }

// writeText centres text on a point.
func writeText(frame *image.RGBA, text string, at image.Point, paint color.Color) {
	pen := font.Drawer{Dst: frame, Src: image.NewUniform(paint), Face: face, Dot: fixed.P(at.X-textWidth(text)/2, at.Y+face.Ascent/2)}
	pen.DrawString(text)
}
