package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/analysis"
)

type mapFlags struct {
	winMap analysis.WinMap
	vary   []string
}

type mapResult struct {
	Game   string           `json:"game"`
	Vary   []eval.Variation `json:"vary"`
	Points []mapPoint       `json:"points"`
}

type mapPoint struct {
	analysis.MapPoint
	// Values has one for each variation.
	Values []string `json:"values"`
}

func mapCommand() *cobra.Command {
	var f mapFlags
	command := &cobra.Command{
		Use:   "map SPEC --vary KEY=VALUES...",
		Short: "Prove who wins as game options vary",
		Long: `Solve many starts for each value of a game option, and count who wins them under
perfect play. --vary is as in pounce sweep; the first gives the table's rows.

A start that takes more than --time or --memory is counted as unknown.`,
		Example: `  pounce map circlecat --vary blocks=0-16:2 --vary rows+cols=5-11:2
  pounce map circlecat:blocks=0 --vary rows+cols=3-13`,
	}
	gameArgument(command, true, f.run)
	flags := command.Flags()
	flags.StringArrayVar(&f.vary, "vary", nil, "a game option and its values, as `KEY=VALUES`; repeatable")
	flags.IntVar(&f.winMap.Starts, "starts", 200, "solve `N` starts of each game that draws them")
	seedFlag(command, &f.winMap.Seed, 1, "the starts")
	flags.DurationVar(&f.winMap.Time, "time", time.Minute, "give one start at most this `TIME`")
	memoryFlag(command, &f.winMap.Megabytes, "one start")
	workersFlag(command, &f.winMap.Workers, "solve `N` starts at once")
	return command
}

func (f *mapFlags) run(command *cobra.Command, gameSpec string) error {
	vary, err := parseVariations(f.vary)
	if err != nil {
		return err
	}
	grid, err := eval.Grid(gameSpec, vary)
	if err != nil {
		return err
	}
	for _, at := range grid {
		f.winMap.Games = append(f.winMap.Games, at.Spec)
	}
	f.winMap.Progress = progress.count("starts")
	points, err := f.winMap.Run(command.Context())
	if err != nil {
		return err
	}
	result := mapResult{Game: gameSpec, Vary: vary}
	for i, point := range points {
		result.Points = append(result.Points, mapPoint{point, grid[i].Values})
	}
	return show(command, result, result.write)
}

func (m mapResult) write(out *page) {
	header, rows := []string{"game"}, [][]string{{m.Game}}
	if len(m.Vary) > 0 {
		header, rows = []string{m.Vary[0].Key}, nil
		for _, value := range m.Vary[0].Values {
			rows = append(rows, []string{value})
		}
	}
	var seat, refusal string
	for column := range slices.Chunk(m.Points, len(rows)) {
		var pairs []string
		for i := 1; i < len(m.Vary); i++ {
			pairs = append(pairs, m.Vary[i].Key+"="+column[0].Values[i])
		}
		header = append(header, cmp.Or(strings.Join(pairs, ", "), "result"))
		for i, point := range column {
			rows[i] = append(rows[i], mapCell(point.MapPoint))
			seat, refusal = cmp.Or(seat, point.Seat), cmp.Or(refusal, point.Refused)
		}
	}
	out.table(fmt.Sprintf("Starts of %s that %s wins under perfect play; a game with one start shows its winner", m.Game, seat),
		header, rows, namesThenNumbers(1))
	if refusal != "" {
		out.wrap("", "A - marks values that are refused, such as: "+refusal)
	}
}

func mapCell(point analysis.MapPoint) string {
	switch point.Starts {
	case 0:
		return "-"
	case point.Unknown:
		return "unknown"
	case 1:
		for winner, count := range point.Wins {
			if count > 0 {
				return winner
			}
		}
	}
	text := fmt.Sprintf("%d of %d", point.Wins[point.Seat], point.Starts)
	if point.Unknown > 0 {
		text += ", " + strconv.Itoa(point.Unknown) + " unknown"
	}
	return text
}
