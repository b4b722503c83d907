package study

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/store"
)

const (
	// A study has the lowest version that holds it. The second adds the base trial and its verdict, and the third fair openings.
	firstFormat, baseFormat, formatVersion = 1, 2, 3
	maxRecordSize                          = 4 << 20
)

// Study is what a study's directory holds.
type Study struct {
	Dir string `json:"-"`
	// Settings describes the config and the space, by key.
	Settings map[string]string `json:"settings"`
	// Defaults holds those of the settings that were left to their defaults, which a later release may change.
	Defaults map[string]string `json:"defaults,omitempty"`
	Space    []Axis            `json:"space"`
	// Pins has a digest of the policy at each path that it names.
	Pins map[string]string `json:"pins,omitempty"`
	// Fair says that its games have fair openings. One that began without goes on so, since its scores must compare.
	Fair bool `json:"fair_openings,omitempty"`
	// Leaders is how many of the best trials are trained again, each Repeats times.
	Leaders int `json:"leaders"`
	Repeats int `json:"repeats"`
	// Base holds the base config's values for the keys of the space, which are the settings of
	// trial 1. It is nil if the study has no such trial.
	Base Values `json:"base,omitempty"`
	// Confirm is how many further seeds the winner and the base config are each trained on.
	Confirm int `json:"confirm,omitempty"`
	// Exhausted, unless zero, is the number of trials that use up the space. It replaces tune.trials.
	Exhausted int `json:"exhausted,omitempty"`
	// Trials are in order of number, with a gap for each that has not ended.
	Trials []Trial `json:"-"`

	repeats []Trial
}

// Axis is a key of the space. One with no Choices takes numbers.
type Axis struct {
	Key     string   `json:"key"`
	Log     bool     `json:"log,omitempty"`
	Choices []string `json:"choices,omitempty"`
}

type header struct {
	Version int `json:"format_version"`
	*Study
}

// In says whether dir holds a study.
func In(dir string) bool { return store.Dir(dir).IsStudy() }

// Read reads a study, also while it runs or after it was killed.
func Read(dir string) (*Study, error) {
	s := &Study{Dir: dir}
	h, path := header{Study: s}, store.Dir(dir).Path(store.StudyFile)
	err := readJSON(path, &h)
	if h.Version > formatVersion {
		return nil, spec.Errorf("%s is of format version %d and this program reads version %d: upgrade Pounce", path, h.Version, formatVersion)
	}
	if err == nil && (h.Version < firstFormat || s.Leaders < 1 || s.Repeats < 1 || s.Confirm < 0 || s.Confirm > lastRepeat) {
		err = errors.New("it does not describe a study")
	}
	if err != nil {
		return nil, spec.Errorf("cannot read %s (%w): restore it, or start a study in another directory", path, err)
	}
	names, err := store.Dir(dir).Trials()
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		var trial Trial
		path := store.Dir(dir).Path(name)
		err := readJSON(path, &trial)
		if err == nil && (name != trial.File(store.TrialExt) || !slices.Contains([]Status{Finished, Stopped, Failed}, trial.Status)) {
			err = errors.New("it is not the record of that trial")
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read %s (%w): delete it, and pounce tune runs that trial again, which may end differently", path, err)
		}
		s.keep(trial)
	}
	return s, nil
}

func readJSON(path string, into any) error {
	if info, err := os.Stat(path); err == nil && info.Size() > maxRecordSize {
		return fmt.Errorf("it is %d bytes long and the limit is %d", info.Size(), maxRecordSize)
	}
	text, err := spec.ReadText(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// File names a file of the trial, inside its study's directory.
func (t Trial) File(extension string) string {
	return store.TrialFile(t.Number, t.Repeat, extension)
}

// Find returns a trial, or one of its repeats, if it has ended.
func (s *Study) Find(number, repeat int) (trial Trial, ended bool) {
	list, at, ended := s.place(Trial{Number: number, Repeat: repeat})
	if ended {
		trial = (*list)[at]
	}
	return trial, ended
}

func (s *Study) place(trial Trial) (list *[]Trial, at int, found bool) {
	list = &s.Trials
	if trial.Repeat > 0 {
		list = &s.repeats
	}
	at, found = slices.BinarySearchFunc(*list, trial, func(a, b Trial) int {
		return slices.Compare([]int{a.Number, a.Repeat}, []int{b.Number, b.Repeat})
	})
	return list, at, found
}

func (s *Study) keep(trial Trial) {
	list, at, _ := s.place(trial)
	*list = slices.Insert(*list, at, trial)
}

// Save writes all but the trials.
func (s *Study) Save() error {
	version := baseFormat
	if s.Fair {
		version = formatVersion
	} else if s.Base == nil {
		version = firstFormat
	}
	return s.writeJSON(store.StudyFile, header{version, s})
}

// Add writes the record of a trial that has ended, and then counts it in.
func (s *Study) Add(trial Trial) error {
	if err := s.writeJSON(trial.File(store.TrialExt), trial); err != nil {
		return err
	}
	s.keep(trial)
	return nil
}

func (s *Study) writeJSON(name string, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return s.Write(name, append(text, '\n'))
}

// Write replaces a file of the study's directory, whole or not at all.
func (s *Study) Write(name string, data []byte) error {
	dir := store.Dir(s.Dir)
	if err := dir.Write(name, bytes.NewReader(data)); err != nil {
		return fmt.Errorf("saving %s: %w", dir.Path(name), err)
	}
	return nil
}
