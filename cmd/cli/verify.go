package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents/proof"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

type verifyFlags struct {
	positionFlags
	game string
}

type verification struct {
	Valid    bool     `json:"valid"`
	Start    string   `json:"start"`
	Position string   `json:"position,omitempty"`
	Moves    []string `json:"moves,omitempty"`
	Winner   string   `json:"winner"`
	Margin   *int     `json:"margin,omitempty"`
	Lines    int      `json:"lines"`
}

func verifyCommand() *cobra.Command {
	var f verifyFlags
	command := &cobra.Command{
		Use:   "verify FILE",
		Short: "Check a proof that solve wrote",
		Long: `Check a proof by the rules of the game alone, with no neural network and no search,
and print what it proves. One that is cut, altered or unsound is refused, with status 1.

With --game, a proof of any other position is refused too.`,
		Example: `  pounce verify start.proof
  pounce verify start.proof --game circlecat --seed 3`,
		Args: arguments("a proof's file"),
		RunE: f.run,
	}
	gameFlag(command, &f.game, " that the proof must have, at the position that the other flags give")
	f.add(command)
	return command
}

func (f *verifyFlags) run(command *cobra.Command, args []string) error {
	if f.game == "" && (f.moves != "" || f.position != "" || command.Flags().Changed("seed")) {
		return spec.Errorf("--moves, --position and --seed need a game: name one with --game")
	}
	verified, err := verifyFile(command, args[0])
	if err != nil {
		return err
	}
	game, turn := verified.Game, verified.Turn
	if err := f.checkPosition(args[0], verified.Statement); err != nil {
		return err
	}
	result := verification{
		Valid: true, Start: game.Spec(), Position: turn.Position, Moves: game.MoveNames(turn.Moves),
		Winner: game.OutcomeName(verified.Outcome), Lines: verified.Lines,
	}
	if _, scored := turn.State.(env.Scored); scored {
		result.Margin = &verified.Margin
	}
	return show(command, result, func(out *page) {
		writeFacts(out, args[0]+" is a valid proof", slices.Concat(
			positionRows(result.Start, result.Position, result.Moves), resultRows(game, result.Winner, result.Margin), [][]string{cells("lines checked", result.Lines)}))
	})
}

func verifyFile(command *cobra.Command, path string) (proof.Verified, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return proof.Verified{}, spec.Errorf("%s is a directory: give a file that pounce solve --proof wrote", path)
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return proof.Verified{}, spec.Errorf("%s does not exist: give a file that pounce solve --proof wrote", path)
	}
	if err != nil {
		return proof.Verified{}, err
	}
	defer file.Close() //nolint:errcheck // It is only read.
	var verified proof.Verified
	done := make(chan error, 1)
	go func() {
		var err error
		verified, err = proof.Verify(file)
		done <- err
	}()
	select {
	case <-command.Context().Done():
		return proof.Verified{}, command.Context().Err()
	case err = <-done:
	}
	if err != nil {
		// The file is at fault and not the command line, whatever the type of the cause.
		return verified, fmt.Errorf("%s is refused: %s", path, err.Error())
	}
	return verified, nil
}

func (f *verifyFlags) checkPosition(path string, statement proof.Statement) error {
	if f.game == "" {
		return nil
	}
	game, turn, err := f.setUp(f.game)
	if err == nil && !statement.IsAbout(game, turn) {
		err = fmt.Errorf("%s is refused: it is a proof of another position: leave out --game to see which", path)
	}
	return err
}
