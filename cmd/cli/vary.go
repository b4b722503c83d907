package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/report"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
)

// maxArms keeps the table of every pair on a screen or two.
const maxArms = 12

var (
	// armValue is one value and its comma: in brackets, in quotes, or bare, where a spec keeps its options.
	armValue    = regexp.MustCompile(`^\s*(?:\[([^\]]*)\]|"([^"]*)"|([^,\["=:]*:[^,]*(?:,[^,:=]*=[^,:]*)*|[^,\["]*))\s*,`)
	unfitInName = regexp.MustCompile(`[^\pL\pN.,=+-]+`)
)

// parseVary reads KEY=A,B.
func parseVary(text string) (key string, values []string, err error) {
	key, rest, found := strings.Cut(text, "=")
	for rest += ","; found && rest != ""; {
		parts := armValue.FindStringSubmatch(rest)
		if parts == nil || strings.TrimSpace(parts[0]) == "," {
			return "", nil, spec.Errorf("--vary is %.60q, which has an empty or unclosed value: write one that is empty or has commas in brackets, as in [a,b],[]", text)
		}
		values, rest = append(values, strings.TrimSpace(strings.Join(parts[1:], ""))), rest[len(parts[0]):]
	}
	if len(values) < 2 || len(values) > maxArms {
		return "", nil, spec.Errorf("--vary is %.60q: give a key and from 2 to %d values, as in network.width=16,32", text, maxArms)
	}
	return strings.ToLower(strings.TrimSpace(key)), values, nil
}

// arms gives each value its config, and a directory that is named for it.
func (f trainFlags) arms(command *cobra.Command, source, dir, key string, values []string) (arms []train.Arm, err error) {
	if place := store.Dir(dir); place.IsRun() || place.IsStudy() || place.IsExperiment() {
		return nil, spec.Errorf("%s holds a run, an experiment or a study: %w", dir, store.ErrOccupied)
	}
	if f.sets(command, key) {
		return nil, spec.Errorf("%s is both varied and set: keep one of them", key)
	}
	for i, value := range values {
		config, err := configs.Load(source, append(f.overrides(command), key+"="+value)...)
		if err != nil {
			return nil, err
		}
		path := filepath.Join(dir, fmt.Sprintf("%s=%.50s", key, unfitInName.ReplaceAllString(value, "_")))
		if slices.ContainsFunc(arms, func(arm train.Arm) bool { return strings.EqualFold(arm.Dir, path) }) {
			path += fmt.Sprint("_", i+1)
		}
		arms = append(arms, train.Arm{Dir: path, Config: config})
	}
	return arms, nil
}

// trainArms trains an experiment for each value of --vary, and compares them.
func (f trainFlags) trainArms(command *cobra.Command, source string, seeds []uint64) error {
	if len(f.vary) > 1 {
		return spec.Errorf("--vary takes one key: to try several at once, see pounce tune")
	}
	key, values, err := parseVary(f.vary[0])
	if err != nil {
		return err
	}
	dir := f.out
	if dir == "" {
		dir = filepath.Join(runsDir, runName(source)+"-"+key)
	}
	arms, err := f.arms(command, source, dir, key, values)
	if err != nil {
		return err
	}
	if seeds == nil {
		for seed := range uint64(report.LeastSeeds) {
			seeds = append(seeds, arms[0].Config.Seed+seed)
		}
	}
	ctx, options := command.Context(), train.Options{Notify: progress.say, NATS: f.nats.Server}
	arms, err = train.SettleArms(ctx, key, arms, seeds, options)
	var dirs []string
	for i := 0; err == nil && i < len(arms); i++ {
		watcher := trainingDisplay{heading: fmt.Sprintf("Training arm %d of %d into %s", i+1, len(arms), arms[i].Dir)}
		options.Progress, dirs = watcher.show, append(dirs, arms[i].Dir)
		_, err = train.RunSeeds(ctx, arms[i].Config, seeds, arms[i].Dir, options)
	}
	if err == nil {
		// These are the defaults of pounce compare, as its flags would set them.
		var compare compareFlags
		compare.add(&cobra.Command{})
		compare.game, compare.match.workers = arms[0].Config.Game, arms[0].Config.Workers
		err = compare.compare(command, dirs)
	}
	if errors.Is(err, context.Canceled) {
		progress.say("What was trained is saved in " + dir + ". Run the same command to go on.")
	}
	return err
}
