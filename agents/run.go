package agents

import (
	"os"

	"github.com/pounce/pounce/models/store"
)

// Checkpoints names an agent for each numbered checkpoint of a run, oldest first, with the
// options of text. It returns none if text is not the directory of a run that has some.
func Checkpoints(text string) ([]string, error) {
	dir, options := splitPath(text)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, nil //nolint:nilerr // New says what is wrong with such a name.
	}
	run := store.RunOf(dir)
	names, err := run.Checkpoints()
	if options != "" {
		options = ":" + options
	}
	for i, name := range names {
		names[i] = run.Path(name) + options
	}
	return names, err
}
