package train

import (
	"bytes"
	"compress/gzip"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train/internal/learn"
	"github.com/pounce/pounce/train/learner"
)

const (
	stateFormat = 1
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
	Settings                []byte
	Began                   time.Time
	Games, Positions        int
	Seconds, ScoringSeconds float64
	// Recent sums what has happened since Logged, the last line of metrics.
	Recent learner.Stats
	Logged eval.Metrics
	// Latest and Best are lines of metrics with a checkpoint.
	Latest, Best eval.Metrics
}

func (d directory) writeState(s state, l learner.Learner) error {
	// A pipe spares memory a copy of a large table.
	reader, writer := io.Pipe()
	var encoding sync.WaitGroup
	encoding.Go(func() {
		stream, _ := gzip.NewWriterLevel(writer, gzip.NoCompression)
		encoder := gob.NewEncoder(stream)
		writer.CloseWithError(errors.Join(encoder.Encode(s), learn.Save(l, encoder), stream.Close()))
	})
	name := store.StateFile(s.Games)
	err := errors.Join(d.explain(name, d.Write(name, reader)), reader.Close())
	encoding.Wait()
	if err != nil {
		return err
	}
	names := d.States()
	return d.Remove(names[min(statesKept, len(names)):]...)
}

// readState returns the loop's part, and a decoder of the learner's.
func (d directory) readState(name string) (s state, rest *gob.Decoder, err error) {
	file, err := os.Open(d.Path(name))
	if err != nil {
		return s, nil, err
	}
	defer file.Close() //nolint:errcheck // It is only read.
	var data []byte
	stream, err := gzip.NewReader(file)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(stream, maxStateBytes))
	}
	decoder := gob.NewDecoder(bytes.NewReader(data))
	switch {
	case err != nil || decoder.Decode(&s) != nil:
		return s, nil, errors.New("it is cut short or altered")
	case s.Format > stateFormat:
		return s, nil, errNewerFormat
	}
	return s, decoder, nil
}
