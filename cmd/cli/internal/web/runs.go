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
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/report"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/models/store"
)

// library offers the checkpoints of the directories that were named at the start. It looks afresh
// for each request, since one may be made, gain seeds, or be trained again on another game.
type library struct {
	dirs []string
	live *report.Live
	checkpointCache
}

// run is a run, a seed of an experiment, or a study.
type run report.Place

// check refuses what no waiting will mend.
func (l *library) check(ctx context.Context) error {
	places, err := report.Locate(l.dirs...)
	for _, place := range places {
		if info, missing := os.Stat(string(place.Dir)); missing == nil && (!info.IsDir() || place.Dir.IsRun() || place.Dir.IsStudy()) {
			if _, _, err := report.ReadAll(ctx, string(place.Dir)); err != nil {
				return err
			}
		}
	}
	return err
}

func (l *library) runs() (runs []run) {
	// The view says so if they have become too many.
	places, _ := report.Locate(l.dirs...)
	for _, place := range places {
		if !place.Dir.IsExperiment() {
			runs = append(runs, run(place))
			continue
		}
		for _, seed := range place.Dir.Seeds() {
			dir := place.Dir.Seed(seed)
			runs = append(runs, run{place.Name + "/" + filepath.Base(string(dir)), dir})
		}
	}
	return runs
}

func (l *library) offers(game *env.Game) (offers []offer) {
	for _, run := range l.runs() {
		settings := run.settings()
		if family, _ := spec.Split(settings["game"]); family != game.Definition().Name {
			continue
		}
		seat, err := game.ParseSeat(settings["selfplay.seat"])
		for _, o := range run.checkpoints() {
			o.Help, o.Starts = "trained on "+settings["game"], err == nil && seat == 0
			offers = append(offers, o)
		}
	}
	return offers
}

// settings is empty while the directory cannot be read.
func (r run) settings() map[string]string {
	if r.Dir.IsStudy() {
		if s, err := study.Read(string(r.Dir)); err == nil {
			return s.Settings
		}
	}
	settings, _ := configs.ReadSettings(r.Dir.Path(store.ConfigFile))
	return settings
}

// checkpoints lists the best, the latest, and then the numbered ones from the newest.
func (r run) checkpoints() (offers []offer) {
	// A directory that cannot be listed has none to play.
	numbered, _ := r.Dir.Checkpoints()
	slices.Reverse(numbered)
	for _, name := range append([]string{store.BestFile, store.LatestFile}, numbered...) {
		file := r.Dir.Path(name)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			offers = append(offers, offer{
				Name: r.Name + "/" + strings.TrimSuffix(filepath.Base(file), store.CheckpointExt),
				Run:  r.Name, Effort: networkEffort, Levels: policy.MaxLevel, file: file,
			})
		}
	}
	return offers
}

type runsReply struct {
	// View is the body of the report, as HTML.
	View string     `json:"view"`
	Runs []runEntry `json:"runs"`
}

type runEntry struct {
	Name        string   `json:"name"`
	Game        string   `json:"game"`
	Checkpoints []string `json:"checkpoints"`
}

func (l *library) view(context.Context, struct{}) (runsReply, error) {
	places, err := report.Locate(l.dirs...)
	if err != nil {
		return runsReply{}, err
	}
	var view strings.Builder
	err = l.live.Write(&view, places)
	reply := runsReply{View: strings.TrimSpace(view.String()), Runs: []runEntry{}}
	for _, run := range l.runs() {
		entry := runEntry{Name: run.Name, Game: run.settings()["game"], Checkpoints: []string{}}
		for _, checkpoint := range run.checkpoints() {
			entry.Checkpoints = append(entry.Checkpoints, checkpoint.Name)
		}
		reply.Runs = append(reply.Runs, entry)
	}
	return reply, err
}
