//go:build unix

package cli

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pounce/pounce/models/store"
)

func TestPrintedCommandsWorkAndNoNameReachesTheTerminalRaw(t *testing.T) {
	const name = "my 'run\x1b[2J\x7f\u009b"
	dir := t.TempDir()
	config := "game: dots:rows=1,cols=2\nalgorithm: qlearning\nbudget: {games: 5}\nevaluation: {games: 1, against: ['exec:pounce engine random']}"
	if err := os.WriteFile(filepath.Join(dir, "q.yaml"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	shell := func(line string, works bool) string {
		command := exec.CommandContext(t.Context(), "bash", "-c", line, "bash", name)
		command.Dir = dir
		said, err := command.CombinedOutput()
		if (err == nil) != works || strings.ContainsAny(string(said), "\x1b\x7f\u009b") {
			t.Fatalf("%s: got %v and %q", line, err, said)
		}
		return string(said)
	}
	const begin = `pounce train q.yaml --allow-exec --out "$1"`
	advised := regexp.MustCompile(`(?m)^  (pounce train .*)$`).FindStringSubmatch(shell(begin, true))
	if advised == nil {
		t.Fatal("five games got no advice to train")
	}
	_, hint, _ := strings.Cut(shell(begin, false), "names: ")
	if said := shell(hint, true); !strings.HasPrefix(hint, "pounce train") || !strings.Contains(said, "The budget is spent") {
		t.Errorf("%s said %s", hint, said)
	}
	var summary struct{ Dir string }
	said := shell(strings.Replace(advised[1], "--time 1m", "--set budget.games=10", 1)+" --json 2>/dev/null", true)
	if err := json.Unmarshal([]byte(said), &summary); err != nil || filepath.Base(summary.Dir) != name {
		t.Errorf("got %v and %s", err, said)
	}
}

func TestHintsNameAUsersOwnProgram(t *testing.T) {
	defer func(name string) { os.Args[0] = name }(os.Args[0])
	os.Args[0] = "./my race"
	if got := withFlags(store.Dir("-a/b c").Resumable(errors.New("stopped"))); got != "stopped\nTo go on: './my race' train --resume './-a/b c'" {
		t.Errorf("got %s", got)
	}
}
