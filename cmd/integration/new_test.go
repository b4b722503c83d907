package integration

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestANewModulePassesItsTestAndTrains(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds programs")
	}
	for name, flags := range map[string][]string{"plain": nil, "roll-4": {"--dice"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "my games", name)
			run := func(in, program string, args ...string) string {
				command := exec.CommandContext(t.Context(), program, args...)
				// The module must be complete as it is written.
				command.Dir, command.Env = in, append(os.Environ(), "GOPROXY=off")
				output, err := command.CombinedOutput()
				if err != nil {
					t.Fatalf("%s: %v\n%s", command, err, output)
				}
				return string(output)
			}
			run(".", "pounce", append([]string{"new", name, "--dir", dir}, flags...)...)
			run(dir, "go", "test", "-vet=off", "-ldflags=-s -w")
			run(dir, "go", "build", "-ldflags=-s -w", "-o", name)
			program := filepath.Join(dir, name)
			run(dir, program, "train", name+".yaml", "--out", "runs/a", "--set", "budget.games=16", "--set", "evaluation.games=2")
			if got := run(dir, program, "eval", "runs/a", "--against", "random", "--games", "4", "--json"); !strings.Contains(got, `"wins"`) {
				t.Errorf("got %s", got)
			}
		})
	}
}
