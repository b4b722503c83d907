//go:build unix

package cli

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestInterruptEndsABotAndItsChild(t *testing.T) {
	cases := map[os.Signal][]string{
		os.Interrupt:    {"engine"},
		syscall.SIGTERM: {"play", "dots", "--seat", "second", "--against"},
		syscall.SIGHUP:  {"eval", "--game", "dots", "--workers", "1", "--record", "games.csv"},
	}
	if signal.Ignored(syscall.SIGHUP) {
		delete(cases, syscall.SIGHUP)
	}
	for sent, args := range cases {
		// The bot and its child hold this pipe open for as long as they live.
		pipe := filepath.Join(t.TempDir(), "alive")
		if err := syscall.Mkfifo(pipe, 0o600); err != nil {
			t.Fatal(err)
		}
		bot := `exec:sh -c 'read line; exec 3>alive; (sleep 60; echo survived >&3) & wait'`
		command := exec.CommandContext(t.Context(), "pounce", append(args, bot, "--move-limit", "1h")...)
		command.Dir, command.Stdin = filepath.Dir(pipe), strings.NewReader(`{"game": "dots"}`+"\n")
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		alive, err := os.Open(pipe)
		if err = errors.Join(err, command.Process.Signal(sent)); err != nil {
			t.Fatal(err)
		}
		if err := command.Wait(); command.ProcessState.ExitCode() != statusInterrupted {
			t.Errorf("%s: got %v", args[0], err)
		}
		if said, err := io.ReadAll(alive); errors.Join(err, alive.Close()) != nil || len(said) > 0 {
			t.Errorf("%s: the bot's child said %q, %v", args[0], said, err)
		}
		if files, err := os.ReadDir(command.Dir); len(files) != 1 {
			t.Errorf("%s left %v, %v", args[0], files, err)
		}
	}
}

func TestAnIgnoredHangupStaysIgnored(t *testing.T) {
	// The bot hangs up on pounce before each of its replies.
	bot := `exec:sh -c 'while read line; do kill -HUP $PPID; echo "$line" | pounce engine random; done'`
	output, err := exec.CommandContext(t.Context(), "sh", "-c", `trap '' HUP; exec pounce "$@"`, "sh",
		"eval", bot, "--game", "dots:rows=1,cols=1", "--against", "random", "--games", "1", "--openings", "0").CombinedOutput()
	if err != nil {
		t.Errorf("got %v after:\n%s", err, output)
	}
}
