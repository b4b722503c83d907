package store

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env/spec"
)

const seedPrefix = "seed-"

// Seed returns the directory of an experiment's run.
func (d Dir) Seed(seed uint64) Dir { return Dir(d.Path(fmt.Sprint(seedPrefix, seed))) }

// Seeds lists, in order, the seeds that have a directory in an experiment.
func (d Dir) Seeds() (seeds []uint64) {
	for _, name := range d.glob(".", seedPrefix+"*") {
		seed, err := strconv.ParseUint(strings.TrimPrefix(name, seedPrefix), 10, 64)
		if err == nil && string(d.Seed(seed)) == d.Path(name) {
			seeds = append(seeds, seed)
		}
	}
	slices.Sort(seeds)
	return seeds
}

// IsExperiment says whether the directory holds runs of several seeds, and is no run or study itself.
func (d Dir) IsExperiment() bool { return !d.IsRun() && !d.IsStudy() && len(d.Seeds()) > 0 }

// ClaimExperiment locks the directory for an experiment, new or going on.
func (d Dir) ClaimExperiment() (*Claim, error) {
	if d.IsRun() || d.IsStudy() {
		return nil, spec.Errorf("%s holds a single run or a study: %w", d, ErrOccupied)
	}
	return d.Lock()
}

// refuseExperiment keeps a run or a study from hiding the seeds of an experiment.
func (d Dir) refuseExperiment() error {
	if d.IsExperiment() {
		return d.Resumable(spec.Errorf("%s holds an experiment: resume it, or %w", d, ErrOccupied))
	}
	return nil
}
