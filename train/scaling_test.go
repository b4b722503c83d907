package train_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/report/svg"
	"github.com/pounce/pounce/models/store"
)

var runsFlag = flag.String("runs", "", "absolute paths of runs of one game, between spaces, that BenchmarkScaling plots")

// curves has the measure that is plotted for each game.
var curves = map[string]measure{"circlecat": blockerVPerfect, "dots": vEndgame}

// BenchmarkScaling is make scaling: it plots the runs' checkpoints against the exact opponent, in docs/GAME.svg.
func BenchmarkScaling(b *testing.B) {
	runs := strings.Fields(*runsFlag)
	if len(runs) == 0 {
		b.Skip("it needs -runs")
	}
	game := must(agents.New(runs[0], nil)).Game.Definition().Name
	curve, known := curves[game]
	if !known {
		b.Fatalf("%s has no published curve", game)
	}
	chart := svg.Chart{Title: curve.name, X: svg.Axis{Label: "processor minutes", Log: true}, Y: svg.Axis{Label: "percent", FromZero: true}}
	for _, run := range runs {
		dir, series := store.Dir(run), svg.Series{Name: filepath.Base(run)}
		for _, line := range must(eval.ReadMetrics(dir.Path(store.MetricsFile))) {
			if line.Checkpoint == 0 {
				continue
			}
			minutes := line.ProcessorSeconds / 60
			got := curve.report(b, fmt.Sprintf("%s, %.1f minutes", series.Name, minutes), dir.Path(store.CheckpointFile(line.Checkpoint)))
			series.Points = append(series.Points, svg.Point{X: minutes, Y: 100 * got.Score, Low: 100 * got.Low, High: 100 * got.High})
		}
		chart.Series = append(chart.Series, series)
	}
	must(0, os.WriteFile("../docs/"+game+".svg", []byte(chart.Draw()), 0o600))
	b.ReportMetric(0, "ns/op")
}
