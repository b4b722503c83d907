//go:build !js

package web

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/report"
	"github.com/pounce/pounce/eval/report/svg"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/models/store"
)

const (
	narrowestChart, widestChart = 260, 900
	chartHeight                 = 240
)

// run is a run or a study that was named at the start. It is read afresh for each request, since
// it may be trained again, even on another game.
type run struct {
	name string
	dir  store.Dir
}

// library offers the checkpoints of runs.
type library struct {
	runs []run
	checkpointCache
}

func (l *library) offers(family string) (offers []offer) {
	for _, run := range l.runs {
		if name, _ := spec.Split(run.game()); name == family {
			offers = append(offers, run.checkpoints()...)
		}
	}
	return offers
}

func findRuns(ctx context.Context, dirs []string) (runs []run, err error) {
	found, studies, err := report.ReadAll(ctx, dirs...)
	for _, r := range found {
		if len(r.Seeds) == 0 {
			runs = append(runs, run{r.Name, store.Dir(r.Dir)})
		}
		for _, seed := range r.Seeds {
			runs = append(runs, run{r.Name + "/" + seed.Name, store.Dir(seed.Dir)})
		}
	}
	for _, s := range studies {
		name := filepath.Base(s.Dir)
		if slices.ContainsFunc(runs, func(r run) bool { return r.name == name }) {
			name = s.Dir
		}
		runs = append(runs, run{name, store.Dir(s.Dir)})
	}
	return runs, err
}

// game is empty while the directory cannot be read.
func (r run) game() string {
	if r.dir.IsStudy() {
		if s, err := study.Read(string(r.dir)); err == nil {
			return s.Settings["game"]
		}
	}
	settings, _ := configs.ReadSettings(r.dir.Path(store.ConfigFile))
	return settings["game"]
}

// checkpoints lists the best, the latest, and then the numbered ones from the newest.
func (r run) checkpoints() (offers []offer) {
	// A directory that cannot be listed has none to play.
	numbered, _ := r.dir.Checkpoints()
	slices.Reverse(numbered)
	help := "trained on " + r.game()
	for _, name := range append([]string{store.BestFile, store.LatestFile}, numbered...) {
		file := r.dir.Path(name)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			offers = append(offers, offer{
				Name: r.name + "/" + strings.TrimSuffix(filepath.Base(file), store.CheckpointExt),
				Help: help, Run: r.name, Effort: networkEffort, Levels: policy.MaxLevel, file: file,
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
	Comparisons map[string]string `json:"comparisons"`
}

type runEntry struct {
	Name        string   `json:"name"`
	Game        string   `json:"game"`
	Algorithm   string   `json:"algorithm"`
	Games       int      `json:"games"`
	Checkpoints []string `json:"checkpoints"`
	// Score is the best checkpoint's mean, against the opponents that all runs of its game have met. It and Curve wait for a checkpoint to be scored.
	Score *float64 `json:"score,omitempty"`
	Curve string   `json:"curve,omitempty"`
	// Problem says why the run cannot be read at present.
	Problem string `json:"problem,omitempty"`
}

func (l *library) curves(ctx context.Context, r curvesRequest) (curvesReply, error) {
	draw := func(chart svg.Chart) string {
		chart.Title, chart.Width, chart.Height = "", min(max(r.Width, narrowestChart), widestChart), chartHeight
		return chart.Draw()
	}
	reply := curvesReply{Runs: []runEntry{}, Comparisons: map[string]string{}}
	scored := map[string][]report.Run{}
	for _, run := range l.runs {
		entry := runEntry{Name: run.name, Game: run.game(), Checkpoints: []string{}}
		for _, checkpoint := range run.checkpoints() {
			entry.Checkpoints = append(entry.Checkpoints, checkpoint.Name)
		}
		switch read, studies, err := report.ReadAll(ctx, string(run.dir)); {
		case err != nil:
			entry.Problem = err.Error()
		case len(studies) > 0:
			entry.Algorithm, entry.Curve = "a study", draw(report.StudyCharts(studies[0])[0])
			for _, trial := range studies[0].Trials {
				entry.Games += trial.Games
			}
		default:
			entry.Algorithm, entry.Games, read[0].Name = read[0].Algorithm, read[0].Games, run.name
			if len(read[0].Results) > 0 {
				entry.Curve, scored[entry.Game] = draw(report.Curve(read, report.ByGames)), append(scored[entry.Game], read[0])
			}
		}
		reply.Runs = append(reply.Runs, entry)
	}
	for game, runs := range scored {
		for _, run := range runs {
			reply.Runs[slices.IndexFunc(reply.Runs, func(entry runEntry) bool { return entry.Name == run.Name })].Score = run.MeanAmong(runs)
		}
		if len(runs) > 1 {
			reply.Comparisons[game] = draw(report.Curve(runs, report.ByGames))
		}
	}
	return reply, nil
}
