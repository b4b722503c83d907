package svg

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"
)

const (
	textSize = 12.0
	// letterWidth is a generous guess, since the font is the reader's.
	letterWidth = 7.0
	lineHeight  = 18.0
	longestName = 40
)

// Chart is a plot of some series.
type Chart struct {
	Title string
	X, Y  Axis
	// Series take their colours from their places, so an empty one can keep a colour free.
	Series []Series
	// Width and Height are in pixels, and 640 by 360 if left out. The legend adds to the height.
	Width, Height float64
}

// Draw draws the chart. Points that an axis cannot show, such as NaN, are left out.
func (chart Chart) Draw() string {
	width, height := cmp.Or(chart.Width, 640), cmp.Or(chart.Height, 360)
	chart.Series = slices.Clone(chart.Series)
	var xs, ys []float64
	for i, series := range chart.Series {
		chart.Series[i].Points = series.visible(chart.X, chart.Y, int(width/2))
		for _, point := range chart.Series[i].Points {
			xs, ys = append(xs, point.X), append(ys, point.Y)
			if point.hasInterval() {
				ys = append(ys, point.Low, point.High)
			}
		}
	}
	p := plot{Chart: chart, x: chart.X.fit(xs, int(width/80)+1), y: chart.Y.fit(ys, int(height/60)+1)}
	p.x.from, p.x.to = widest(p.y.ticks)+12, width-16
	p.y.from, p.y.to = height-lineHeight-6, 10
	if chart.Title != "" {
		p.y.to += lineHeight + 6
		p.add(`<text class="title" x="2" y="15" font-size="%g" font-weight="600">%s</text>`,
			min(textSize+1, textSize*(width-4)/(1.12*textWidth(chart.Title))), chart.Title)
	}
	p.add(`<g font-size="%g">`, textSize)
	p.labelAxes(height)
	p.drawGrid()
	for i, series := range chart.Series {
		p.drawSeries(i, series)
	}
	height = p.drawLegend(width, height)
	p.add(`</g>`)
	return p.document("chart", cmp.Or(chart.Title, chart.Y.Label), 0, 0, width, height)
}

// plot is a chart being drawn.
type plot struct {
	Chart
	canvas
	x, y scale
}

// labelAxes takes the room for the labels from the scales.
func (p *plot) labelAxes(height float64) {
	if p.X.Label != "" {
		p.y.from -= lineHeight
	}
	if p.Y.Label != "" {
		p.x.from += lineHeight
		p.add(`<text transform="translate(13 %g) rotate(-90)" text-anchor="middle">%s</text>`, (p.y.from+p.y.to)/2, p.Y.Label)
	}
	p.add(`<text x="%g" y="%g" text-anchor="middle">%s</text>`, (p.x.from+p.x.to)/2, height-6, p.X.Label)
}

func (p *plot) drawGrid() {
	for _, tick := range p.y.ticks {
		y, opacity := p.y.pixel(tick.value), 0.2
		if p.Y.Percent && tick.value == 0.5 {
			opacity = 0.55
		}
		p.add(`<path d="M%g %gH%g" stroke="currentColor" stroke-opacity="%g"/>`, p.x.from, y, p.x.to, opacity)
		p.add(`<text x="%g" y="%g" dy=".35em" text-anchor="end">%s</text>`, p.x.from-7, y, tick.text)
	}
	p.add(`<path d="M%g %gH%g" stroke="currentColor" stroke-opacity=".6"/>`, p.x.from, p.y.from, p.x.to)
	room := (p.x.to - p.x.from) / float64(max(1, len(p.x.ticks)))
	for i, tick := range p.x.ticks {
		x := p.x.pixel(tick.value)
		p.add(`<path d="M%g %gv4" stroke="currentColor" stroke-opacity=".6"/>`, x, p.y.from)
		if every := int(math.Ceil((widest(p.x.ticks) + 4) / room)); i%every == 0 {
			p.add(`<text x="%g" y="%g" text-anchor="middle">%s</text>`, x, p.y.from+lineHeight, tick.text)
		}
	}
}

// drawLegend flows the names under the chart, and returns the height of the whole.
func (p *plot) drawLegend(width, height float64) float64 {
	const sample, gap = 20.0, 14.0
	x := math.Inf(1)
	for i, series := range p.Series {
		if series.Name == "" || len(series.Points) == 0 {
			continue
		}
		name := shorten(series.Name)
		size := sample + 6 + textWidth(name)
		if x+size > width {
			x, height = 4, height+lineHeight
		}
		y := height - lineHeight/2
		p.openSeries(i)
		if series.Scatter {
			p.add(`<circle cx="%g" cy="%g" r="3.5"/>`, x+sample/2, y)
		} else {
			p.add(`<path d="M%g %gh%g" stroke="currentColor" stroke-width="2.5"/>`, x, y, sample)
		}
		p.add(`</g><text x="%g" y="%g" dy=".35em">%s</text>`, x+sample+6, y, name)
		x += size + gap
	}
	return height
}

func textWidth(text string) float64 { return letterWidth * float64(utf8.RuneCountInString(text)) }

func widest(ticks []tick) (width float64) {
	for _, tick := range ticks {
		width = max(width, textWidth(tick.text))
	}
	return width
}

// shorten cuts out the middle of a long name, since names tend to differ at their ends.
func shorten(name string) string {
	letters := []rune(name)
	if len(letters) <= longestName {
		return name
	}
	return string(letters[:longestName/2]) + "…" + string(letters[len(letters)-longestName/2+1:])
}
