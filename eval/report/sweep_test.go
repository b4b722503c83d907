package report

import (
	"testing"

	"github.com/pounce/pounce/eval"
)

func TestASweepChartJoinsOnlyAscendingNumbers(t *testing.T) {
	curves := []eval.Curve{{Seat: "cat", Fixed: []string{"5"}, Points: make([]eval.SweepPoint, 2)}}
	for values, lastX := range map[[2]string]float64{{"4", "8"}: 8, {"8", "4"}: 1, {"cat", "blocker"}: 1} {
		vary := []eval.Variation{{Key: "key", Values: values[:]}, {Key: "rows", Values: []string{"5"}}}
		series := SweepChart("", vary, curves).Series[0]
		if series.Name != "as cat, rows=5" || series.Points[1].X != lastX || series.Scatter != (lastX == 1) {
			t.Errorf("along %v: got %+v", values, series)
		}
	}
}
