//go:build unix

package cli

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAKilledTournamentKeepsItsGamesAndLeavesNoProcess(t *testing.T) {
	// The bot and its child hold this pipe open for as long as they live. Neither reads any more input.
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "alive"), 0o600); err != nil {
		t.Fatal(err)
	}
	tournament := func(more ...string) *exec.Cmd {
		args := []string{"tournament", "random", "smartguess", "--game", "dots:rows=1,cols=2", "--games", "5", "--workers", "1", "--out", "league"}
		command := exec.CommandContext(t.Context(), "pounce", append(args, more...)...)
		command.Dir = dir
		return command
	}
	command := tournament(`exec:sh -c 'read line; exec 3>alive; (sleep 60; echo survived >&3) & wait'`, "--move-limit", "1h")
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	alive, err := os.Open(filepath.Join(dir, "alive"))
	if err = errors.Join(err, command.Process.Kill()); err != nil {
		t.Fatal(err)
	}
	_ = command.Wait() // It was killed.
	if said, err := io.ReadAll(alive); errors.Join(err, alive.Close()) != nil || len(said) > 0 {
		t.Errorf("the bot's child said %q, %v", said, err)
	}
	if output, err := tournament().CombinedOutput(); err != nil || !strings.Contains(string(output), "already has 5 of the 10 games") {
		t.Errorf("got %v after:\n%s", err, output)
	}
}
