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
	"github.com/pounce/pounce/models/store"
)

var (
	//go:embed page.html
	pageText string
	// Style is the sheet of the page, and of a [Live] view in a shadow tree.
	//
	//go:embed page.css
	Style string

	pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
		"style":   func() template.CSS { return template.CSS(Style) },
		"svg":     func(drawing string) template.HTML { return template.HTML(drawing) },
		"join":    strings.Join,
		"percent": func(share float64) string { return fmt.Sprintf("%.1f", 100*share) },
		"count":   func(n int) string { return message.NewPrinter(language.English).Sprint(n) },
		"points":  func(share float64) string { return fmt.Sprintf("%+.1f", 100*share) },
		"whole":   func(elo float64) string { return fmt.Sprintf("%.0f", elo) },
		"time":    duration,
	}).Parse(pageText))
)

type page struct {
	Title string
	// Boards compares the settings of runs that play one game on different boards.
	Boards   []section
	Sections []section
	Studies  []studySection
	// Unread are the places of a live view that have nothing to show at present.
	Unread []unread
}

// section compares the runs of one game. Scores on different games or boards are not alike.
type section struct {
	Title, Game      string
	Runs             []Run
	Cards            []card
	Scores, Training []svg.Chart
	// Judgement is nil without two experiments.
	Judgement      *judgement
	Best           []bestRow
	Differ, Shared []Setting
	Galleries      []gallery
}

// HasExperiment says that some bands are over seeds.
func (s section) HasExperiment() bool {
	return slices.ContainsFunc(s.Runs, func(run Run) bool { return len(run.Seeds) > 0 })
}

// IsRated says that there is a chart of ratings.
func (s section) IsRated() bool {
	return slices.ContainsFunc(s.Runs, func(run Run) bool { return run.Rating != nil })
}

// card sums up a run.
type card struct {
	Run
	// Mean is against all its opponents. Common is set if another run has not met them all.
	Mean, Common *float64
	// Scored counts the seeds in the means, and Planned those that were asked for.
	Scored, Planned int
	SeedCards       []card
	// budget is zero for a finished run.
	budget
}

// WorkSpent is the share of a budget of work that is spent.
func (c card) WorkSpent() float64 { return c.work / c.OfWork }

func newCard(run Run, runs []Run) card {
	c := card{Run: run, Mean: run.meanAmong([]Run{run}), Scored: run.scoredSeeds()}
	if len(common(run.Game, runs)) < len(run.Results) {
		c.Common = run.meanAmong(runs)
	}
	if !run.Finished {
		c.budget = run.budget()
	}
	// The run has been read, so its list can be.
	waiting, _ := store.Dir(run.Dir).WaitingSeeds()
	c.Planned = len(run.Seeds) + len(waiting)
	for _, seed := range run.Seeds {
		seed.Name = run.Name + "/" + seed.Name
		c.SeedCards = append(c.SeedCards, newCard(seed, []Run{seed}))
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

// Write writes the page, which needs no other file and has no script. It plays the sample games and
// those of a verdict, against built-in baselines only.
func Write(ctx context.Context, out io.Writer, runs []Run, along Timeline, studies ...*study.Study) error {
	if err := along.check(runs); err != nil {
		return err
	}
	p := newPage(runs, along, func(arms []Run) *judgement { return judge(ctx, arms) })
	var names []string
	for _, run := range runs {
		names = append(names, run.Name)
	}
	for _, s := range studies {
		p.Studies, names = append(p.Studies, newStudySection(studyName(s), s)), append(names, studyName(s))
	}
	p.Title = title(names)
	for i, s := range p.Sections {
		for _, run := range s.Runs {
			first, name := run.Runs()[0], run.Name
			if len(run.Seeds) > 0 {
				name += "/" + first.Name
			}
			samples, err := playSamples(ctx, first)
			p.Sections[i].Galleries = append(p.Sections[i].Galleries, gallery{name, samples, err})
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return pageTemplate.Execute(out, p)
}

func title(names []string) string {
	const most = 4
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), fmt.Sprintf("%d more", len(names)-most+1))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// newPage has all that needs no games to be played. It asks for the verdict of each game's experiments.
func newPage(runs []Run, along Timeline, verdict func(arms []Run) *judgement) page {
	p := page{Boards: acrossBoards(runs)}
	for _, run := range runs {
		if slices.ContainsFunc(p.Sections, func(s section) bool { return s.Game == run.Game }) {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(runs), func(other Run) bool { return other.Game != run.Game })
		s := section{
			Title: gameTitle(run.Game), Game: run.Game, Runs: own, Best: bestRows(own),
			Scores: append(along.strengthCharts(own), along.scoreCharts(own)...), Training: along.trainingCharts(own),
		}
		s.Differ, s.Shared = compareSettings(own)
		for _, run := range own {
			s.Cards = append(s.Cards, newCard(run, own))
		}
		if arms := slices.DeleteFunc(slices.Clone(own), func(run Run) bool { return len(run.Seeds) == 0 }); len(arms) > 1 {
			s.Judgement = verdict(arms)
		}
		p.Sections = append(p.Sections, s)
	}
	return p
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
