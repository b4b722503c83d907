package report

import (
	"context"
	_ "embed" // For the page and its style.
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/report/svg"
	"github.com/pounce/pounce/eval/study"
)

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	style string

	pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
		"style":   func() template.CSS { return template.CSS(style) },
		"svg":     func(drawing string) template.HTML { return template.HTML(drawing) },
		"join":    strings.Join,
		"percent": func(share float64) string { return fmt.Sprintf("%.1f", 100*share) },
		"count":   func(n int) string { return message.NewPrinter(language.English).Sprint(n) },
		"time":    duration,
	}).Parse(pageText))
)

type page struct {
	Title string
	// Boards compares the settings of runs that play one game on different boards.
	Boards   []section
	Sections []section
	Studies  []studySection
}

// section compares the runs of one game. Scores on different games or boards are not alike.
type section struct {
	Title, Game      string
	Runs             []Run
	Cards            []card
	Scores, Training []svg.Chart
	Best             []bestRow
	Differ, Shared   []Setting
	Galleries        []gallery
}

// HasExperiment says that some bands are over seeds.
func (s section) HasExperiment() bool {
	return slices.ContainsFunc(s.Runs, func(run Run) bool { return len(run.Seeds) > 0 })
}

// card sums up a run.
type card struct {
	Run
	Mean *float64
	// Partial says that the mean leaves out opponents that another run has not met.
	Partial bool
	// budget is zero for a finished run.
	budget
}

// WorkSpent is the share of a budget of work that is spent.
func (c card) WorkSpent() float64 { return c.work / c.OfWork }

func newCard(run Run, runs []Run) card {
	c := card{Run: run, Mean: run.MeanAmong(runs), Partial: len(common(run.Game, runs)) < len(run.Results)}
	if !run.Finished {
		c.budget = run.budget()
	}
	return c
}

// acrossBoards has a section of settings alone for each game that the runs play on several boards.
func acrossBoards(runs []Run) (sections []section) {
	byTitle := map[string][]Run{}
	for _, run := range runs {
		byTitle[gameTitle(run.Game)] = append(byTitle[gameTitle(run.Game)], run)
	}
	for _, title := range slices.Sorted(maps.Keys(byTitle)) {
		if own := byTitle[title]; slices.ContainsFunc(own, func(run Run) bool { return run.Game != own[0].Game }) {
			differ, _ := compareSettings(own)
			sections = append(sections, section{Title: title, Runs: own, Differ: differ})
		}
	}
	return sections
}

// bestRow has a result, or nil, for each run.
type bestRow struct {
	Name    string
	Results []*eval.Result
}

// gallery holds a run's sample games, or the reason why there are none.
type gallery struct {
	Run     string
	Samples []sample
	Missing error
}

// Write writes the page, which needs no other file and has no script. It plays the sample games,
// against built-in baselines only.
func Write(ctx context.Context, out io.Writer, runs []Run, along Timeline, studies ...*study.Study) error {
	if err := along.check(runs); err != nil {
		return err
	}
	var games []string
	byGame := map[string][]Run{}
	for _, run := range runs {
		if byGame[run.Game] == nil {
			games = append(games, run.Game)
		}
		byGame[run.Game] = append(byGame[run.Game], run)
	}
	p := page{Title: fmt.Sprintf("%d runs", len(runs)), Boards: acrossBoards(runs)}
	for _, s := range studies {
		p.Studies = append(p.Studies, newStudySection(s))
	}
	switch {
	case len(studies) == 0 && len(runs) == 1:
		p.Title = runs[0].Name
	case len(studies) == 1 && len(runs) == 0:
		p.Title = p.Studies[0].Name
	case len(studies) > 0:
		p.Title = fmt.Sprintf("%d runs and studies", len(runs)+len(studies))
	}
	for _, game := range games {
		p.Sections = append(p.Sections, newSection(ctx, byGame[game], along))
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return pageTemplate.Execute(out, p)
}

func newSection(ctx context.Context, runs []Run, along Timeline) section {
	s := section{
		Title: gameTitle(runs[0].Game), Game: runs[0].Game, Runs: runs,
		Scores: along.scoreCharts(runs), Training: along.trainingCharts(runs), Best: bestRows(runs),
	}
	s.Differ, s.Shared = compareSettings(runs)
	for _, run := range runs {
		s.Cards = append(s.Cards, newCard(run, runs))
		first := run.Runs()[0]
		samples, err := playSamples(ctx, first)
		name := run.Name
		if len(run.Seeds) > 0 {
			name += "/" + first.Name
		}
		s.Galleries = append(s.Galleries, gallery{name, samples, err})
	}
	return s
}

func gameTitle(game string) string {
	name, _ := spec.Split(game)
	for _, definition := range env.Definitions() {
		if definition.Name == name && definition.Title != "" {
			return definition.Title
		}
	}
	return name
}

func bestRows(runs []Run) (rows []bestRow) {
	for _, p := range pairings(runs) {
		row := bestRow{Name: p.String(), Results: make([]*eval.Result, len(runs))}
		for i, run := range runs {
			if result, ok := p.find(run.Results); ok {
				row.Results[i] = &result
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func duration(seconds float64) string {
	switch {
	case seconds < 100:
		return fmt.Sprintf("%.1f s", seconds)
	case seconds < 100*60:
		return fmt.Sprintf("%.1f min", seconds/60)
	default:
		return fmt.Sprintf("%.1f h", seconds/3600)
	}
}
