package report

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/pounce/pounce/eval/report/svg"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/models/store"
)

// mostStandings keeps the page of a large study short. Its charts still show every trial.
const mostStandings = 100

type studySection struct {
	Name, Game, Against string
	Finished            bool
	Status              Status
	Ended, Planned      int
	Space               []study.Axis
	Counts              map[string]int
	Charts              []svg.Chart
	Standings           []study.Standing
	// LeftOut is the number of trials below the last of Standings.
	LeftOut    int
	Exhausted  bool
	Importance study.Importance
	Verdict    *study.Verdict
	Shared     []Setting
}

func newStudySection(name string, s *study.Study) studySection {
	standings := s.Standings()
	shown := min(mostStandings, len(standings))
	section := studySection{
		Name: name, Status: statusOf(store.Dir(s.Dir).InUse(), s.Finished()),
		Game: s.Settings["game"], Against: s.Settings["tune.against"], Space: s.Space,
		Finished: s.Finished(), Ended: len(s.Trials), Planned: s.Planned(),
		Counts: map[string]int{}, Standings: standings[:shown], LeftOut: len(standings) - shown,
		Exhausted: s.Exhausted > 0, Importance: s.Importance(), Verdict: s.Verdict(),
	}
	for _, trial := range s.Trials {
		section.Counts[string(trial.Status)]++
	}
	section.Charts = panels(StudyCharts(s))
	for _, key := range slices.Sorted(maps.Keys(s.Settings)) {
		section.Shared = append(section.Shared, Setting{key, []string{s.Settings[key]}})
	}
	return section
}

func studyName(s *study.Study) string {
	path, _ := filepath.Abs(s.Dir)
	return filepath.Base(cmp.Or(path, s.Dir))
}

// StudyCharts plots score against trial, and then against each setting. A failed trial is at zero.
func StudyCharts(s *study.Study) []svg.Chart {
	standings := s.Standings()
	byTrial := scatter(standings, "score by trial", svg.Axis{Label: "trial"}, func(t study.Trial) float64 { return float64(t.Number) })
	best, top := svg.Series{Name: "best so far"}, 0.0
	for _, trial := range s.Trials {
		if trial.Status == study.Finished {
			top = max(top, trial.Score.Score)
		}
		best.Points = append(best.Points, svg.Point{X: float64(trial.Number), Y: top})
	}
	byTrial.Series = append(byTrial.Series, best)

	charts := []svg.Chart{byTrial}
	for _, axis := range s.Space {
		x := svg.Axis{Label: axis.Key, Log: axis.Log, Categories: axis.Choices}
		// The base config may have a value that the axis has no place for.
		placed := slices.DeleteFunc(slices.Clone(standings), func(s study.Standing) bool {
			text := s.Settings[axis.Key]
			value, _ := strconv.ParseFloat(text, 64)
			return axis.Choices != nil && !slices.Contains(axis.Choices, text) || axis.Log && value <= 0
		})
		charts = append(charts, scatter(placed, "score by "+axis.Key, x, func(t study.Trial) float64 {
			if axis.Choices != nil {
				return float64(slices.Index(axis.Choices, t.Settings[axis.Key]))
			}
			value, _ := strconv.ParseFloat(t.Settings[axis.Key], 64)
			return value
		}))
	}
	return charts
}

func scatter(standings []study.Standing, title string, x svg.Axis, place func(study.Trial) float64) svg.Chart {
	const fresh = "fresh seeds"
	names := []string{string(study.Finished), string(study.Stopped), fresh, string(study.Failed)}
	points := map[string][]svg.Point{}
	for _, s := range standings {
		points[string(s.Status)] = append(points[string(s.Status)], svg.Point{X: place(s.Trial), Y: s.Score.Score, Low: s.Low, High: s.High})
		if s.Fresh != nil {
			points[fresh] = append(points[fresh], svg.Point{X: place(s.Trial), Y: s.Fresh.Score, Low: s.Fresh.Low, High: s.Fresh.High})
		}
	}
	chart := svg.Chart{Title: title, X: x, Y: svg.Axis{Percent: true}}
	for _, name := range names {
		chart.Series = append(chart.Series, svg.Series{Name: name, Points: points[name], Scatter: true})
	}
	return chart
}
