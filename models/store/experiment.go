package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env/spec"
)

const seedPrefix, waitingFile = "seed-", "waiting.json"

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

// DistinctSeeds is Seeds without the copies, which would narrow an interval though they tell nothing new. seedOf gives
// the seed that a run was trained on, or nothing. Of runs that share one, that which is named for it stands.
func (d Dir) DistinctSeeds(seedOf func(Dir) string) []uint64 {
	seeds, trainedOn, original := d.Seeds(), map[uint64]string{}, map[string]uint64{}
	for _, seed := range seeds {
		own := seedOf(d.Seed(seed))
		if _, met := original[own]; !met || own == fmt.Sprint(seed) {
			original[own] = seed
		}
		trainedOn[seed] = own
	}
	return slices.DeleteFunc(seeds, func(seed uint64) bool { return trainedOn[seed] != "" && original[trainedOn[seed]] != seed })
}

// WaitingSeeds lists those that an experiment was asked for, and has yet to begin.
func (d Dir) WaitingSeeds() (seeds []uint64, err error) {
	text, err := spec.ReadText(d.Path(waitingFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil {
		err = json.Unmarshal(text, &seeds)
	}
	if err != nil {
		return nil, spec.Errorf("cannot read %s (%w): delete it, and give the command that began the experiment again", d.Path(waitingFile), err)
	}
	return d.unbegun(seeds), nil
}

// SetWaitingSeeds records those of the seeds that have no run yet.
func (d Dir) SetWaitingSeeds(seeds []uint64) error {
	if seeds = d.unbegun(seeds); len(seeds) == 0 {
		return d.Remove(waitingFile)
	}
	return d.Fill(waitingFile, func(out io.Writer) error { return json.NewEncoder(out).Encode(seeds) })
}

func (d Dir) unbegun(seeds []uint64) []uint64 {
	return slices.DeleteFunc(slices.Clone(seeds), func(seed uint64) bool { return d.Seed(seed).IsRun() })
}
