package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/store"
)

// Findings are what a run has to say of itself, as its findings.json keeps them.
type Findings struct {
	// Done says that its budget or its patience is spent. Until then it has only Choice and Warnings.
	Done bool `json:"done"`
	// Choice says why auto picked the learner, if it did.
	Choice string `json:"choice,omitempty"`
	// Rating and Results are the best checkpoint's, with no search, on games that had no part in choosing it.
	Rating   *Placing `json:"rating"`
	Results  []Result `json:"results"`
	Warnings []string `json:"warnings"`
	Advice   []Advice `json:"advice"`
}

// Advice is something that a run's figures show, and the command to try. That begins with "pounce".
type Advice struct {
	Finding string `json:"finding"`
	Command string `json:"command"`
}

// ReadFindings returns none for a run that has kept none, as those before format 3 did not.
func ReadFindings(run store.Dir) (findings Findings, err error) {
	text, err := spec.ReadText(run.Path(store.FindingsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return findings, nil
	}
	if err == nil {
		err = json.Unmarshal(text, &findings)
	}
	if err != nil {
		return Findings{}, fmt.Errorf("%s: %w", run.Path(store.FindingsFile), err)
	}
	return findings, nil
}
