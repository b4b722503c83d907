//go:build unix

package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// interrupt presses Ctrl-C once the program has written a line, while its input stays open.
func interrupt(t *testing.T, input string, args ...string) (said string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "pounce", args...)
	stdin, err := command.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	output, err := command.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(stdin, input)
	lines := bufio.NewReader(output)
	first, _ := lines.ReadString('\n')
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(lines)
	if err := command.Wait(); command.ProcessState.ExitCode() != statusInterrupted {
		t.Errorf("got %v after:\n%s%s", err, first, rest)
	}
	return first + string(rest)
}

func TestInterruptedEngine(t *testing.T) { interrupt(t, "{}", "engine", "random") }

func TestInterruptedPlay(t *testing.T) { interrupt(t, "", "play", "dots") }

func TestAnExperimentThatHasNotChosenClaimsNoSavedRun(t *testing.T) {
	said := interrupt(t, "", "train", "dots:rows=2,cols=2", "--seeds", "1-2", "--out", t.TempDir())
	if !strings.Contains(said, "nothing to resume") {
		t.Errorf("got %s", said)
	}
}
