package cli

import (
	"cmp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/cmd/cli/internal/scaffold"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
)

type newFlags struct {
	dir, checkout string
	dice          bool
}

type writtenModule struct {
	Name   string          `json:"name"`
	Dir    string          `json:"dir"`
	Pounce scaffold.Source `json:"pounce"`
	Files  []string        `json:"files"`
}

func newCommand() *cobra.Command {
	var f newFlags
	command := &cobra.Command{
		Use:   "new NAME",
		Short: "Write a module with a small game to make your own",
		Long: `Write a Go module that works as it stands: a small game to edit, its test, a
config, and a program that has every command of pounce. Nothing is overwritten.

The module requires this version of Pounce. If that is not published, it points
at a checkout: the one that this is run in, or --pounce.`,
		Example: `  pounce new mancala
  pounce new ludo --dice --dir ../ludo`,
		Args: arguments("NAME"),
		RunE: f.run,
	}
	command.Flags().StringVar(&f.dir, "dir", "", "write the module to `DIR` (default NAME)")
	command.Flags().StringVar(&f.checkout, "pounce", "", "take Pounce from this `CHECKOUT`")
	command.Flags().BoolVar(&f.dice, "dice", false, "begin with a game that rolls a die")
	return command
}

func (f *newFlags) run(command *cobra.Command, args []string) error {
	name := args[0]
	// Every program has the presets, and one would be trained in place of the game.
	if slices.Contains(configs.Lacking(), name) || slices.ContainsFunc(configs.Presets(), func(p configs.Preset) bool { return p.Name == name }) {
		return spec.Errorf("%s is the name of a built-in game or preset: choose another, such as my-%[1]s", name)
	}
	build, _ := debug.ReadBuildInfo()
	source, err := scaffold.FindSource(f.checkout, build)
	if err != nil {
		return err
	}
	written := writtenModule{Name: name, Dir: cmp.Or(f.dir, name), Pounce: source}
	written.Files, err = scaffold.Module{Name: name, Dir: written.Dir, Dice: f.dice, Pounce: source}.Write(command.Context())
	if err != nil {
		return err
	}
	return show(command, written, written.write)
}

func (m writtenModule) write(out *page) {
	out.line("Wrote %s: %s", m.Dir, strings.Join(m.Files, " "))
	out.line("The rules are in game.go. To try it as it stands:")
	out.line("  cd %s\n  go test\n  go build -o %s\n  ./%[2]s train %[2]s.yaml --time 1m --out runs/%[2]s", asArgument(m.Dir), m.Name)
}
