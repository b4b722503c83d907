package svg_test

import (
	"encoding/xml"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/eval/report/svg"
)

type element struct {
	XMLName   xml.Name
	Class     string    `xml:"class,attr"`
	Spot      string    `xml:"data-spot,attr"`
	Transform string    `xml:"transform,attr"`
	Points    string    `xml:"points,attr"`
	X         float64   `xml:"cx,attr"`
	Y         float64   `xml:"cy,attr"`
	Text      string    `xml:",chardata"`
	Children  []element `xml:",any"`
}

// parse reads a drawing as strictly as a browser reads an .svg file.
func parse(t *testing.T, text string) (root element) {
	t.Helper()
	if err := xml.Unmarshal([]byte(text), &root); err != nil || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") || strings.Contains(text, "%!") {
		t.Fatalf("%v in %s", err, text)
	}
	return root
}

// find returns the elements with that tag or class.
func (e element) find(name string) (found []element) {
	if e.XMLName.Local == name || e.Class == name {
		found = append(found, e)
	}
	for _, child := range e.Children {
		found = append(found, child.find(name)...)
	}
	return found
}

func (e element) texts() string {
	var texts []string
	for _, text := range e.find("text") {
		texts = append(texts, text.Text)
	}
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "|")
}

func diagonal(values ...float64) []svg.Series {
	var series svg.Series
	for _, value := range values {
		series.Points = append(series.Points, svg.Point{X: value, Y: value})
	}
	return []svg.Series{series}
}

func TestAxesPlaceAndNameValues(t *testing.T) {
	for _, c := range []struct {
		axis   svg.Axis
		values []float64
		// share is how far the middle value lies from the first to the last.
		share float64
		ticks string
	}{
		{svg.Axis{}, []float64{0, 2000, 8000}, 0.25, "0|1k|2k|3k|4k|5k|6k|7k|8k"},
		{svg.Axis{}, []float64{0, 1, 2}, 0.5, "0|1|2"},
		{svg.Axis{}, []float64{-0.2, 0.1, 0.4}, 0.5, "-0.2|-0.1|0|0.1|0.2|0.3|0.4"},
		{svg.Axis{Log: true}, []float64{0.001, 0.01, 10}, 0.25, "0.001|0.01|0.1|1|10"},
		{svg.Axis{Categories: []string{"mlp", "hex", "square"}}, []float64{0, 1, 2}, 0.5, "mlp|hex|square"},
		{svg.Axis{Percent: true}, []float64{0.1, 0.2, 0.5}, 0.25, "0%|25%|50%|75%|100%"},
	} {
		root := parse(t, svg.Chart{X: c.axis, Y: c.axis, Series: diagonal(c.values...)}.Draw())
		dots := root.find("circle")
		across, up := (dots[1].X-dots[0].X)/(dots[2].X-dots[0].X), (dots[1].Y-dots[0].Y)/(dots[2].Y-dots[0].Y)
		if math.Abs(across-c.share) > 0.001 || math.Abs(up-c.share) > 0.001 || dots[2].X <= dots[0].X || dots[2].Y >= dots[0].Y {
			t.Errorf("%v are drawn at %+v", c.values, dots)
		}
		if !strings.Contains(root.texts(), c.ticks) {
			t.Errorf("%v have the ticks %s, want %s", c.values, root.texts(), c.ticks)
		}
	}
}

func TestChartsSurviveAnyNumbers(t *testing.T) {
	for _, values := range [][]float64{nil, {0}, {7, 7}, {math.NaN(), math.Inf(1), 1}, {-1e299, 1e299}, {1e-299, 1e299}, {1e15, 1e15 + 1}} {
		for _, axis := range []svg.Axis{{}, {Log: true}, {FromZero: true}} {
			if root := parse(t, svg.Chart{X: axis, Y: axis, Series: diagonal(values...)}.Draw()); root.texts() == "" {
				t.Errorf("%v on %+v has no ticks", values, axis)
			}
		}
	}
}

func TestIntervalsAreBandsOrBars(t *testing.T) {
	points := []svg.Point{{X: 1, Y: 2, Low: 1, High: 3}, {X: 2, Y: 3, Low: 2, High: 4}}
	root := parse(t, svg.Chart{Series: []svg.Series{{Points: points}, {Points: points, Scatter: true}, {Points: points[:1]}}}.Draw())
	if bands, bars := len(root.find("band")), len(root.find("bar")); bands != 1 || bars != 3 {
		t.Errorf("got %d bands and %d bars, want 1 and 3", bands, bars)
	}
}

func TestLongLinesAreThinned(t *testing.T) {
	values := make([]float64, 100_000)
	for i := range values {
		values[i] = float64(i)
	}
	line := parse(t, svg.Chart{Series: diagonal(values...)}.Draw()).find("polyline")[0]
	if count := len(strings.Fields(line.Points)); count < 160 || count > 320 {
		t.Errorf("the line has %d points", count)
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `"><script>&%s`
	series := diagonal(0, 1)
	series[0].Name = name + "\x01"
	axis := svg.Axis{Label: name, Categories: []string{name, name}}
	root := parse(t, svg.Chart{Title: name, X: axis, Series: series}.Draw())
	if count := strings.Count(root.texts(), name); count != 5 || root.find("script") != nil {
		t.Errorf("the texts are %q", root.texts())
	}
}

// play returns the position after some moves, and the spots of the last.
func play(t *testing.T, spec, moves string) (game *env.Game, state env.State, last []string) {
	t.Helper()
	game, err := env.Make(spec)
	if err != nil {
		t.Fatal(err)
	}
	state = game.Start(env.Rand(0))
	for move := range strings.FieldsSeq(moves) {
		action, err := game.ParseMove(state, move)
		if err != nil {
			t.Fatal(err)
		}
		last = game.Picture(state).Clicks[action]
		state.Play(action)
	}
	return game, state, last
}

func TestBoardsShowPiecesAndTheLastMove(t *testing.T) {
	for _, c := range []struct {
		spec, moves string
		// piece is the class of a shape that stands on the last spot.
		piece  string
		spots  []string
		counts map[string]int
	}{
		{"circlecat:rows=5,cols=5,blocked=b2", "b3 c4", "cat seat1", []string{"c4"}, map[string]int{"hexagon seat0": 2, "hexagon shaded": 16}},
		{"catsmouse", "d1-c2", "mouse seat0", []string{"d1", "c2"}, map[string]int{"cat seat1": 4, "square shaded": 32}},
		{"dara:rows=3,cols=3,pieces=3", "a1 c1 b2 a2 a3 c3 a1-b1", "disc seat0", []string{"a1", "b1"}, map[string]int{"disc seat0": 3, "disc seat1": 3}},
		{"dots:rows=1,cols=2", "a1-b1 a2-b2 a1-a2 b1-b2", "line ink", []string{"b1-b2"}, map[string]int{"square seat1": 1, "line ink": 4, "line ground": 3}},
	} {
		game, state, spots := play(t, c.spec, c.moves)
		root := parse(t, svg.Board(game, state, spots...))
		c.counts["marked"] = len(c.spots)
		for class, want := range c.counts {
			if got := len(root.find(class)); got != want {
				t.Errorf("%s: %d of %q, want %d", c.spec, got, class, want)
			}
		}
		groups := root.find("g")
		last := slices.IndexFunc(groups, func(e element) bool { return e.Spot == c.spots[len(c.spots)-1] })
		there := func(e element) bool { return last >= 0 && e.Transform == groups[last].Transform }
		if !slices.Equal(spots, c.spots) || !slices.ContainsFunc(root.find(c.piece), there) || !slices.ContainsFunc(root.find("marked"), there) {
			t.Errorf("%s: the spots are %q, want %q with a mark and %q on the last", c.spec, spots, c.spots, c.piece)
		}
	}
}

func TestAGameWithNoBoardIsDrawnAsText(t *testing.T) {
	_, state, _ := play(t, "dots:rows=1,cols=1", "a1-b1")
	plain := struct{ env.State }{state}
	got := strings.ReplaceAll(parse(t, svg.Board(&env.Game{}, plain)).texts(), "\u00a0", " ")
	if want := "   a   b| 1 +---+| 2 +   +|first 0, second 0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
