package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/export"
	"github.com/pounce/pounce/models/store"
)

const (
	testPositions = 12
	absentRule    = "In an unlisted position, play the legal move with the lowest action number."
)

// exportHead is what a JSON file says before its positions.
type exportHead struct {
	Game   string   `json:"game"`
	Moves  []string `json:"moves"`
	Planes []string `json:"planes,omitzero"`
	Absent string   `json:"absent,omitzero"`
}

func exportNetwork(ctx context.Context, agent *agents.Agent, path, positionsPath string) (positions int, err error) {
	if err := checkExportFile(positionsPath); err != nil {
		return 0, err
	}
	model, err := export.ONNX(agent)
	if err != nil {
		return 0, err
	}
	samples, err := export.Samples(agent, testPositions)
	if err != nil {
		return 0, err
	}
	var text bytes.Buffer
	head := exportHead{Game: agent.Game.Spec(), Moves: agent.Game.Moves, Planes: agent.Game.Planes}
	if err := cmp.Or(writePositions(&text, head, slices.Values(samples)), ctx.Err()); err != nil {
		return 0, err
	}
	if err := writeOutput(path, bytes.NewReader(model)); err != nil {
		return 0, err
	}
	return len(samples), writeOutput(positionsPath, &text)
}

// exportTable streams, because a table's text can be far larger than memory.
func exportTable(ctx context.Context, agent *agents.Agent, path, format string) (positions int, err error) {
	entries, err := export.Entries(agent)
	if err != nil {
		return 0, err
	}
	progress, rows := newDisplay(os.Stderr), float64(agent.Checkpoint.Table.Len())
	defer progress.clear()
	watched := func(yield func(export.Entry) bool) {
		for row, entry := range entries {
			if ctx.Err() != nil || !yield(entry) {
				return
			}
			positions++
			if positions%1000 == 0 {
				progress.update(float64(row)/rows, fmt.Sprintf("%d positions", positions))
			}
		}
	}
	err = store.WriteFile(path, func(out io.Writer) error {
		if format == formatCSV {
			return cmp.Or(writeEntriesCSV(out, watched), ctx.Err())
		}
		head := exportHead{Game: agent.Checkpoint.Game, Moves: agent.Game.Moves, Absent: absentRule}
		return cmp.Or(writePositions(out, head, watched), ctx.Err())
	})
	return positions, err
}

// writePositions writes one JSON object: the head's fields, then "positions", one to a line.
func writePositions[T export.Entry | export.Sample](out io.Writer, head exportHead, positions iter.Seq[T]) error {
	fields, err := json.Marshal(head)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(out, `%s,"positions":[`, bytes.TrimSuffix(fields, []byte("}"))); err != nil {
		return err
	}
	separator := ""
	for position := range positions {
		line, err := json.Marshal(position)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "%s\n%s", separator, line); err != nil {
			return err
		}
		separator = ","
	}
	_, err = fmt.Fprint(out, "\n]}\n")
	return err
}

func writeEntriesCSV(out io.Writer, entries iter.Seq[export.Entry]) error {
	rows := csv.NewWriter(out)
	if err := rows.Write([]string{"position", "to_move", "move", "q", "value"}); err != nil {
		return err
	}
	number := func(value float32) string { return strconv.FormatFloat(float64(value), 'g', -1, 32) }
	for entry := range entries {
		pairs := make([]string, len(entry.Legal))
		for i, move := range entry.Legal {
			pairs[i] = move + "=" + number(entry.Q[i])
		}
		text := store.CSVText
		row := []string{text(entry.Position), text(entry.ToMove), text(entry.Move), text(strings.Join(pairs, " ")), number(entry.Value)}
		if err := rows.Write(row); err != nil {
			return err
		}
	}
	rows.Flush()
	return rows.Error()
}
