package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/train/tune"
)

type tuneFlags struct {
	settingFlags
	nats natsFlags
	out  string
}

func tuneCommand() *cobra.Command {
	var f tuneFlags
	command := &cobra.Command{
		Use:   "tune PRESET|FILE",
		Short: "Search for the settings that score best",
		Long: `Run a study: a config whose tune.space gives ranges or choices for some keys.

  game: circlecat
  tune:
    space:
      optimizer.learning_rate: {min: 0.001, max: 0.03, log: true}
      network.width: [16, 32]

The first trial is the base config: the file without its space. Weak trials are
stopped early. The leaders are trained again on fresh seeds, and the best of them
is written to best.yaml, for pounce train. At the end the study tells which keys
mattered, and whether its winner beats the base config on further seeds.

--set changes every trial, and on a key of the space pins it. The same command
goes on with a study that was stopped or killed, also with more --trials.`,
		Example: `  pounce tune tune-circlecat
  pounce tune tune-circlecat --trials 60
  pounce tune my.yaml --set budget.games=2000 --set tune.sampler=random --out runs/cheap`,
		Args: arguments("a preset or a config file"),
		RunE: f.run,
	}
	command.Flags().StringVar(&f.out, "out", "", "keep the study in `DIR`, or go on with the one there (default: runs/NAME)")
	f.add(command,
		shorthand{"trials", "tune.trials", "run `N` trials in all, counting those that have ended"},
		shorthand{"seed", "seed", "seed `N` of the whole study"},
		shorthand{"workers", "workers", "run `N` trials at once; with 1, a seed gives one study (default: one for each core)"},
	)
	f.nats.add(command, "have the workers of the NATS server at `URL` run the trials")
	return command
}

func (f *tuneFlags) run(command *cobra.Command, args []string) error {
	source := args[0]
	isPreset := slices.ContainsFunc(configs.Presets(), func(preset configs.Preset) bool { return preset.Name == source })
	if study.In(source) && !isPreset {
		return spec.Errorf("%s is a study's directory: to go on with it, give the preset or file that began it, and --out %s", source, spec.Quote(source))
	}
	plan, err := configs.LoadStudy(source, f.overrides(command)...)
	if err != nil {
		return err
	}
	dir := f.out
	if dir == "" {
		dir = filepath.Join(runsDir, runName(source))
	}
	watcher := tuningDisplay{plan: plan, dir: dir}
	summary, err := tune.Run(command.Context(), plan, dir, tune.Options{Progress: watcher.show, Notify: progress.say, NATS: f.nats.Server})
	if errors.Is(err, context.Canceled) && study.In(dir) {
		progress.say("The trials that have ended are saved in " + dir + ". Run the same command to go on.")
	}
	if err != nil {
		return err
	}
	return show(command, summary, func(out *page) { writeRanking(out, summary, plan) })
}

type tuningDisplay struct {
	plan configs.Study
	dir  string
	// started waits for the first report, so that a refused study prints only its error.
	started time.Time
}

func (d *tuningDisplay) show(p tune.Progress) {
	if d.started.IsZero() {
		d.started = time.Now()
		heading := fmt.Sprintf("Tuning on %s in %s: %d trials by %s", d.plan.Base.Game, d.dir, p.Trials, d.plan.Tune.Sampler)
		if p.Done > 0 {
			heading += fmt.Sprintf(", going on after %d", p.Done)
		}
		progress.say(heading)
	}
	if p.Ended != nil {
		// Unlike news, no trial's line may give way to the next.
		progress.say(d.describe(*p.Ended))
	}
	progress.update(float64(p.Done)/float64(p.Total),
		fmt.Sprintf("%d of %d trials and repeats, %s", p.Done, p.Total, time.Since(d.started).Round(time.Second)))
}

func (d *tuningDisplay) describe(t study.Trial) string {
	outcome := fmt.Sprintf("scored %s", percent(t.Score.Score))
	switch t.Status {
	case study.Stopped:
		outcome = fmt.Sprintf("stopped at %s after %d games", percent(t.Score.Score), t.Games)
	case study.Failed:
		outcome = "failed (" + t.Error + ")"
	}
	if t.Confirming() > 0 {
		return fmt.Sprintf("Trial %d, on confirming seed %d, %s", t.Number, t.Confirming(), outcome)
	}
	if t.Repeat > 0 {
		return fmt.Sprintf("Trial %d, on fresh seed %d, %s", t.Number, t.Repeat, outcome)
	}
	settings := shortKeys(d.plan.Space)
	for i, dimension := range d.plan.Space {
		settings[i] += "=" + t.Settings[dimension.Key]
	}
	return fmt.Sprintf("Trial %d %s: %s", t.Number, outcome, strings.Join(settings, " "))
}
