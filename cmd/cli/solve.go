package cli

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
)

type solveFlags struct {
	megabytes int
	seed      uint64
	asJSON    bool
}

func solveCommand() *cobra.Command {
	var f solveFlags
	command := &cobra.Command{
		Use:   "solve SPEC",
		Short: "Find the exact result of a small board",
		Long: `Find who wins under perfect play, and a best line. In a game won on points each
seat takes all it can; in any other the winner hurries and the loser delays.

The positions that play can reach are counted if there are at most two million.
The search needs far fewer. A board too large for --memory is refused.`,
		Example: `  pounce solve dots:rows=2,cols=3
  pounce solve circlecat:rows=5,cols=5,blocks=6 --seed 3 --json`,
		Args: optionalArgument,
	}
	gameSpec := gameArgument(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		text, err := gameSpec(args)
		if text == "" {
			return cmp.Or(err, arguments("a game")(command, nil))
		}
		return f.run(command, text)
	}
	flags := command.Flags()
	flags.IntVar(&f.megabytes, "memory", solver.DefaultMegabytes, "use at most about `MB` megabytes")
	flags.Uint64Var(&f.seed, "seed", 1, "seed `N` of the start, in a game that draws one")
	jsonFlag(command, &f.asJSON)
	return command
}

func (f solveFlags) run(command *cobra.Command, gameSpec string) error {
	game, err := env.Make(gameSpec)
	if err != nil {
		return err
	}
	solved, err := eval.Solve(command.Context(), game, game.Start(env.Rand(f.seed)), f.megabytes)
	if err != nil {
		return err
	}
	if f.asJSON {
		return writeJSON(command.OutOrStdout(), solved)
	}
	return writeSolution(command.OutOrStdout(), solved, game)
}

func writeSolution(out io.Writer, s eval.Solution, game *env.Game) error {
	rows := [][]string{{"start", s.Start}, {"winner", s.Winner}}
	if s.Margin != nil {
		rows = append(rows, []string{"margin", fmt.Sprintf("%+d for %s", *s.Margin, game.Seats[0])})
	}
	if s.Plies > 0 {
		rows = append(rows, []string{"plies", strconv.Itoa(s.Plies)})
	}
	reachable := "too many to count"
	if s.Positions != nil {
		reachable = strconv.Itoa(*s.Positions)
	}
	rows = append(rows,
		[]string{"best line", strings.Join(s.Line, " ")},
		[]string{"positions reachable", reachable},
		[]string{"positions searched", strconv.Itoa(s.Searched)},
	)
	// This keeps the table within 80 columns.
	const valueWidth = 54
	return writeTable(out, s.Game+" under perfect play", nil, rows,
		tablewriter.WithRowAutoWrap(tw.WrapNormal), tablewriter.WithRowMaxWidth(valueWidth))
}
