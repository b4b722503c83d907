// Package cli is the pounce command. A program that imports its own game and calls [Main]
// gets every command for that game.
package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pounce/pounce/env/spec"
)

const (
	statusDone        = 0
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

// version is set by the Makefile. Any other build reports the version that Go gave it.
var version string

// Main runs the command line and exits: with 0 if done, 1 if it failed, 2 for wrong usage
// or settings, and 130 if interrupted.
func Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C ends the program without waiting for it to save.
	context.AfterFunc(ctx, stop)
	ballast := holdGarbageDown()
	status := execute(ctx)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

// holdGarbageDown keeps the peak near the size of a table, a replay or a search tree, where Go would let
// garbage double it. The ballast is never touched, so it takes no memory. It spares a small heap constant collection.
func holdGarbageDown() (ballast []byte) {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	debug.SetGCPercent(12)
	return make([]byte, 128<<20)
}

// execute takes a closed terminal for an interruption, unless nohup said to ignore it. A terminal
// may hang up more than once, so a second hangup does not cut the saving short.
func execute(ctx context.Context) (status int) {
	if !signal.Ignored(syscall.SIGHUP) {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	if err := refuseStrayURL(os.Args[1:]); err != nil {
		return exitStatus(err)
	}
	return exitStatus(rootCommand().ExecuteContext(ctx))
}

func exitStatus(err error) (status int) {
	progress.clear()
	if err == nil {
		return statusDone
	}
	if errors.Is(err, context.Canceled) {
		progress.say("pounce: interrupted")
		return statusInterrupted
	}
	progress.say("pounce: " + withFlags(err))
	if _, isUsage := errors.AsType[spec.Error](err); isUsage {
		return statusUsage
	}
	return statusFailed
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "pounce",
		Short: "Train game-playing agents by self-play, and score them",
		Example: `  pounce games
  pounce train quickstart
  pounce eval runs/quickstart:sims=64`,
		Args: cobra.ArbitraryArgs,
		RunE: helpOrUnknownCommand,
		PersistentPreRunE: func(command *cobra.Command, args []string) error {
			guardPrograms(command)
			return refuseDashOutput(command, args)
		},
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		root.Version = cmp.Or(version, build.Main.Version)
	}
	root.PersistentFlags().Bool(allowExec, false, "let a config, a run or a study start the exec: programs that it names")
	// A misspelt command is then reported before the flags that follow it.
	root.Flags().SetInterspersed(false)
	root.SetFlagErrorFunc(flagError)
	root.SetErr(terminal{os.Stderr})
	group := func(title string, commands []*cobra.Command, more ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range append(commands, more...) {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Train:", withJSON(gamesCommand(), newCommand(), configCommand(), trainCommand(), tuneCommand()), workerCommand())
	group("Score and compare:", withJSON(rateCommand(), evalCommand(), tournamentCommand(), sweepCommand(), compareCommand(), reportCommand()))
	group("Solve and analyze:", withJSON(solveCommand(), verifyCommand(), analyzeCommand(), auditCommand(), puzzlesCommand(), mapCommand()))
	group("Play:", withJSON(serveCommand()), playCommand())
	group("Use from other programs:", withJSON(exportCommand(), webCommand()), engineCommand(), gymCommand())
	tailorHelp(root)
	return root
}

func helpOrUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return root.Help()
	}
	var names []string
	for _, command := range root.Commands() {
		if command.IsAvailableCommand() {
			names = append(names, command.Name())
		}
	}
	return spec.Unknown("command", args[0], names)
}

// insteadOfFlag answers the flags that people expect, and that the nearest spelling would not help with.
var insteadOfFlag = map[string]string{
	"train --game":      "give --set game=SPEC",
	"train --games":     "give --set budget.games=N",
	"train --algorithm": "give --set algorithm=NAME",
	"eval --sims":       "add it to the agent, as in runs/cat:sims=64",
	"eval --opponent":   "give --against AGENT",
	"play --sims":       "add it to the agent, as in --against runs/cat:sims=64",
	"play --opponent":   "give --against AGENT",
	"config --out":      "send its output to a file, as in > my.yaml",
}

func flagError(command *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		if remedy := insteadOfFlag[command.Name()+" --"+unknown.GetSpecifiedName()]; remedy != "" {
			return spec.Errorf("%s has no flag --%s: %s", command.Name(), unknown.GetSpecifiedName(), remedy)
		}
		var names []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		return spec.Unknown("flag", "--"+unknown.GetSpecifiedName(), names)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		wanted := map[string]string{
			"int": "a whole number", "uint64": "a whole number, 0 or more", "bool": "true or false",
			"duration": "a time with its unit, such as 90s, 5m or 1h30m",
		}
		if want := wanted[invalid.GetFlag().Value.Type()]; want != "" {
			return spec.Errorf("--%s is %.60q: must be %s", invalid.GetFlag().Name, invalid.GetValue(), want)
		}
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return spec.Errorf("--%s needs a value: see %s --help", bare.GetFlag().Name, typed(command))
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return spec.Errorf("unknown flag %.60q: a flag begins with two dashes: see %s --help", "-"+unknown.GetSpecifiedShortnames(), typed(command))
	}
	return spec.Errorf("%w: see %s --help", err, typed(command))
}

// arguments requires exactly the named positional arguments.
func arguments(names ...string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return spec.Errorf("%s needs %s: see %s --help", command.Name(), names[len(args)], typed(command))
		case len(args) > len(names):
			return spec.Errorf("unexpected argument %.60q: see %s --help", args[len(names)], typed(command))
		}
		return nil
	}
}

// optionalArgument allows one positional argument, or none.
func optionalArgument(command *cobra.Command, args []string) error {
	return arguments()(command, args[min(1, len(args)):])
}

// oneOrMore requires a positional argument, and allows any number.
func oneOrMore(name string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		return arguments(name)(command, args[:min(1, len(args))])
	}
}
