//go:build unix

package docs_test

// A shell runs each page's commands as they are written, from top to bottom, in a folder of the
// page's own. The programs that it finds there are this test, under other names: each cuts its
// budget down, and then calls the real program.

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pounce/pounce/cmd/cli"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
)

// ownPrograms are the examples that are a pounce command of their own.
var ownPrograms = []string{"tictactoe", "connectfour", "sarsa", "pig"}

func TestMain(m *testing.M) {
	programs := map[string]func(){"pounce": func() {
		os.Args = cutDown(os.Args)
		cli.Main()
	}}
	for _, name := range ownPrograms {
		programs[name] = func() { panic(syscall.Exec(filepath.Join(".built", name), cutDown(os.Args), os.Environ())) }
	}
	testscript.Main(m, programs)
}

// smallBudgets follow a command's own flags, which are therefore still parsed. With --help a
// command parses its flags and does no more: that is for those that serve, compile, or need pounce_gym.
var smallBudgets = []struct{ command, flags string }{
	{`^(serve|worker|web|new)\b|--nats|rows=13,cols=13.* --proof|^verify 13|ada\.py|class\.csv`, "--help"},
	{`^train .*--time`, "--time 30ms"},
	{`^train --resume`, "--set budget.games=8"},
	{`^train .*--seeds`, "--set budget.games=4 --seeds 1-2"},
	{`^train`, "--set budget.games=4"},
	{`^tune`, "--set budget.games=4 --trials 2 --set tune.games=1 --set tune.leaders=1 --set tune.repeats=1 --set tune.confirm=0"},
	{`^(eval|rate|compare|tournament|sweep)|^export .*--games`, "--games 1"},
	{`^audit`, "--games 1 --starts 1 --positions 10"},
	{`^puzzles`, "--count 1 --level easy"},
	{`^map`, "--starts 1 --time 5ms"},
}

func cutDown(args []string) []string {
	line := strings.Join(args[1:], " ")
	for _, budget := range smallBudgets {
		if regexp.MustCompile(budget.command).MatchString(line) {
			return append(args, strings.Fields(budget.flags)...)
		}
	}
	return args
}

// command is a line for the shell, and what the page shows below it.
type command struct{ line, output string }

var (
	ours     = regexp.MustCompile(`(^|\| |; do\s+)(pounce|\./(` + strings.Join(ownPrograms, "|") + `)) `)
	prompted = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*(?:\n> .*)*)\n((?:[^$].*\n)*)`)
	inline   = regexp.MustCompile("`(pounce [a-z][^`]*)`")
	saved    = regexp.MustCompile(`(?s).*[^\w-]([\w-]+\.(?:yaml|py))\b`)
)

// commands are the lines of an sh block, or those after a prompt in any other, that call one of our programs.
func (b block) commands() (found []command) {
	if b.language == "sh" {
		for line := range strings.Lines(strings.ReplaceAll(b.text, "\\\n", "")) {
			found = append(found, command{line: strings.TrimSpace(line)})
		}
	}
	for _, match := range prompted.FindAllStringSubmatch(b.text, -1) {
		found = append(found, command{strings.ReplaceAll(match[1], "\n> ", "\n"), match[2]})
	}
	return slices.DeleteFunc(found, func(c command) bool { return !ours.MatchString(c.line) })
}

func shell(ctx context.Context, dir, line string) (string, error) {
	sh := exec.CommandContext(ctx, "sh", "-ec", line)
	sh.Dir, sh.Env = dir, append(os.Environ(), "POUNCE_EVALUATION_GAMES=1", "POUNCE_EVALUATION_DUEL=1")
	output, err := sh.CombinedOutput()
	return string(output), err
}

// check runs a command, which must fail only if the page shows an error. Scores depend on the
// budget, so of the output it compares only errors and the engine's replies.
func (c command) check(t *testing.T, dir string) {
	if _, err := exec.LookPath("python3"); err != nil && strings.Contains(c.line, "exec:python3") {
		t.Logf("no python3 for %s", c.line)
		return
	}
	output, err := shell(t.Context(), dir, c.line)
	if refused := strings.HasPrefix(c.output, "pounce: "); refused != (err != nil) {
		t.Errorf("%s\nended with %v:\n%s", c.line, err, output)
	}
	for line := range strings.Lines(c.output) {
		if (strings.HasPrefix(line, "pounce: ") || line[0] == '{') && !strings.Contains(output, line) {
			t.Errorf("%s\nprinted %swhere the page shows %s", c.line, output, line)
		}
	}
	// A run that would wait for a cluster has had its flags parsed. Its config is tried without one.
	if local, _, onCluster := strings.Cut(c.line, " --nats"); onCluster {
		command{line: local}.check(t, dir)
	}
}

// givenRuns are the runs that a page may use without training them, and their presets.
var givenRuns = map[string]string{"cat": "quickstart", "first": "quickstart", "quickstart": "quickstart", "dots": "dots", "dots-q": "dots-q"}

// folder holds what the reader of a page has: the docs, the programs, the files that it says to save, and runs.
func (p page) folder(t *testing.T, built string) string {
	dir, script := t.TempDir(), ""
	must(0, os.Symlink(must(filepath.Abs(".")), filepath.Join(dir, "docs")))
	must(0, os.Symlink(built, filepath.Join(dir, ".built")))
	for _, name := range ownPrograms {
		must(0, os.Symlink(must(exec.LookPath(name)), filepath.Join(dir, name)))
	}
	for _, b := range p.blocks {
		script += b.text
		if name := saved.FindStringSubmatch(b.lead); name != nil && (b.language == "yaml" || b.language == "python") {
			must(0, os.WriteFile(filepath.Join(dir, name[1]), []byte(b.text), 0o600))
		} else if b.language == "yaml" {
			t.Errorf("this config has no name, so no command tries it:\n%s", b.text)
		}
	}
	for run, preset := range givenRuns {
		if !regexp.MustCompile(`--out runs/` + run + `\s`).MatchString(script) {
			must(0, os.CopyFS(filepath.Join(dir, "runs", run), os.DirFS(filepath.Join(built, preset))))
		}
	}
	return dir
}

func TestCommandsRun(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds programs")
	}
	built := t.TempDir()
	setUp := fmt.Sprintf("go build -ldflags='-s -w' -o '%s' ./%s; cd '%[1]s'", built, strings.Join(ownPrograms, " ./"))
	if output, err := shell(t.Context(), ".", setUp+"; for preset in quickstart dots dots-q; do pounce train $preset --out $preset; done"); err != nil {
		t.Fatalf("%v: %s", err, output)
	}

	for _, p := range append(manual(), readPage("docs/testdata/released.md")) {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			dir := p.folder(t, built)
			for _, b := range p.blocks {
				for _, c := range b.commands() {
					c.check(t, dir)
				}
			}
			// A command inside a sentence may lack its files, so only its flags are parsed.
			for _, match := range inline.FindAllStringSubmatch(p.prose, -1) {
				command{line: strings.ReplaceAll(match[1], "\n", " ") + " --help"}.check(t, dir)
			}
		})
	}
}
