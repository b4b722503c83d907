package cli

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env/spec"
)

// A config, a run or a study may come from someone else, and an exec: agent in it is any command.
// Every agent's name is read in one place, so the guard stands there and no command can miss it.

const allowExec = "allow-exec"

// guardPrograms permits only the programs that are typed on the command line, unless that allows all.
func guardPrograms(command *cobra.Command) {
	allowed, _ := command.Flags().GetBool(allowExec)
	// gym gets its names from the program that started it, and config plays no game.
	allowed = allowed || command.Name() == "gym" || command.Name() == "config"
	agents.PermitProgram = func(name string) error {
		if !allowed && !isTyped(name, os.Args[1:]) {
			return spec.Errorf("%.200q would start a program, and is not on the command line: if you trust it, add --%s", name, allowExec)
		}
		// A bot that looks ahead asks this very program for the rules, since the game may be in no other.
		self, err := os.Executable()
		if err != nil {
			return err
		}
		return os.Setenv("POUNCE", self)
	}
}

// isTyped looks for a program's whole command: alone, or as an entry of a list, which may have a weight.
func isTyped(name string, args []string) bool {
	_, line := spec.Split(name)
	parts := strings.Split(line, ",")
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(strings.TrimSpace(part))
	}
	entry, err := regexp.Compile(`(?i:exec)\s*:\s*` + strings.Join(parts, `\s*,\s*`) + `["']?\s*(\*[-+\d.e\s]*)?["']?\s*(,|\]?\s*$)`)
	return err == nil && slices.ContainsFunc(args, entry.MatchString)
}
