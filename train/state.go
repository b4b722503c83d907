package train

import (
	"compress/gzip"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"time"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train/learner"
)

const (
	// Format 3 counts work. Format 2 has a table or a replay in many gobs, and format 1 in one.
	stateFormat = 3
	// The older state is there for when the newer is damaged.
	statesKept    = 2
	maxStateBytes = 8 << 30
)

var errNewerFormat = errors.New("it was written by a later version: upgrade Pounce")

// state is the loop's part of what resuming needs. A state file is a gzip stream, for its
// checksum, of this and then the learner's part as gobs, so field names are part of the format.
type state struct {
	Format int
	// Settings is the run's config as YAML.
	Settings []byte
	// Folder is the working directory in which the run began. Format 1 lacks it.
	Folder                  string
	Began                   time.Time
	Games, Positions        int
	Seconds, ScoringSeconds float64
	// ProcessorSeconds is counted only in a run that has counted it from the start.
	ProcessorSeconds float64
	CountsProcessor  bool
	// Work is in the seconds of budget.work, and Choice says why auto picked the run's learner, if it did.
	Work   float64
	Choice string
	Pins   Pins
	// Recent sums what has happened since Logged, the last line of metrics.
	Recent learner.Stats
	Logged eval.Metrics
	// Latest and Best are lines of metrics with a checkpoint.
	Latest, Best eval.Metrics
}

func (d directory) writeState(s state, l learner.Learner) error {
	name := store.StateFile(s.Games)
	err := d.Fill(name, func(out io.Writer) error {
		stream, _ := gzip.NewWriterLevel(out, gzip.NoCompression)
		encoder := gob.NewEncoder(stream)
		return errors.Join(encoder.Encode(s), learner.Save(l, encoder), stream.Close())
	})
	if err != nil {
		return d.explain(name, err)
	}
	names := d.States()
	return d.Remove(names[min(statesKept, len(names)):]...)
}

var errDamagedState = errors.New("it is cut short or altered")

// readState streams a state: it returns the loop's part, and has rest read the learner's.
func (d directory) readState(name string, rest func(*gob.Decoder) error) (s state, err error) {
	file, err := os.Open(d.Path(name))
	if err != nil {
		return s, err
	}
	defer file.Close() //nolint:errcheck // It is only read.
	stream, err := gzip.NewReader(file)
	if err != nil {
		return s, errDamagedState
	}
	limited := io.LimitReader(stream, maxStateBytes)
	decoder := gob.NewDecoder(limited)
	if decoder.Decode(&s) != nil {
		return s, errDamagedState
	}
	if err := rest(decoder); err != nil {
		return s, err
	}
	// The checksum is at the end.
	if _, err := io.Copy(io.Discard, limited); err != nil {
		return s, errDamagedState
	}
	return s, nil
}

// checkState returns the loop's part of a state that is whole.
func (d directory) checkState(name string) (state, error) {
	s, err := d.readState(name, func(*gob.Decoder) error { return nil })
	if err == nil && s.Format > stateFormat {
		err = errNewerFormat
	}
	return s, err
}
