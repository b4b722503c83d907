package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/record"
)

const (
	maxListBytes = 1 << 20
	listShape    = "a list has an agent on each line, or a header with the columns name and agent"
)

// entry is one agent of a tournament. All but agent may be empty.
type entry struct {
	agent, name, seat string
	// folder and place are those of the list that it stands in.
	folder, place string
}

func (e entry) blame(err error) error {
	if e.place == "" {
		return err
	}
	return listError{e.place, err}
}

// listError may quote a file that came from someone else.
type listError struct {
	place string
	cause error
}

func (e listError) Error() string { return policy.Printable(e.place + ": " + e.cause.Error()) }
func (e listError) Unwrap() error { return e.cause }

func isList(name string) bool {
	label, _ := policy.SplitLabel("", name)
	return label == "" && policy.KindOf(name, nil) == policy.Path && slices.Contains([]string{".csv", ".tsv", ".txt"}, strings.ToLower(filepath.Ext(name)))
}

// readList reads the entrants of a file, as an editor or a spreadsheet saved it.
func readList(path string) ([]entry, error) {
	if info, err := os.Stat(path); err == nil && (info.Size() > maxListBytes || !info.Mode().IsRegular()) {
		return nil, spec.Errorf("%s is no list of entrants: that is a file of at most 1 MiB", path)
	}
	text, err := spec.ReadText(path)
	if err != nil {
		return nil, spec.Errorf("cannot read the list of entrants: %w", err)
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	var all []entry
	err = readEntries(record.Newlines(text), func(line int, e entry) error {
		e.folder, e.place = folder, fmt.Sprintf("%s, line %d", path, line)
		if cells := e.agent + e.name + e.seat; strings.ContainsRune(cells, utf8.RuneError) || strings.ContainsRune(cells, 0) {
			return fmt.Errorf("line %d is not UTF-8: save the file again as UTF-8, or as CSV UTF-8", line)
		} else if e.agent == "" {
			return fmt.Errorf("line %d has no agent: give one, or delete the line", line)
		}
		if all = append(all, e); len(all) > eval.MaxEntrants {
			return fmt.Errorf("it has more than the limit of %d entrants", eval.MaxEntrants)
		}
		return nil
	})
	if err == nil && len(all) == 0 {
		err = errors.New("it has no entrant: " + listShape)
	}
	if err != nil {
		return nil, spec.Errorf("%s: %w", path, err)
	}
	return all, nil
}

func readEntries(text []byte, add func(line int, e entry) error) error {
	rows, header := record.FindHeader(text, "agent")
	if rows == nil {
		return readLines(text, add)
	}
	for _, column := range []string{"agent", "name", "seat"} {
		if at := slices.Index(header, column); at >= 0 && slices.Contains(header[at+1:], column) {
			return fmt.Errorf("two columns are called %s: keep one", column)
		}
	}
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		cell := func(column string) string {
			if at := slices.Index(header, column); at >= 0 && at < len(row) {
				return strings.TrimSpace(row[at])
			}
			return ""
		}
		line, _ := rows.FieldPos(0)
		e := entry{agent: cell("agent"), name: cell("name"), seat: cell("seat")}
		if strings.TrimSpace(strings.Join(row[min(len(row), len(header)):], "")) != "" {
			return fmt.Errorf("line %d has more cells than the header: put an agent that has a comma in double quotes", line)
		} else if e == (entry{}) {
			continue
		}
		if err := add(line, e); err != nil {
			return err
		}
	}
}

func readLines(text []byte, add func(line int, e entry) error) error {
	for i, line := range bytes.Split(text, []byte("\n")) {
		agent := strings.TrimSpace(string(line))
		// A spreadsheet quotes a cell that has a comma or a quote.
		if len(agent) > 1 && agent[0] == '"' && agent[len(agent)-1] == '"' {
			agent = strings.ReplaceAll(agent[1:len(agent)-1], `""`, `"`)
		}
		if agent == "" || agent[0] == '#' {
			continue
		}
		_, bare := policy.SplitLabel("", agent)
		if word, _ := spec.Split(bare); strings.ContainsAny(word, ",;\t") {
			return fmt.Errorf("line %d has several cells, under no header: %s", i+1, listShape)
		}
		if err := add(i+1, entry{agent: agent}); err != nil {
			return err
		}
	}
	return nil
}
