package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/export"
	"github.com/pounce/pounce/models/store"
)

const testPositions = 12

func exportNetwork(ctx context.Context, agent *agents.Agent, path, positionsPath string) (positions int, err error) {
	if err := checkWritable("--out", positionsPath); err != nil {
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
	if err := cmp.Or(export.WriteSamples(&text, agent, samples), ctx.Err()); err != nil {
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
	rows := float64(agent.Checkpoint.Table.Len())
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
			return cmp.Or(export.WriteEntriesCSV(out, watched), ctx.Err())
		}
		return cmp.Or(export.WriteEntriesJSON(out, agent, watched), ctx.Err())
	})
	return positions, err
}
