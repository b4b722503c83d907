package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/store"
)

// A command that is printed must work when it is pasted.

// program names this program as it was run, since it may be a user's own, or not on the PATH.
func program() string {
	name := os.Args[0]
	if found, err := exec.LookPath(filepath.Base(name)); err == nil && found == name {
		name = filepath.Base(name)
	}
	return spec.Quote(name)
}

// typed is how a command begins on a command line.
func typed(command *cobra.Command) string {
	return program() + strings.TrimPrefix(command.CommandPath(), command.Root().Name())
}

func asArgument(path string) string { return spec.Quote(spec.AsPath(path)) }

func writeNext(out *page, saved string, commands []string) {
	start := "\n  " + program() + " "
	out.line("Saved as %s. Try next:%s%s", saved, start, strings.Join(commands, start))
}

// resumeArguments go on with a run or an experiment.
func resumeArguments(dir string) string {
	run := store.Dir(dir)
	if seeds := run.Seeds(); len(seeds) > 0 {
		run = run.Seed(seeds[0])
	}
	return "train --resume " + asArgument(dir) + flagsToRead(run.Path(store.ConfigFile))
}

// toGoOn says what the flag allows, since the run may be someone else's.
func toGoOn(dir string) string {
	command := program() + " " + resumeArguments(dir)
	if strings.HasSuffix(command, " --"+allowExec) {
		return "To go on, if you trust the programs that its " + store.ConfigFile + " names: " + command
	}
	return "To go on: " + command
}

var namesProgram = regexp.MustCompile(`(?i)(^|[\s,="'\[])exec\s*:`)

// flagsToRead are what a command needs in order to train by a config file.
func flagsToRead(file string) string {
	settings, _ := configs.ReadSettings(file) // The command will say what is wrong with the file.
	for _, value := range settings {
		if namesProgram.MatchString(value) {
			return " --" + allowExec
		}
	}
	return ""
}
