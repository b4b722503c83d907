package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
	"github.com/spf13/cobra"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/analysis"
	"github.com/pounce/pounce/models/store"
)

type solveFlags struct {
	positionFlags
	agentFlags
	solving      analysis.Solving
	guide, proof string
}

func solveCommand() *cobra.Command {
	var f solveFlags
	command := &cobra.Command{
		Use:   "solve SPEC",
		Short: "Find the exact result of a position",
		Long: `Find who wins under perfect play, and a line. In a game won on points each seat
takes all it can. On a small board of any other, the winner hurries and the loser
delays; on a large one only the winner is proved, and the line is one that wins.
With dice it gives the first seat's expected score.

A game's own solver takes boards far beyond the general one. At --time or Ctrl-C
the result is "unknown", never a guess. A board too large for --memory is refused.`,
		Example: `  pounce solve circlecat --seed 3 --proof start.proof
  pounce solve circlecat:blocks=0 --moves "f4 e6" --time 1m --json
  pounce solve dots:rows=2,cols=3`,
	}
	gameArgument(command, true, f.run)
	f.positionFlags.add(command)
	flags := command.Flags()
	memoryFlag(command, &f.solving.Megabytes, "the solver")
	flags.DurationVar(&f.solving.Time, "time", 0, "give up after this `TIME`, such as 1m (default: never)")
	workersFlag(command, &f.solving.Workers, "run `N` searches at once; with 1 the line repeats too")
	flags.StringVar(&f.guide, "guide", "", "the `AGENT` that tells the solver where to look first (default: a built-in network)")
	flags.StringVar(&f.proof, "proof", "", "write a proof to `FILE`, for pounce verify")
	f.agentFlags.add(command)
	return command
}

func (f *solveFlags) run(command *cobra.Command, gameSpec string) error {
	solving, err := f.prepare(gameSpec)
	if err != nil {
		return err
	}
	began := time.Now()
	solving.Progress = func(positions int) {
		// With no time there is no telling how much is done.
		var share float64
		if solving.Time > 0 {
			share = float64(time.Since(began)) / float64(solving.Time)
		}
		progress.update(share, fmt.Sprintf("%d positions in %s", positions, time.Since(began).Round(time.Second)))
	}
	solved, err := solving.Run(command.Context())
	if err != nil && solved.Winner == nil && !errors.Is(err, context.Canceled) {
		return err
	}
	if solved.Winner == nil && f.proof != "" {
		progress.say("No proof was written, since the result is unknown.")
	}
	return cmp.Or(show(command, solved, func(out *page) { writeSolution(out, solved, solving.Game) }), err)
}

func (f *solveFlags) prepare(gameSpec string) (solving analysis.Solving, err error) {
	solving = f.solving
	solving.Game, solving.Turn, err = f.setUp(gameSpec)
	if err == nil && f.guide != "" {
		solving.Guide, err = f.newAgent(f.guide, solving.Game)
	}
	if err == nil && f.proof != "" {
		solving.SaveProof = func(write func(io.Writer) error) error { return store.WriteFile(f.proof, write) }
		err = checkProofFile(f.proof)
	}
	return solving, err
}

// checkProofFile allows any name, but replaces only a file that is empty or a proof.
func checkProofFile(path string) error {
	if err := checkWritable("--proof", path); err != nil {
		return err
	}
	if file, err := os.Open(path); err == nil {
		defer file.Close() //nolint:errcheck // It is only read.
		start, _ := io.ReadAll(io.LimitReader(file, 64))
		if len(start) > 0 && !strings.Contains(string(start), "pounce proof") {
			return spec.Errorf("%s is not a proof, so it is not replaced: give --proof another file", path)
		}
	}
	return nil
}

func writeSolution(out *page, s analysis.Solution, game *env.Game) {
	rows := positionRows(s.Start, s.Position, s.Moves)
	switch {
	case s.Score != nil:
		rows = append(rows, []string{"expected score", fmt.Sprintf("%.2f%% for %s", 100**s.Score, game.Seats[0])})
	case s.Winner == nil:
		rows = append(rows, []string{"winner", "unknown: " + s.Unknown})
	default:
		rows = append(rows, resultRows(game, *s.Winner, s.Margin)...)
	}
	if s.Plies > 0 {
		rows = append(rows, []string{"plies", strconv.Itoa(s.Plies)})
	}
	switch {
	case len(s.Line) == 0:
	case s.Score != nil:
		rows = append(rows, []string{"best move", s.Line[0]})
	case s.Plies > 0 || s.Margin != nil || *s.Winner == "draw":
		rows = append(rows, []string{"best line", strings.Join(s.Line, " ")})
	default:
		rows = append(rows, []string{"a winning line", strings.Join(s.Line, " ")})
	}
	reachable := "too many to count"
	if s.Positions != nil {
		reachable = strconv.Itoa(*s.Positions)
	}
	if s.Counted {
		rows = append(rows, []string{"positions reachable", reachable})
	}
	rows = append(rows, []string{"positions searched", strconv.Itoa(s.Searched)})
	writeFacts(out, s.Game+" under perfect play", rows)
}

func positionRows(start, position string, moves []string) [][]string {
	rows := [][]string{{"start", start}}
	if position != "" {
		rows = [][]string{{"position", position}}
	}
	if len(moves) > 0 {
		rows = append(rows, []string{"after", strings.Join(moves, " ")})
	}
	return rows
}

func resultRows(game *env.Game, winner string, margin *int) [][]string {
	rows := [][]string{{"winner", winner}}
	if margin != nil {
		rows = append(rows, []string{"margin", fmt.Sprintf("%+d for %s", *margin, game.Seats[0])})
	}
	return rows
}

// writeFacts writes a table of names and values, within 80 columns.
func writeFacts(out *page, title string, rows [][]string) {
	const valueWidth = 54
	out.table(title, nil, rows, tablewriter.WithRowAutoWrap(tw.WrapNormal), tablewriter.WithRowMaxWidth(valueWidth))
}
