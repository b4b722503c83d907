package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/report"
)

type compareFlags struct {
	match           matchFlags
	game, seat, csv string
	against         []string
	sims            int
}

func compareCommand() *cobra.Command {
	var f compareFlags
	command := &cobra.Command{
		Use:   "compare DIR...",
		Short: "Tell whether one experiment is better than another",
		Long: `Put runs, or experiments of pounce train --seeds, on the same opponents and the
same starts. Each directory is an arm. Give each arm's score with an interval over
its seeds, the chance that one arm beats another, and the settings that differ.

A verdict takes three seeds an arm, and five are better.

` + openingsHelp,
		Example: `  pounce compare runs/small runs/large
  pounce compare runs/small runs/large --against mcts:sims=100 --games 1000 --csv scores.csv`,
		Args: oneOrMore("the directory of a run or an experiment"),
		RunE: f.run,
	}
	f.add(command)
	return command
}

func (f *compareFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&f.against, "against", nil, "an opposing `AGENT`; repeatable (default: the baselines)")
	gameFlag(command, &f.game, " (default: that of the runs)")
	seatFlag(command, &f.seat, "the runs'", "those that all have trained")
	flags.IntVar(&f.sims, "sims", 0, "have the runs search `N` simulations a move")
	flags.StringVar(&f.csv, "csv", "", "write a row for each run, seat and opponent to a `FILE`")
	f.match.add(command, report.DefaultGames, "play `N` games for each run, opponent and seat")
}

func (f *compareFlags) run(command *cobra.Command, dirs []string) error {
	if command.Flag("csv").Changed {
		if err := checkOutput("--csv", f.csv, ".csv"); err != nil {
			return err
		}
	}
	return f.compare(command, dirs)
}

func (f *compareFlags) compare(command *cobra.Command, dirs []string) error {
	arms, game, err := report.ReadArms(command.Context(), f.game, dirs...)
	if err != nil {
		return err
	}
	options := f.match.options(game)
	options.Seats, err = f.seats(arms, game)
	if err != nil {
		return err
	}
	opponents, err := f.match.opponents(f.against, &agents.Agent{Name: arms[0].Name, Game: game}, options.Seats)
	if err != nil {
		return err
	}
	result, err := report.Compare(command.Context(), arms, game, opponents, f.sims, options)
	if err != nil {
		return err
	}
	defer warnOfArms(command.ErrOrStderr(), result.Arms)
	err = show(command, result, func(out *page) { writeComparison(out, result) })
	if err != nil || f.csv == "" {
		return err
	}
	return saveCSV(f.csv, comparisonRows(result))
}

func (f *compareFlags) seats(arms []report.Run, game *env.Game) ([]env.Seat, error) {
	if f.seat == "" {
		return report.TrainedSeats(arms, game)
	}
	seat, err := game.ParseSeat(f.seat)
	return []env.Seat{seat}, err
}

func warnOfArms(out io.Writer, arms []report.Arm) {
	var results []eval.Result
	for _, arm := range arms {
		results = append(results, arm.Results...)
		for _, run := range arm.Runs {
			if !run.Finished {
				fmt.Fprintf(out, "warning: %s is unfinished, at %d games\n", run.Dir, run.Games)
			}
		}
	}
	warnOfRepeats(out, results)
}
