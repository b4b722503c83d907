package cli

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models/store"
)

func recordFlag(command *cobra.Command, path *string) {
	command.Flags().StringVar(path, "record", "", "write every game to `FILE`: as CSV if it ends in .csv, else as JSON Lines")
}

// recording calls play with a function that streams games to path. With no path they are dropped.
func recording(ctx context.Context, path string, play func(context.Context, func(eval.Game)) error) error {
	if path == "" {
		return play(ctx, func(eval.Game) {})
	}
	return recordTo(ctx, path, eval.CSVRecorder, play)
}

func recordTo(ctx context.Context, path string, asCSV func(io.Writer) func(eval.Game) error, play func(context.Context, func(eval.Game)) error) error {
	if err := checkWritable("--record", path); err != nil {
		return err
	}
	return store.WriteFile(path, func(out io.Writer) error {
		write := eval.JSONRecorder(out)
		if strings.EqualFold(filepath.Ext(path), ".csv") {
			write = asCSV(out)
		}
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		var failure error
		err := play(ctx, func(game eval.Game) {
			failure = cmp.Or(failure, write(game))
			if failure != nil {
				stop()
			}
		})
		return cmp.Or(failure, err)
	})
}
