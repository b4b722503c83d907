package cli

import (
	"context"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/train"
)

func configCommand() *cobra.Command {
	var settings settingFlags
	var resolved bool
	command := &cobra.Command{
		Use:   "config PRESET|FILE",
		Short: "Print a preset as a file to start from, or every setting",
		Long: `Print a preset or a config file with its comments, and with any --set written in.
With --resolved, print every setting as a run or a study would get it: from the
flags, the variables such as POUNCE_BUDGET_GAMES, the file and the defaults.

Either is a file that pounce train or pounce tune can read.`,
		Example: `  pounce config quickstart > my.yaml
  pounce config my.yaml --set network.depth=3 --resolved`,
		Args: arguments("a preset or a config file"),
		RunE: func(command *cobra.Command, args []string) error {
			write := configs.Commented
			if resolved {
				write = resolvedConfig
			}
			text, err := write(args[0], settings.overrides(command)...)
			if err != nil {
				return err
			}
			if !wantsJSON(command) {
				_, err = command.OutOrStdout().Write(text)
				return err
			}
			var document map[string]any
			if err := yaml.Unmarshal(text, &document); err != nil {
				return err
			}
			return writeJSON(command.OutOrStdout(), document)
		},
	}
	settings.add(command)
	command.Flags().BoolVar(&resolved, "resolved", false, "print every setting, defaults included")
	return command
}

// resolvedConfig is [configs.Resolved], with the shape of the network that a run starts from,
// and auto's learner if no trial is needed to tell.
func resolvedConfig(source string, overrides ...string) ([]byte, error) {
	config, err := configs.Load(source, overrides...)
	if err != nil {
		// It is a study, or else this says what is wrong.
		return configs.Resolved(source, overrides...)
	}
	if config, err = config.WithDefaults(train.StartDefaults(config)); err == nil && !train.Undecided(config) {
		config, err = train.Choose(context.Background(), config, train.Options{})
	}
	if err != nil {
		return nil, err
	}
	return config.YAML()
}
