package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/models/store"
)

// AbsentRule says how a table plays where it lists nothing.
const AbsentRule = "In an unlisted position, play the legal move with the lowest action number."

// head is what a JSON file says before its positions.
type head struct {
	Game   string   `json:"game"`
	Moves  []string `json:"moves"`
	Planes []string `json:"planes,omitzero"`
	Absent string   `json:"absent,omitzero"`
}

// WriteSamples writes a network's test positions as JSON, with the names of its moves and planes.
func WriteSamples(out io.Writer, agent *agents.Agent, samples []Sample) error {
	return writePositions(out, head{Game: agent.Game.Spec(), Moves: agent.Game.Moves, Planes: agent.Shown().Planes}, slices.Values(samples))
}

// WriteEntriesJSON writes a table's entries as JSON, with the names of its moves.
func WriteEntriesJSON(out io.Writer, agent *agents.Agent, entries iter.Seq[Entry]) error {
	return writePositions(out, head{Game: agent.Checkpoint.Game, Moves: agent.Game.Moves, Absent: AbsentRule}, entries)
}

// writePositions writes one JSON object: the head's fields, then "positions", one to a line.
func writePositions[T Entry | Sample](out io.Writer, head head, positions iter.Seq[T]) error {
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

// WriteEntriesCSV writes a table's entries as CSV, with a header.
func WriteEntriesCSV(out io.Writer, entries iter.Seq[Entry]) error {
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
