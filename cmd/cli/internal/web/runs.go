package web

import (
	"context"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/report"
	"github.com/pounce/pounce/eval/report/svg"
	"github.com/pounce/pounce/models/store"
)

const (
	narrowestChart, widestChart = 260, 900
	chartHeight                 = 240
)

// run is a directory that was named at the start. It is read afresh for each request.
type run struct {
	name, game string
	dir        store.Dir
}

func findRuns(ctx context.Context, dirs []string) ([]run, error) {
	found, err := report.Read(ctx, dirs...)
	var runs []run
	for _, r := range found {
		runs = append(runs, run{r.Name, r.Game, store.Dir(r.Dir)})
	}
	return runs, err
}

// checkpoints lists the best, the latest, and then the numbered ones from the newest.
func (r run) checkpoints() (offers []offer) {
	// A directory that cannot be listed has none to play.
	numbered, _ := r.dir.Checkpoints()
	slices.Reverse(numbered)
	for _, name := range append([]string{store.BestFile, store.LatestFile}, numbered...) {
		file := r.dir.Path(name)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			offers = append(offers, offer{
				Name: r.name + "/" + strings.TrimSuffix(filepath.Base(file), store.CheckpointExt),
				Help: "trained on " + r.game, Run: r.name, Effort: networkEffort, file: file,
			})
		}
	}
	return offers
}

type curvesRequest struct {
	// Width is that of a chart, in pixels.
	Width float64 `json:"width"`
}

type curvesReply struct {
	Runs []runEntry `json:"runs"`
	// Comparisons has a chart for each game that several runs were trained on.
	Comparisons map[string]template.HTML `json:"comparisons"`
}

type runEntry struct {
	Name        string   `json:"name"`
	Game        string   `json:"game"`
	Algorithm   string   `json:"algorithm"`
	Games       int      `json:"games"`
	Checkpoints []string `json:"checkpoints"`
	// Score is the mean of the best checkpoint's. It and Curve wait for a checkpoint to be scored.
	Score *float64      `json:"score,omitempty"`
	Curve template.HTML `json:"curve,omitempty"`
	// Problem says why the run cannot be read at present.
	Problem string `json:"problem,omitempty"`
}

func (s *server) curves(ctx context.Context, r curvesRequest) (curvesReply, error) {
	draw := func(chart svg.Chart) template.HTML {
		chart.Title, chart.Width, chart.Height = "", min(max(r.Width, narrowestChart), widestChart), chartHeight
		return chart.Draw()
	}
	reply := curvesReply{Runs: []runEntry{}, Comparisons: map[string]template.HTML{}}
	scored := map[string][]report.Run{}
	for _, run := range s.runs {
		entry := runEntry{Name: run.name, Game: run.game, Checkpoints: []string{}}
		for _, checkpoint := range run.checkpoints() {
			entry.Checkpoints = append(entry.Checkpoints, checkpoint.Name)
		}
		read, err := report.Read(ctx, string(run.dir))
		if err != nil {
			entry.Problem = err.Error()
			reply.Runs = append(reply.Runs, entry)
			continue
		}
		entry.Algorithm, entry.Games = read[0].Algorithm, read[0].Games
		if len(read[0].Results) > 0 {
			read[0].Name = run.name
			entry.Score, entry.Curve = new(eval.MeanScore(read[0].Results)), draw(report.Curve(read, report.ByGames))
			scored[run.game] = append(scored[run.game], read[0])
		}
		reply.Runs = append(reply.Runs, entry)
	}
	for game, runs := range scored {
		if len(runs) > 1 {
			reply.Comparisons[game] = draw(report.Curve(runs, report.ByGames))
		}
	}
	return reply, nil
}
