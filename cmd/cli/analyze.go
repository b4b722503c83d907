package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/analysis"
	"github.com/pounce/pounce/eval/record"
)

const (
	maxRecordBytes = 256 << 20
	maxRecordGames = 1_000_000
)

type analyzeFlags struct {
	positionFlags
	agentFlags
	game, with        string
	number, positions int
}

type analyzed struct {
	Start    string `json:"start"`
	Position string `json:"position,omitempty"`
	// Winner is left out if the game is not over.
	Winner string            `json:"winner,omitempty"`
	With   string            `json:"with"`
	Moves  []analysis.Review `json:"moves"`
	// played has the rolls too.
	played []string
}

func analyzeCommand() *cobra.Command {
	var f analyzeFlags
	command := &cobra.Command{
		Use:   "analyze RECORD",
		Short: "Find the move that threw a game away",
		Long: `Judge each move of a game: one that pounce eval --record wrote, or one given by
--game and --moves. A move that threw the result away is marked, with a better one.

The solver is tried on every position. Where it cannot answer, the agent of --with
gives an estimate, which is shown with a ~. With dice, a move is valued before the
roll that follows it.

` + agentHelp,
		Example: `  pounce analyze games.jsonl --number 3
  pounce analyze --game circlecat:blocks=0 --moves "f4 e6 d6 e7" --with runs/cat:sims=200`,
		Args: optionalArgument,
		RunE: f.run,
	}
	flags := command.Flags()
	flags.IntVar(&f.number, "number", 1, "analyze the record's game `N`, counted from the top")
	gameFlag(command, &f.game, ", in place of a record")
	f.positionFlags.add(command)
	flags.StringVar(&f.with, "with", "", "the `AGENT` that estimates (default: pretrained:sims=200, or else mcts)")
	flags.IntVar(&f.positions, "positions", 0, "let the solver search `N` positions for each move (default: a few seconds' worth)")
	f.agentFlags.add(command)
	return command
}

func (f *analyzeFlags) run(command *cobra.Command, args []string) error {
	game, turn, err := f.readGame(command, args)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(turn.Moves, func(action env.Action) bool { return !action.IsRoll() }) {
		return spec.Errorf("the game has no moves to analyze: pounce solve tells who wins its start")
	}
	var agent *policy.Agent
	if f.with != "" {
		if agent, err = f.newAgent(f.with, game); err != nil {
			return err
		}
	}
	analyst, err := analysis.NewAnalyst(game, agent, f.positions)
	if err != nil {
		return err
	}
	defer analyst.Close()
	result := analyzed{Start: game.SpecOf(turn.Start), Position: turn.Position, Winner: game.OutcomeName(turn.State.Outcome()), With: analyst.Estimator()}
	result.played = game.MoveNames(turn.Moves)
	result.Moves, err = analyst.Review(command.Context(), turn, func(done int) { progress.count("moves")(done, len(turn.Moves)) })
	if err != nil {
		return err
	}
	return show(command, result, result.write)
}

func (f *analyzeFlags) readGame(command *cobra.Command, args []string) (game *env.Game, turn env.Turn, err error) {
	switch {
	case len(args) > 0 && (f.game != "" || f.moves != "" || f.position != ""):
		return nil, turn, spec.Errorf("both a record and --game or --moves are given: keep one, and name a game as --game %.60s", args[0])
	case len(args) > 0:
		return f.recordedGame(args[0])
	case f.game == "" || f.moves == "":
		return nil, turn, spec.Errorf("analyze needs a record, or --game and --moves: see %s --help", typed(command))
	}
	return f.setUp(f.game)
}

func (f *analyzeFlags) recordedGame(path string) (*env.Game, env.Turn, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, env.Turn{}, spec.Errorf("%s does not exist: give a file that pounce eval --record wrote", path)
	case err == nil && (info.IsDir() || info.Size() > maxRecordBytes):
		return nil, env.Turn{}, spec.Errorf("%s is not a record: that is a file of at most %d MB", path, maxRecordBytes>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, env.Turn{}, err
	}
	defer file.Close() //nolint:errcheck // It is only read.
	games, err := record.Read(io.LimitReader(file, maxRecordBytes), maxRecordGames)
	if err != nil {
		return nil, env.Turn{}, fmt.Errorf("%s: %w", path, err)
	}
	if f.number < 1 || f.number > len(games) {
		return nil, env.Turn{}, spec.Errorf("--number is %d: must be from 1 to %d, the games in %s", f.number, len(games), path)
	}
	game, turn, err := games[f.number-1].Replay()
	if err != nil {
		return nil, turn, fmt.Errorf("%s, game %d: %w", path, f.number, err)
	}
	return game, turn, nil
}

func (a analyzed) write(out *page) {
	var rows [][]string
	var mistakes []string
	estimated := false
	addRolls := func(until int) {
		for len(rows) < until {
			rows = append(rows, []string{strconv.Itoa(len(rows) + 1), "", a.played[len(rows)], "", "", ""})
		}
	}
	for _, r := range a.Moves {
		addRolls(r.Number - 1)
		better, note := "", ""
		// An estimator prefers some move even where it sees no difference.
		const slight = 0.1
		if r.Best != r.Move && (r.Exact || r.BestValue > r.Value+slight) {
			better = r.Best
		}
		switch {
		case r.Mistake && r.Exact:
			note = "mistake"
			mistakes = append(mistakes, fmt.Sprintf("Move %d, %s by %s, turned %s into %s; %s keeps it. This is proved.",
				r.Number, r.Move, r.Seat, valueText(r.BestValue, true), valueText(r.Value, true), r.Best))
		case r.Mistake:
			note = "mistake?"
			mistakes = append(mistakes, fmt.Sprintf("Move %d, %s by %s, seems to throw a win away; %s looks better. This is an estimate.", r.Number, r.Move, r.Seat, r.Best))
		}
		estimated = estimated || !r.Exact
		rows = append(rows, []string{strconv.Itoa(r.Number), r.Seat, r.Move, valueText(r.Value, r.ValueExact), better, note})
	}
	addRolls(len(a.played))
	title := a.Start
	if a.Winner != "" {
		title += "\nWinner: " + a.Winner
	}
	out.table(title, []string{"", "seat", "move", "leaves it", "better", ""}, rows)
	if estimated {
		out.wrap("", "A ~ marks an estimate by "+a.With+", from -1 (lost) to +1 (won). The rest is proved.")
	}
	switch {
	case mistakes == nil && estimated:
		mistakes = []string{"No move was found to throw a result away."}
	case mistakes == nil:
		mistakes = []string{"No move threw a result away. This is proved."}
	}
	for _, text := range mistakes {
		out.wrap("", text)
	}
}

func valueText(value float32, exact bool) string {
	switch {
	case !exact:
		return strings.Replace(fmt.Sprintf("~%+.2f", value), "-0.00", "+0.00", 1)
	case value > 0:
		return "a win"
	case value < 0:
		return "a loss"
	default:
		return "a draw"
	}
}
