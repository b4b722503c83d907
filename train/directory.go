package train

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models/store"
)

// directory fills a run's files, and says how to go on when one cannot be saved.
type directory struct{ *store.Claim }

func (d directory) String() string { return string(d.Dir) }

// begin writes the settings, and cuts the metrics back to history, which is their first lines.
func (d directory) begin(settings []byte, start time.Time, history []eval.Metrics) error {
	if err := d.save(store.ConfigFile, settings); err != nil {
		return err
	}
	// The lines stay as they were written, perhaps by another version.
	written, err := os.ReadFile(d.Path(store.MetricsFile))
	if err != nil && len(history) > 0 {
		return err
	}
	var lines [][]byte
	for line := range bytes.Lines(written) {
		if line = bytes.TrimSpace(line); len(line) > 0 && len(lines) < len(history) {
			lines = append(lines, slices.Concat(line, []byte("\n")))
		}
	}
	if err := d.save(store.MetricsFile, slices.Concat(lines...)); err != nil {
		return err
	}
	return d.beginEvents(start, history)
}

// beginEvents replaces only a file that is missing or damaged, since TensorBoard may have it open.
// To a sound one with later events, it adds that those are void.
func (d directory) beginEvents(start time.Time, history []eval.Metrics) error {
	events, last := eventsHeader(start), eval.Metrics{}
	for _, last = range history {
		events = append(events, scalarsEvent(start, last)...)
	}
	written, _ := os.ReadFile(d.Path(store.EventsFile))
	var missing []byte
	if !bytes.HasPrefix(written, eventsHeader(start)) {
		// An earlier release wrote no first START.
		missing = startEvent(start, last.Seconds, last.Games+1)
	}
	switch {
	case bytes.Equal(written, events):
		return nil
	case len(written)+len(missing) >= len(events) && isWholeEvents(written):
		return d.explain(store.EventsFile, d.Append(store.EventsFile, append(missing, startEvent(start, last.Seconds, last.Games+1)...)))
	}
	return d.save(store.EventsFile, events)
}

// log adds a line to the metrics, and its scalars to the TensorBoard events.
func (d directory) log(start time.Time, metrics eval.Metrics) error {
	line, err := json.Marshal(metrics)
	if err != nil {
		return err
	}
	if err := d.Append(store.MetricsFile, append(line, '\n')); err != nil {
		return d.explain(store.MetricsFile, err)
	}
	return d.explain(store.EventsFile, d.Append(store.EventsFile, scalarsEvent(start, metrics)))
}

func (d directory) save(name string, data []byte) error {
	return d.explain(name, d.Write(name, bytes.NewReader(data)))
}

// copy streams one file of the run over others.
func (d directory) copy(from string, names ...string) error {
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == from }) {
		source, err := os.Open(d.Path(from))
		if err == nil {
			err = errors.Join(d.Write(name, source), source.Close())
		}
		if err != nil {
			return d.explain(name, err)
		}
	}
	return nil
}

// explain adds the remedy to the error of a write, if there is one.
func (d directory) explain(name string, err error) error {
	switch {
	case err == nil:
		return nil
	case !d.IsRun() || d.Check() != nil:
		return fmt.Errorf("cannot save %s: %w", d.Path(name), err)
	}
	return d.Resumable(fmt.Errorf("cannot save %s: %w\nWhat was saved before is intact: mend the cause, then resume the run", d.Path(name), err))
}

// keepCheckpoints removes the numbered checkpoints that keep refuses.
func (d directory) keepCheckpoints(keep func(number int) bool) error {
	// If the folder cannot be listed, the next save reports it, with the remedy.
	names, _ := d.Checkpoints()
	return d.Remove(slices.DeleteFunc(names, func(name string) bool { return keep(store.CheckpointNumber(name)) })...)
}
