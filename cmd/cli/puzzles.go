package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/analysis"
	"github.com/pounce/pounce/models/store"
)

type puzzleFlags struct {
	search    analysis.PuzzleSearch
	seat, out string
}

type puzzleList struct {
	Game    string            `json:"game"`
	Seat    string            `json:"seat"`
	Puzzles []analysis.Puzzle `json:"puzzles"`
}

func puzzlesCommand() *cobra.Command {
	var f puzzleFlags
	command := &cobra.Command{
		Use:   "puzzles SPEC",
		Short: "List starts that are proved winnable",
		Long: `Draw random starts, and list those that a seat is proved to win, each with a first
move that does. If the other seat moves first, a puzzle begins after a random move.

The level says how few first moves win. In a hard puzzle one does, or at most one
in fifty; in a medium one two do, or at most one in ten; in an easy one more do.`,
		Example: `  pounce puzzles circlecat --seat blocker --count 10 --level hard
  pounce puzzles circlecat:blocks=4 --seat cat --count 50 --seed 7 --out cat.json`,
	}
	gameArgument(command, true, f.run)
	flags := command.Flags()
	seatFlag(command, &f.seat, "the winning", "the one that moves first")
	flags.IntVar(&f.search.Count, "count", 10, "find `N` puzzles")
	seedFlag(command, &f.search.Seed, 1, "the starts")
	flags.StringVar(&f.search.Level, "level", "", "keep only those of one `LEVEL`: easy, medium or hard")
	flags.StringVar(&f.out, "out", "", "also write them to `FILE`, which ends in .json, .jsonl or .csv")
	return command
}

func (f *puzzleFlags) run(command *cobra.Command, gameSpec string) error {
	game, err := env.Make(gameSpec)
	if err != nil {
		return err
	}
	search := f.search
	search.Game, search.Seat, search.Level = game, game.Start(env.Rand(0)).ToMove(), strings.ToLower(strings.TrimSpace(search.Level))
	if f.seat != "" {
		search.Seat, err = game.ParseSeat(f.seat)
	}
	if err == nil && f.out != "" {
		err = checkOutput("--out", f.out, ".json", ".jsonl", ".csv")
	}
	if err != nil {
		return err
	}
	search.Progress = func(found, drawn int) {
		progress.update(float64(found)/float64(search.Count), fmt.Sprintf("%d puzzles in %d starts", found, drawn))
	}
	list := puzzleList{Game: game.Spec(), Seat: game.Seats[search.Seat]}
	list.Puzzles, err = search.Run(command.Context())
	// Those that were found are kept, even if they are too few.
	if len(list.Puzzles) == 0 {
		return err
	}
	return errors.Join(err, f.save(list, err == nil), show(command, list, list.write))
}

// save lets no part of a list take the place of a file.
func (f *puzzleFlags) save(list puzzleList, whole bool) error {
	if f.out == "" {
		return nil
	}
	if info, err := os.Stat(f.out); err == nil && info.Size() > 0 && !whole {
		progress.say(f.out + " is left as it was, since the list is not whole.")
		return nil
	}
	return store.WriteFile(f.out, func(out io.Writer) error { return list.save(out, strings.ToLower(filepath.Ext(f.out))) })
}

func (l puzzleList) save(out io.Writer, extension string) error {
	switch extension {
	case ".json":
		return writeJSON(out, l)
	case ".jsonl":
		for _, puzzle := range l.Puzzles {
			if err := json.NewEncoder(out).Encode(puzzle); err != nil {
				return err
			}
		}
		return nil
	}
	rows := [][]string{{"start", "moves", "level", "solution", "winning", "legal_moves"}}
	for _, p := range l.Puzzles {
		rows = append(rows, []string{p.Start, strings.Join(p.Moves, " "), p.Level, p.Solution, strings.Join(p.Winning, " "), strconv.Itoa(p.Legal)})
	}
	return store.WriteCSV(out, rows...)
}

func (l puzzleList) write(out *page) {
	var rows [][]string
	for _, p := range l.Puzzles {
		start, wins := p.Start, fmt.Sprintf("%d of %d", len(p.Winning), p.Legal)
		if len(p.Moves) > 0 {
			start += " after " + strings.Join(p.Moves, " ")
		}
		if p.Level == analysis.Levels[0] && len(p.Winning) < p.Legal {
			wins = fmt.Sprintf("%d+ of %d", len(p.Winning), p.Legal)
		}
		rows = append(rows, []string{start, p.Level, wins, p.Solution})
	}
	out.table(fmt.Sprintf("Starts of %s that %s is proved to win", l.Game, l.Seat), []string{"start", "level", "moves that win", "solution"}, rows)
}
