package store

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env/spec"
)

// The files of a run, beside [BestFile].
const (
	ConfigFile   = "config.yaml"
	MetricsFile  = "metrics.jsonl"
	FindingsFile = "findings.json"
	// EventsFile has one name in every run, so that a rebuilt file replaces the old one.
	// TensorBoard asks only that it contain "tfevents".
	EventsFile = "events.out.tfevents.pounce"
	LatestFile = "latest" + CheckpointExt
	// StatesDir holds what resuming needs.
	StatesDir = "state"

	checkpointsDir = "checkpoints"
	stateExt       = ".gob.gz"
)

// RunOf returns the run that a directory is, or whose folder of numbered checkpoints it is.
func RunOf(dir string) Dir {
	if filepath.Base(dir) == checkpointsDir {
		return Dir(filepath.Dir(filepath.Clean(dir)))
	}
	return Dir(dir)
}

// IsRun says whether the directory holds a run, finished or not.
func (d Dir) IsRun() bool { return d.Holds(ConfigFile) }

// ClaimRun locks the directory for a new run. It refuses one that holds a study, or any part of a run.
func (d Dir) ClaimRun() (*Claim, error) {
	if d.IsStudy() {
		return nil, spec.Errorf("%s holds a study: %w", d, ErrOccupied)
	}
	if err := d.refuseExperiment(); err != nil {
		return nil, err
	}
	claim, err := d.Lock()
	if err != nil {
		return nil, err
	}
	// A first state alone is what a kill left before its run began.
	states := slices.DeleteFunc(d.States(), func(name string) bool { return name == StateFile(0) })
	checkpoints, _ := d.Checkpoints()
	for _, name := range slices.Concat([]string{ConfigFile, MetricsFile, BestFile, LatestFile, EventsFile}, checkpoints, states) {
		if !d.Holds(name) {
			continue
		}
		claim.Release()
		if !d.IsRun() {
			return nil, spec.Errorf("%s already holds a run's %s: %w", d, name, ErrOccupied)
		}
		return nil, d.Resumable(spec.Errorf("%s already holds a run's %s: resume it, or %w", d, name, ErrOccupied))
	}
	return claim, nil
}

// CheckpointFile names a run's checkpoint. They count from 1.
func CheckpointFile(number int) string {
	return filepath.Join(checkpointsDir, fmt.Sprintf("%06d%s", number, CheckpointExt))
}

// CheckpointNumber undoes [CheckpointFile]. It is 0 for any other file.
func CheckpointNumber(name string) int {
	number, _ := strconv.Atoi(strings.TrimSuffix(filepath.Base(name), CheckpointExt))
	return number
}

// Checkpoints names a run's numbered checkpoints, oldest first.
func (d Dir) Checkpoints() ([]string, error) {
	return d.numbered(checkpointsDir, "0123456789", CheckpointExt)
}

// StateFile names a run's state after so many games. A later state's name sorts later.
func StateFile(games int) string {
	return filepath.Join(StatesDir, fmt.Sprintf("%013d%s", games, stateExt))
}

// States names a run's states, newest first. A folder that cannot be listed has none.
func (d Dir) States() []string {
	names := d.glob(StatesDir, "*"+stateExt)
	slices.Reverse(names)
	return names
}

// glob matches inside the folder, so that a "[" in the directory's own path is no pattern.
func (d Dir) glob(folder, pattern string) []string {
	names, _ := fs.Glob(os.DirFS(d.Path(folder)), pattern)
	for i, name := range names {
		names[i] = filepath.Join(folder, name)
	}
	return names
}
