package cli

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/store"
)

// refuseDashOutput stops "-", by which other programs mean standard output, from naming a file.
func refuseDashOutput(command *cobra.Command, _ []string) error {
	for _, name := range []string{"out", "record", "csv", "plot", "proof"} {
		if flag := command.Flag(name); flag != nil && strings.TrimSpace(flag.Value.String()) == "-" {
			return spec.Errorf("--%s cannot write to standard output: give it a path in place of -", name)
		}
	}
	return nil
}

// checkOutput is checkWritable for a file with one of these extensions, which keep a slip from
// replacing a file of another kind.
func checkOutput(flag, path string, extensions ...string) error {
	if !slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
		return spec.Errorf("%s is %q: the file's name must end in %s", flag, path, strings.Join(extensions, " or "))
	}
	return checkWritable(flag, path)
}

// checkWritable refuses a file that cannot be written, before the work that fills it.
func checkWritable(flag, path string) error {
	err := store.CheckWritable(path)
	if err == nil {
		return nil
	}
	if errors.Is(err, store.ErrPrecious) {
		return spec.Errorf("%w: give %s another file", err, flag)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return spec.Errorf("cannot write %s (%w): give %s a file in a directory that exists and can be written", path, err, flag)
}

// writeOutput is store.WriteFile for content that is ready.
func writeOutput(path string, content io.Reader) error {
	return store.WriteFile(path, func(out io.Writer) error {
		_, err := io.Copy(out, content)
		return err
	})
}

func saveCSV(path string, rows [][]string) error {
	return store.WriteFile(path, func(out io.Writer) error { return store.WriteCSV(out, rows...) })
}
