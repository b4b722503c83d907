package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
)

// runsDir is where work goes when there is no --out.
const runsDir = "runs"

type trainFlags struct {
	settingFlags
	nats        natsFlags
	out, resume string
	seeds       string
	vary        []string
	continues   bool
}

func trainCommand() *cobra.Command {
	var f trainFlags
	command := &cobra.Command{
		Use:   "train PRESET|GAME|FILE|--resume DIR",
		Short: "Train an agent by self-play",
		Long: `Train an agent by self-play, from a preset that pounce games lists, from a game's
spec, or from a YAML, JSON or TOML file that gives at least a game. Unless you
name a learner, a short trial picks the one that suits the game.

Flags come first, then variables such as POUNCE_BUDGET_GAMES, then the file, then
the defaults. The run's config.yaml lists every key, and repeats the run.

Ctrl-C saves the run. --resume goes on with one that was stopped or killed, and
with a finished one if given more --time, or a higher budget.games or budget.work.

With --seeds, train an experiment: a run for each seed, in DIR/seed-1 and so on,
which are resumed, reported and compared as one. --time is then each seed's.

With --vary, train an experiment for each value of a key, on three seeds unless
you give --seeds, and compare them. The same command goes on after a stop.`,
		Example: `  pounce train quickstart
  pounce train dara:rows=5,cols=5 --time 2m
  pounce train quickstart --time 5m --seed 2 --out runs/longer
  pounce train my.yaml --set budget.games=20000 --set optimizer.learning_rate=0.001
  pounce train quickstart --seeds 1-5 --out runs/five
  pounce train quickstart --vary network.width=16,32 --seeds 1-5 --out runs/width
  pounce train --resume runs/quickstart --set budget.games=20000`,
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flag("resume").Changed {
				return f.goOn(command, args)
			}
			if err := arguments("a preset, a game or a config file")(command, args); err != nil {
				return err
			}
			return f.start(command, args[0])
		},
	}
	command.Flags().StringVar(&f.out, "out", "", "write the run to `DIR` (default: runs/NAME, then runs/NAME-2, ...)")
	f.add(command,
		shorthand{"seed", "seed", "seed `N` of the whole run"},
		shorthand{"time", "budget.time", "train for a `TIME` such as 5m, not for the budget in games or work"},
		shorthand{"workers", "workers", "use `N` cores, which never changes the result (default: all)"},
	)
	command.Flags().StringVar(&f.resume, "resume", "", "go on with the run or the experiment in `DIR`")
	command.Flags().BoolVar(&f.continues, "continue", false, "if --out holds a run with these settings, go on with it")
	command.Flags().StringVar(&f.seeds, "seeds", "", "train each seed of a `LIST` such as 1-5 or 1,4,9")
	command.Flags().StringArrayVar(&f.vary, "vary", nil, "train and compare the values of `KEY=A,B`; write a list as [a,b]")
	f.nats.add(command, "have the workers of the NATS server at `URL` play the games")
	return command
}

func (f trainFlags) start(command *cobra.Command, source string) error {
	seeds, err := f.seedList(command)
	if err != nil {
		return err
	}
	if f.vary != nil {
		return f.trainArms(command, source, seeds)
	}
	config, err := configs.Load(source, f.overrides(command)...)
	if err != nil {
		return err
	}
	sayLeftOut(config)
	dir := f.out
	if dir == "" {
		made, err := store.NewDir(runsDir, runName(source))
		if err != nil {
			return fmt.Errorf("%w: %w", err, store.ErrOccupied)
		}
		dir = string(made)
		// This frees the name if the run was refused: Remove leaves a directory that holds anything.
		defer func() { _ = os.Remove(dir) }()
	}
	heading := fmt.Sprintf("Training %s on %s into %s", config.Algorithm, config.Game, dir)
	if config.Algorithm == configs.Auto {
		heading = fmt.Sprintf("Training on %s into %s", config.Game, dir)
	}
	if seeds != nil {
		return follow(f, command, dir, heading, writeExperiment, func(options train.Options) (train.Experiment, error) {
			return train.RunSeeds(command.Context(), config, seeds, dir, options)
		})
	}
	return follow(f, command, dir, heading, writeSummary, func(options train.Options) (train.Summary, error) {
		if f.continues {
			return train.Continue(command.Context(), config, f.overrides(command), dir, options)
		}
		return train.Run(command.Context(), config, dir, options)
	})
}

// goOn reads --time as further time, so that it also extends a run that had a time.
func (f trainFlags) goOn(command *cobra.Command, args []string) error {
	if len(args) > 0 || f.out != "" {
		return spec.Errorf("--resume goes on in the run's own directory, with its own settings: give no preset, file or --out")
	}
	if f.vary != nil {
		return spec.Errorf("--vary takes no --resume: to go on, give the command that began it again")
	}
	if command.Flag("seeds").Changed {
		return spec.Errorf("--resume goes on with every seed that is there: to add seeds, give the command that began the experiment a longer --seeds")
	}
	changes := train.Changes{Overrides: f.overrides(command), MoreTime: command.Flag("time").Changed}
	if f.resume != "" && store.Dir(f.resume).IsExperiment() {
		return follow(f, command, f.resume, "", writeExperiment, func(options train.Options) (train.Experiment, error) {
			return train.ResumeSeeds(command.Context(), f.resume, changes, options)
		})
	}
	return follow(f, command, f.resume, "", writeSummary, func(options train.Options) (train.Summary, error) {
		return train.Resume(command.Context(), f.resume, changes, options)
	})
}

// follow shows the progress of a run or an experiment, and how it ends.
func follow[S train.Summary | train.Experiment](
	f trainFlags, command *cobra.Command, dir, heading string, write func(*page, S), run func(train.Options) (S, error),
) error {
	watcher := trainingDisplay{heading: heading}
	summary, err := run(train.Options{Progress: watcher.show, Notify: progress.say, NATS: f.nats.Server})
	if place := store.Dir(dir); errors.Is(err, context.Canceled) && (place.IsRun() || place.IsExperiment()) {
		progress.say("The run is saved. " + toGoOn(dir))
	} else if errors.Is(err, context.Canceled) {
		progress.say("No learner was chosen yet, so there is nothing to resume. To start again, give the same command.")
	}
	if err != nil {
		return err
	}
	return show(command, summary, func(out *page) { write(out, summary) })
}

// runName is the preset's, the game's or the file's name, or for a run's own config.yaml, that run's.
func runName(source string) string {
	if game, err := env.Make(source); err == nil {
		return game.Definition().Name
	}
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	name, parent := stem(source), filepath.Base(filepath.Dir(source))
	if name == stem(store.ConfigFile) && strings.Trim(parent, `./\`) != "" {
		return parent
	}
	return name
}
