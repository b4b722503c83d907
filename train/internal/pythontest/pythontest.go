// Package pythontest lets a test hand its files to the Python programs that users read them with.
//
// The interpreter is the one that the variable PYTHON names, or else python3.
package pythontest

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// findModules does not import them, which can take seconds.
const findModules = `
import importlib.util, sys
missing = [name for name in sys.argv[1:] if importlib.util.find_spec(name) is None]
sys.exit("no module named " + ", ".join(missing) if missing else 0)
`

// Python is an interpreter that has the modules which a test needs.
type Python struct {
	t    testing.TB
	path string
}

// Require skips the test if Python or one of these top-level modules is missing. If the
// variable CI is set, it fails the test instead.
func Require(t testing.TB, modules ...string) Python {
	t.Helper()
	python := Python{t: t, path: cmp.Or(os.Getenv("PYTHON"), "python3")}
	if _, err := python.output(findModules, modules); err != nil {
		stop := t.Skipf
		if os.Getenv("CI") != "" {
			stop = t.Fatalf
		}
		stop("set PYTHON to an interpreter that has %s: %v", strings.Join(modules, ", "), err)
	}
	return python
}

// Run returns what a script prints, given args as sys.argv[1:]. If it fails, so does the test.
func (p Python) Run(script string, args ...string) []byte {
	p.t.Helper()
	output, err := p.output(script, args)
	if err != nil {
		p.t.Fatal(err)
	}
	return output
}

// Start runs a script until the test ends. Ask sends it a line, and returns the line that it prints.
func (p Python) Start(script string, args ...string) (ask func(line string) string) {
	p.t.Helper()
	command := p.command(script, args)
	command.Stderr = os.Stderr
	input, inErr := command.StdinPipe()
	output, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr, command.Start()); err != nil {
		p.t.Fatal(err)
	}
	// The test's context has killed it by then.
	p.t.Cleanup(func() { _ = command.Wait() })
	answers := bufio.NewScanner(output)
	return func(line string) string {
		if _, err := fmt.Fprintln(input, line); err != nil || !answers.Scan() {
			p.t.Fatalf("%s gave no answer to %q", p.path, line)
		}
		return answers.Text()
	}
}

func (p Python) command(script string, args []string) *exec.Cmd {
	command := exec.CommandContext(p.t.Context(), p.path, append([]string{"-c", script}, args...)...)
	// Python would take a Go package's folder, such as onnx, for a module of that name.
	command.Env = append(os.Environ(), "PYTHONSAFEPATH=1")
	return command
}

func (p Python) output(script string, args []string) ([]byte, error) {
	var complaints strings.Builder
	command := p.command(script, args)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", p.path, err, &complaints)
	}
	return output, nil
}
