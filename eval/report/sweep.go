package report

import (
	"slices"
	"strconv"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/report/svg"
)

// SweepChart plots the curves of a sweep along the first of its variations. It joins the points if
// the values are ascending numbers, and otherwise sets them side by side.
func SweepChart(title string, vary []eval.Variation, curves []eval.Curve) svg.Chart {
	along := vary[0]
	chart := svg.Chart{Title: title, X: svg.Axis{Label: along.Key}, Y: svg.Axis{Label: "score", Percent: true}}
	numbers := make([]float64, len(along.Values))
	for i, value := range along.Values {
		var err error
		numbers[i], err = strconv.ParseFloat(value, 64)
		if err != nil || !slices.IsSorted(numbers[:i+1]) {
			chart.X.Categories = along.Values
		}
	}
	for place, curve := range curves {
		series := svg.Series{Name: "as " + curve.Label(vary), Scatter: chart.X.Categories != nil}
		for i, p := range curve.Points {
			x := numbers[i]
			if series.Scatter {
				x = float64(i) + 0.4*((float64(place)+0.5)/float64(len(curves))-0.5)
			}
			series.Points = append(series.Points, svg.Point{X: x, Y: p.Score, Low: p.Low, High: p.High})
		}
		chart.Series = append(chart.Series, series)
	}
	return chart
}
