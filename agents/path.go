package agents

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/models/store"
)

const pathRemedy = `give a run directory, a .safetensors checkpoint, or a program as in "exec:python3 bot.py"`

func init() { policy.RegisterKind(policy.Path, policy.Reader{Open: openPath}) }

func openPath(folder, name string, game *env.Game) (policy.Maker, error) {
	path, options := splitPath(name)
	if folder != "" && !filepath.IsAbs(path) && store.Dir(folder).Holds(path) {
		path = filepath.Join(folder, path)
	}
	info, err := os.Stat(path)
	switch {
	case err == nil:
	case policy.KindOf(name, nil) == policy.Baseline:
		return nil, baselines.Unknown(name, game)
	case !strings.ContainsAny(path, `/\.`):
		return nil, spec.Errorf("%w; a trained agent is a path, such as runs/NAME:sims=64", baselines.Unknown(name, game))
	case errors.Is(err, fs.ErrNotExist):
		return nil, spec.Errorf("%s does not exist: %s", path, pathRemedy)
	default:
		return nil, err
	}
	return policy.OpenCheckpoint(name, options, func() (*inference.Checkpoint, error) { return load(path, info.IsDir()) })
}

// trailingOptions leaves alone the colon of a drive letter, or of a folder further up the path.
var trailingOptions = regexp.MustCompile(`^(.+):([^:/\\]*=[^:/\\]*)$`)

// splitPath separates "runs/cat:sims=200" into its path and its options.
func splitPath(text string) (path, options string) {
	parts := trailingOptions.FindStringSubmatch(text)
	if _, err := os.Stat(text); err == nil || parts == nil {
		return text, ""
	}
	return parts[1], parts[2]
}

// load reads a checkpoint file, or the best one of a directory.
func load(path string, isDir bool) (*inference.Checkpoint, error) {
	if dir := store.Dir(path); isDir {
		switch {
		case dir.Holds(store.BestFile):
			path = dir.Path(store.BestFile)
		case dir.IsExperiment():
			return nil, spec.Errorf("%s is an experiment: name one of its runs, such as %s, or score them all with pounce compare", path, dir.Seed(dir.Seeds()[0]))
		default:
			return nil, spec.Errorf("%s holds no %s: give the directory of a run that has saved a checkpoint", path, store.BestFile)
		}
	}
	checkpoint, err := inference.Load(path)
	// A checkpoint may have any name, but only one that is named as such counts as damaged.
	if err != nil && !errors.Is(err, fs.ErrPermission) && !strings.EqualFold(filepath.Ext(path), store.CheckpointExt) {
		return nil, spec.Errorf("%s is not a checkpoint: %s", path, pathRemedy)
	}
	return checkpoint, err
}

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
