package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/configs"
)

// shorthand is a flag that stands for --set with a key.
type shorthand struct{ flag, key, help string }

// settingFlags are the flags that override a config.
type settingFlags struct {
	set        []string
	shorthands []shorthand
}

// add gives a command --set and its shorthands.
func (f *settingFlags) add(command *cobra.Command, shorthands ...shorthand) {
	f.shorthands = shorthands
	command.Flags().StringArrayVar(&f.set, "set", nil, "change a setting, as `key=value`; repeatable")
	for _, shorthand := range shorthands {
		command.Flags().String(shorthand.flag, "", shorthand.help)
	}
}

// overrides puts the shorthands last, where they win.
func (f *settingFlags) overrides(command *cobra.Command) []string {
	overrides := slices.Clone(f.set)
	for _, shorthand := range f.shorthands {
		if flag := command.Flag(shorthand.flag); flag.Changed {
			overrides = append(overrides, shorthand.key+"="+flag.Value.String())
		}
	}
	return overrides
}

func sayLeftOut(config configs.Config) {
	if keys := config.LeftOut(); len(keys) > 0 {
		progress.say("Left out, since they are for another game or other settings than you gave: " + strings.Join(keys, ", ") + ".")
	}
}
