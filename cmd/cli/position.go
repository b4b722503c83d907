package cli

import (
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/env"
)

// positionFlags choose a position of a game.
type positionFlags struct {
	moves, position string
	seed            uint64
}

// add gives a command --moves, --position and --seed.
func (f *positionFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.moves, "moves", "", "play these `MOVES` first, as in \"a1 b2\"")
	flags.StringVar(&f.position, "position", "", "start from the position of this `LINE`, as the engine prints it")
	seedFlag(command, &f.seed, 1, "the start, in a game that draws one")
}

// setUp takes moves as they are pasted, from a table, a record or JSON.
func (f *positionFlags) setUp(gameSpec string) (*env.Game, env.Turn, error) {
	game, err := env.Make(gameSpec)
	if err != nil {
		return nil, env.Turn{}, err
	}
	moves := strings.FieldsFunc(f.moves, func(letter rune) bool { return unicode.IsSpace(letter) || strings.ContainsRune(`,;"[]│`, letter) })
	turn, err := game.SetUp(f.seed, strings.TrimSpace(f.position), moves...)
	return game, turn, err
}
