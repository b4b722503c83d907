package cli

import (
	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents/solver"
)

// Each flag that several commands take is declared here. A command adds only the words that are its own.

func gameFlag(command *cobra.Command, gameSpec *string, note string) {
	command.Flags().StringVar(gameSpec, "game", "", "the game's `SPEC`"+note)
}

// ofCheckpoint is the note on --game where a checkpoint can tell the game.
const ofCheckpoint = " (default: the checkpoint's)"

func seatFlag(command *cobra.Command, seat *string, whose, byDefault string) {
	command.Flags().StringVar(seat, "seat", "", whose+" `SEAT` (default: "+byDefault+")")
}

func seedFlag(command *cobra.Command, seed *uint64, byDefault uint64, of string) {
	command.Flags().Uint64Var(seed, "seed", byDefault, "seed `N` of "+of)
}

func workersFlag(command *cobra.Command, workers *int, use string) {
	command.Flags().IntVar(workers, "workers", 0, use+" (default: one for each core)")
}

func memoryFlag(command *cobra.Command, megabytes *int, whom string) {
	command.Flags().IntVar(megabytes, "memory", solver.DefaultMegabytes, "give "+whom+" about `MB` megabytes")
}
