package train

import (
	"context"
	"slices"
	"strings"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/store"
)

// Continue is [Run], but resumes a run of the same config if dir holds one. Of the overrides that the
// config was loaded with, those that a resumed run may change need not be as they were.
func Continue(ctx context.Context, config configs.Config, overrides []string, dir string, options Options) (Summary, error) {
	place := store.Dir(dir)
	if !place.IsRun() {
		return Run(ctx, config, dir, options)
	}
	changes := slices.DeleteFunc(slices.Clone(overrides), func(override string) bool {
		key, _, _ := strings.Cut(override, "=")
		return !slices.Contains(changeable, key)
	})
	stored, err := storedConfig(place, changes...)
	if err != nil {
		return Summary{}, err
	}
	if config, err = config.WithDefaults(StartDefaults(config)); err == nil && config.Algorithm == configs.Auto {
		config, err = config.As(stored.Algorithm)
	}
	if err != nil {
		return Summary{}, err
	}
	keys := slices.DeleteFunc(config.Differences(stored), func(key string) bool { return key == "workers" })
	if len(keys) > 0 {
		// Another game has other defaults too, which would hide the cause.
		key := keys[max(0, slices.Index(keys, "game"))]
		return Summary{}, spec.Errorf("%s holds a run with another %s: give the settings that began it, or %w", place, key, store.ErrOccupied)
	}
	return Resume(ctx, dir, Changes{Overrides: changes}, options)
}
