package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/cmd/cli/internal/gym"
)

func gymCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "gym",
		Short: "Serve environments to the Python package pounce_gym",
		Long: `Serve Gymnasium and PettingZoo environments over standard input and output.
The format is binary, and the package pounce_gym runs this command for you.`,
		Example: `  pip install ./env/python
  python train.py   # each environment that it makes runs pounce gym`,
		Args: arguments(),
		RunE: func(command *cobra.Command, _ []string) error {
			out := command.OutOrStdout()
			// Whatever a user's own game prints must not get into the replies.
			os.Stdout = os.Stderr
			limits := agentFlags{moveLimit: agents.DefaultMoveLimit, startLimit: agents.DefaultStartLimit}
			return gym.Serve(command.Context(), command.InOrStdin(), out, limits.opponents)
		},
	}
}
