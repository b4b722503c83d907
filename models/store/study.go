package store

import (
	"fmt"
	"path/filepath"

	"github.com/pounce/pounce/env/spec"
)

// The files of a study, beside [BestFile].
const (
	StudyFile      = "study.json"
	BestConfigFile = "best.yaml"
	// TrialExt ends the name of a trial's record.
	TrialExt = ".json"

	trialsDir = "trials"
)

// IsStudy says whether the directory holds a study, finished or not.
func (d Dir) IsStudy() bool { return d.Holds(StudyFile) }

// ClaimStudy locks the directory for a study, new or going on. It refuses one in which a new
// study would replace other work, or mingle with it.
func (d Dir) ClaimStudy() (*Claim, error) {
	for _, name := range []string{ConfigFile, BestConfigFile, BestFile, trialsDir} {
		if d.Holds(name) && !d.IsStudy() {
			return nil, spec.Errorf("%s holds %s but no study: %w", d, name, ErrOccupied)
		}
	}
	if err := d.refuseExperiment(); err != nil {
		return nil, err
	}
	claim, err := d.Lock()
	if err != nil {
		return nil, err
	}
	if err := claim.Sweep(); err != nil {
		claim.Release()
		return nil, err
	}
	return claim, nil
}

// TrialFile names a file of a trial, or of one of its repeats if repeat is above 0.
func TrialFile(number, repeat int, extension string) string {
	name := fmt.Sprintf("%06d", number)
	if repeat > 0 {
		name += fmt.Sprintf("-%d", repeat)
	}
	return filepath.Join(trialsDir, name+extension)
}

// Trials names the records of a study's trials and repeats.
func (d Dir) Trials() ([]string, error) { return d.numbered(trialsDir, "0123456789-", TrialExt) }
