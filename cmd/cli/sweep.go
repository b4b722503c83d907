package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/report"
)

type sweepFlags struct {
	matchFlags
	game, seat, csv, plot string
	vary                  []string
}

func sweepCommand() *cobra.Command {
	var f sweepFlags
	command := &cobra.Command{
		Use:   "sweep --game SPEC --vary KEY=VALUES... AGENT AGENT",
		Short: "Score one agent against another as game options vary",
		Long: `Score the first agent against the second for each value of a game option, and
say where its score crosses 50%. Every point is checked before any is played.

  --vary blocks=0-20        a range, with both ends
  --vary blocks=0-20:4      a range with a step
  --vary first=blocker,cat  a list, which may hold ranges
  --vary rows+cols=5,7,9    several options together; 2x3 gives each its own value

Several --vary make a grid, and the plot runs along the first.

` + openingsHelp + "\n\n" + agentHelp,
		Example: `  pounce sweep --game circlecat --vary blocks=0-20:2 circle greedy --plot blocks.svg
  pounce sweep --game circlecat --vary rows+cols=5-13:2 --vary blocks=0,4,8 circle twodistance --csv sizes.csv`,
		Args: arguments("two agents", "a second agent"),
		RunE: f.run,
	}
	flags := command.Flags()
	gameFlag(command, &f.game, ", with the options that stay fixed")
	flags.StringArrayVar(&f.vary, "vary", nil, "a game option and its values, as `KEY=VALUES`; repeatable")
	seatFlag(command, &f.seat, "the first agent's", "each that the two can fill")
	flags.StringVar(&f.csv, "csv", "", "also write the table to `FILE`, which ends in .csv")
	flags.StringVar(&f.plot, "plot", "", "also write a plot to `FILE`, which ends in .svg")
	f.add(command, 200, "play `N` games for each point and seat")
	return command
}

func (f *sweepFlags) run(command *cobra.Command, names []string) error {
	sweep, err := f.sweep(names[0], names[1])
	if err == nil && f.csv != "" {
		err = checkOutput("--csv", f.csv, ".csv")
	}
	if err == nil && f.plot != "" {
		err = checkOutput("--plot", f.plot, ".svg")
	}
	if err != nil {
		return err
	}
	curves, err := sweep.Run(command.Context())
	if err != nil {
		return err
	}
	result := sweepResult{Game: f.game, Agent: names[0], Opponent: names[1], Vary: sweep.Vary, Curves: curves}
	// The files are written even if the table cannot be, and the table even if they cannot.
	return errors.Join(f.save(result), show(command, result, result.write))
}

func (f *sweepFlags) sweep(agent, opponent string) (eval.Sweep, error) {
	sweep := eval.Sweep{Game: f.game, Seat: f.seat, Options: f.options, Progress: progress.count("games")}
	if f.game == "" {
		return sweep, spec.Errorf("sweep needs a game: name one with --game, such as --game circlecat")
	}
	var err error
	sweep.Vary, err = parseVariations(f.vary)
	if err != nil {
		return sweep, err
	}
	var makers [2]policy.Maker
	for i, name := range []string{agent, opponent} {
		maker, err := policy.Open(name)
		if err != nil {
			return sweep, err
		}
		makers[i] = f.limited(maker)
	}
	sweep.Agent, sweep.Opponent = makers[0], makers[1]
	return sweep, nil
}

func parseVariations(texts []string) ([]eval.Variation, error) {
	variations := []eval.Variation{}
	for _, text := range texts {
		variation, err := eval.ParseVariation(text)
		if err != nil {
			return nil, spec.Errorf("--vary %w", err)
		}
		variations = append(variations, variation)
	}
	return variations, nil
}

func (f *sweepFlags) save(result sweepResult) (err error) {
	if f.csv != "" {
		err = saveCSV(f.csv, result.csvRows())
	}
	if f.plot != "" {
		chart := report.SweepChart(result.title(), result.Vary, result.Curves)
		err = errors.Join(err, writeOutput(f.plot, strings.NewReader(chart.Draw())))
	}
	return err
}
