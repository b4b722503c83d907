package report

import (
	"maps"
	"math"
	"slices"

	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/report/svg"
)

// Timeline is what the charts run along.
type Timeline string

// The timelines.
const (
	ByGames   Timeline = "games"
	ByMinutes Timeline = "minutes"
	// ByProcessor is in minutes, summed over cores.
	ByProcessor Timeline = "cpu"

	bySeconds Timeline = "seconds"
)

// A panel keeps its lettering legible on a phone.
const panelWidth, panelHeight = 340, 220

// measure reads a point, all but its X, from a line of metrics that has one.
type measure func(eval.Metrics) (point svg.Point, ok bool)

// pairing is a seat, and the opponent in the other.
type pairing struct{ Seat, Opponent string }

func (p pairing) String() string { return p.Seat + " against " + p.Opponent }

func (p pairing) find(results []eval.Result) (eval.Result, bool) {
	for _, result := range results {
		if result.Seat == p.Seat && result.Opponent == p.Opponent {
			return result, true
		}
	}
	return eval.Result{}, false
}

func (p pairing) score(line eval.Metrics) (svg.Point, bool) {
	result, ok := p.find(line.Scores)
	return svg.Point{Y: result.Score, Low: result.Low, High: result.High}, ok
}

// meanScore counts only the opponents that all the runs have met.
func meanScore(runs []Run) measure {
	var shared []eval.Result
	if len(runs) > 0 {
		shared = common(runs[0].Game, runs)
	}
	return func(line eval.Metrics) (svg.Point, bool) {
		scores := eval.Shared(line.Scores, shared)
		return svg.Point{Y: eval.MeanScore(scores)}, len(scores) > 0
	}
}

// pairings lists all that the runs were scored in, in order of first appearance.
func pairings(runs []Run) (all []pairing) {
	for _, run := range allSeeds(runs) {
		for _, line := range run.history {
			for _, result := range line.Scores {
				if p := (pairing{result.Seat, result.Opponent}); !slices.Contains(all, p) {
					all = append(all, p)
				}
			}
		}
	}
	return all
}

func (t Timeline) axis() svg.Axis {
	if t == ByProcessor {
		return svg.Axis{Label: "processor minutes of training", FromZero: true}
	}
	return svg.Axis{Label: string(t) + " of training", FromZero: true}
}

// check refuses runs that have no place on the timeline.
func (t Timeline) check(runs []Run) error {
	for _, run := range allSeeds(runs) {
		if last := len(run.history) - 1; t == ByProcessor && last >= 0 && run.history[last].ProcessorSeconds == 0 && run.Seconds > 1 {
			return spec.Errorf("%s has no record of its processor time: draw it along %s", run.Dir, ByMinutes)
		}
	}
	return nil
}

func (t Timeline) points(run Run, read measure) (points []svg.Point) {
	if len(run.Seeds) > 0 {
		return t.meanPoints(run.Seeds, read)
	}
	for _, line := range run.history {
		if point, ok := read(line); ok {
			switch t {
			case bySeconds:
				point.X = line.Seconds
			case ByMinutes:
				point.X = line.Seconds / 60
			case ByProcessor:
				point.X = line.ProcessorSeconds / 60
			default:
				point.X = float64(line.Games)
			}
			points = append(points, point)
		}
	}
	return points
}

// meanPoints has a band over seeds. Those that agree by chance show no spread, so the luck of their games is a floor.
func (t Timeline) meanPoints(seeds []Run, read measure) []svg.Point {
	var curves, variances [][]svg.Point
	for _, seed := range seeds {
		if curve := t.points(seed, read); len(curve) > 0 {
			squares := slices.Clone(curve)
			for i, point := range curve {
				squares[i].Y = (point.High - point.Low) * (point.High - point.Low) / 4
			}
			curves, variances = append(curves, curve), append(variances, squares)
		}
	}
	mean := meanCurve(curves)
	for i, variance := range meanCurve(variances) {
		point, luck := &mean[i], math.Sqrt(variance.Y/float64(len(curves)))
		point.Low, point.High = min(point.Low, point.Y-luck), max(point.High, point.Y+luck)
	}
	return mean
}

// compare charts one measure with a line for each run.
func (t Timeline) compare(runs []Run, title string, y svg.Axis, read measure) svg.Chart {
	chart := svg.Chart{Title: title, X: t.axis(), Y: y}
	var ends, peaks []float64
	for _, run := range runs {
		series := svg.Series{Points: t.points(run, read)}
		if len(runs) > 1 {
			series.Name = run.Name
		}
		chart.Series = append(chart.Series, series)
		if len(series.Points) > 0 {
			peak := 0.0
			for _, point := range series.Points {
				peak = max(peak, point.Y)
			}
			ends, peaks = append(ends, series.Points[len(series.Points)-1].X), append(peaks, peak)
		}
	}
	chart.X.Log, chart.Y.Log = unlike(ends), !y.Percent && unlike(peaks)
	return chart
}

// unlike says that a linear axis would flatten some runs, as it would a network's beside a table's.
func unlike(sizes []float64) bool { return len(sizes) > 1 && slices.Max(sizes) > 30*slices.Min(sizes) }

// Curve is a learning curve: for one run its score against each opponent, and for several their
// mean scores against the opponents that they share.
func Curve(runs []Run, along Timeline) svg.Chart {
	if len(runs) != 1 {
		return along.compare(runs, "Mean score against the baselines", svg.Axis{Label: "score", Percent: true}, meanScore(runs))
	}
	run := runs[0]
	chart := svg.Chart{Title: run.Name + ": " + run.Algorithm + " on " + run.Game, X: along.axis(), Y: svg.Axis{Label: "score", Percent: true}}
	for _, p := range pairings(runs) {
		chart.Series = append(chart.Series, svg.Series{Name: p.String(), Points: along.points(run, p.score)})
	}
	return chart
}

// ratingPoint puts a rating above the ladder at its lower bound.
func ratingPoint(rating eval.Placing) svg.Point {
	if rating.Elo == nil || rating.High == nil {
		return svg.Point{Y: rating.Low, Low: rating.Low, High: rating.Low}
	}
	return svg.Point{Y: *rating.Elo, Low: rating.Low, High: *rating.High}
}

// strengthCharts has the rating, which always runs along time, and the duels.
func (t Timeline) strengthCharts(runs []Run) []svg.Chart {
	clock := t
	if t == ByGames {
		clock = bySeconds
		if slices.ContainsFunc(runs, func(run Run) bool { return run.Seconds > 300 }) {
			clock = ByMinutes
		}
	}
	rating := clock.compare(runs, "rating, in Elo over random", svg.Axis{FromZero: true}, func(line eval.Metrics) (svg.Point, bool) {
		if line.Rating == nil {
			return svg.Point{}, false
		}
		return ratingPoint(*line.Rating), true
	})
	rating.Y.Log = false
	return panels([]svg.Chart{rating, t.compare(runs, "duel with the best before it", svg.Axis{Percent: true}, func(line eval.Metrics) (svg.Point, bool) {
		if len(line.Duel) == 0 {
			return svg.Point{}, false
		}
		both := append(eval.Paired(line.Duel), line.Duel...)[0]
		return svg.Point{Y: both.Score, Low: both.Low, High: both.High}, true
	})})
}

func (t Timeline) scoreCharts(runs []Run) []svg.Chart {
	title := "mean of all"
	if len(common(runs[0].Game, runs)) < len(pairings(runs)) {
		title = "mean of those in common"
	}
	charts := []svg.Chart{t.compare(runs, title, svg.Axis{Percent: true}, meanScore(runs))}
	for _, p := range pairings(runs) {
		charts = append(charts, t.compare(runs, p.String(), svg.Axis{Percent: true}, p.score))
	}
	return panels(charts)
}

func (t Timeline) trainingCharts(runs []Run) []svg.Chart {
	// A loss is written as 0 by a learner that has none, or has not begun to learn. PPO's may be negative.
	nonzero := func(value func(eval.Metrics) float64) measure {
		return func(line eval.Metrics) (svg.Point, bool) { return svg.Point{Y: value(line)}, value(line) != 0 }
	}
	speed := svg.Axis{FromZero: true}
	charts := []svg.Chart{
		t.compare(runs, "policy loss", svg.Axis{}, nonzero(func(m eval.Metrics) float64 { return m.PolicyLoss })),
		t.compare(runs, "value loss", svg.Axis{}, nonzero(func(m eval.Metrics) float64 { return m.ValueLoss })),
		t.compare(runs, "games a second", speed, nonzero(func(m eval.Metrics) float64 { return m.GamesPerSecond })),
		t.compare(runs, "positions a second", speed, nonzero(func(m eval.Metrics) float64 { return m.PositionsPerSecond })),
	}
	// A band over a few seeds may reach below zero, where no speed is.
	for _, chart := range charts[2:] {
		for _, series := range chart.Series {
			for i := range series.Points {
				series.Points[i].Low = max(0, series.Points[i].Low)
			}
		}
	}
	seats := map[string]float64{}
	for _, run := range allSeeds(runs) {
		if len(run.history) > 0 {
			maps.Copy(seats, run.history[0].Wins)
		}
	}
	for _, seat := range slices.Sorted(maps.Keys(seats)) {
		charts = append(charts, t.compare(runs, "training games won by "+seat, svg.Axis{Percent: true}, func(line eval.Metrics) (svg.Point, bool) {
			share, ok := line.Wins[seat]
			return svg.Point{Y: share}, ok
		}))
	}
	return panels(charts)
}

// panels makes charts small, and drops those with nothing to show.
func panels(charts []svg.Chart) (kept []svg.Chart) {
	for _, chart := range charts {
		if slices.ContainsFunc(chart.Series, func(series svg.Series) bool { return len(series.Points) > 0 }) {
			chart.Width, chart.Height = panelWidth, panelHeight
			kept = append(kept, chart)
		}
	}
	return kept
}
