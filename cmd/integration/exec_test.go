//go:build unix

package integration

import (
	"cmp"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/pounce/pounce/train/internal/pythontest"
)

func TestTheBotInTheDocsPlays(t *testing.T) {
	pythontest.Require(t)
	name := "exec:'" + cmp.Or(os.Getenv("PYTHON"), "python3") + "' bot.py"
	page, err := os.ReadFile("../../docs/agents.md")
	if err != nil {
		t.Fatal(err)
	}
	_, bot, _ := strings.Cut(string(page), "```python\n")
	bot, _, _ = strings.Cut(bot, "```")
	t.Chdir(t.TempDir())
	if err := os.WriteFile("bot.py", []byte(bot), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), "pounce", "eval", name,
		"--game", "dots", "--against", "random", "--seat", "first", "--games", "10", "--workers", "1", "--json").CombinedOutput()
	if err != nil || !strings.Contains(string(output), `"distinct_games": 10`) {
		t.Errorf("got %v after:\n%s", err, output)
	}
}
