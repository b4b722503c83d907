package svg

import (
	"fmt"
	"slices"
)

// mostMarkers is the longest line whose points each get a dot and a tooltip.
const mostMarkers = 40

var (
	palette = []string{"#3b7dd8", "#e8820c", "#1fa37a", "#d9487a", "#9467d6", "#22a5c4", "#b39b12", "#a8704f"}
	// dashes tell series apart once the colours have run out.
	dashes = []string{"none", "6 5", "1 5"}
)

// Series is one line, or one set of dots.
type Series struct {
	// Name goes in the legend, unless it is empty.
	Name string
	// Points are joined in order. A line with more than there is room for is drawn through the
	// means of neighbouring points.
	Points []Point
	// Scatter leaves the points unjoined, and draws their intervals as bars in place of a band.
	Scatter bool
}

// Point is a value, with an interval for Y if Low is less than High.
type Point struct{ X, Y, Low, High float64 }

func (p Point) hasInterval() bool { return p.Low < p.High }

// visible returns the points to draw, each with Low and High set.
func (s Series) visible(x, y Axis, most int) (points []Point) {
	for _, point := range s.Points {
		if !point.hasInterval() || !y.shows(point.Low) || !y.shows(point.High) {
			point.Low, point.High = point.Y, point.Y
		}
		if y.Percent && point.hasInterval() {
			point.Low, point.High = max(0, point.Low), min(1, point.High)
		}
		if x.shows(point.X) && y.shows(point.Y) {
			points = append(points, point)
		}
	}
	if s.Scatter || len(points) <= most {
		return points
	}
	var means []Point
	for group := range slices.Chunk(points, len(points)/max(1, most)+1) {
		var mean Point
		for _, point := range group {
			n := float64(len(group))
			mean = Point{mean.X + point.X/n, mean.Y + point.Y/n, mean.Low + point.Low/n, mean.High + point.High/n}
		}
		means = append(means, mean)
	}
	return means
}

func (p *plot) openSeries(index int) {
	p.add(`<g class="series" color="%s" stroke-dasharray="%s">`, palette[index%len(palette)], dashes[index/len(palette)%len(dashes)])
}

func (p *plot) drawSeries(index int, series Series) {
	if len(series.Points) == 0 {
		return
	}
	p.openSeries(index)
	joined := !series.Scatter && len(series.Points) > 1
	if joined {
		p.drawLine(series.Points)
	}
	if !joined || len(series.Points) <= mostMarkers {
		for _, point := range series.Points {
			p.drawMarker(series.Name, point, joined)
		}
	}
	p.add(`</g>`)
}

func (p *plot) drawLine(points []Point) {
	if slices.ContainsFunc(points, Point.hasInterval) {
		p.add(`<polygon class="band" fill-opacity=".16" points="`)
		for _, point := range points {
			p.add(`%g,%g `, p.x.pixel(point.X), p.y.pixel(point.High))
		}
		for _, point := range slices.Backward(points) {
			p.add(`%g,%g `, p.x.pixel(point.X), p.y.pixel(point.Low))
		}
		p.add(`"/>`)
	}
	p.add(`<polyline fill="none" stroke="currentColor" stroke-width="2" points="`)
	for _, point := range points {
		p.add(`%g,%g `, p.x.pixel(point.X), p.y.pixel(point.Y))
	}
	p.add(`"/>`)
}

func (p *plot) drawMarker(name string, point Point, joined bool) {
	x, radius := p.x.pixel(point.X), 3.5
	tip := fmt.Sprintf("%s at %s", p.Y.describe(point.Y), p.X.describe(point.X))
	if point.hasInterval() {
		tip += fmt.Sprintf(" (%s to %s)", p.Y.describe(point.Low), p.Y.describe(point.High))
	}
	if name != "" {
		tip = name + ": " + tip
	}
	if joined {
		radius = 2.4
	} else if point.hasInterval() {
		p.add(`<path class="bar" d="M%g %gV%g" stroke="currentColor" stroke-opacity=".5" stroke-width="2"/>`, x, p.y.pixel(point.Low), p.y.pixel(point.High))
	}
	p.add(`<circle cx="%g" cy="%g" r="%g"><title>%s</title></circle>`, x, p.y.pixel(point.Y), radius, tip)
}
