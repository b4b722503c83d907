package agents

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
	"github.com/pounce/pounce/env/spec"
)

func TestDefaultsAreAgents(t *testing.T) {
	game, err := env.Make("circlecat")
	if err != nil {
		t.Fatal(err)
	}
	seats := map[string][]env.Seat{"random": {0, 1}, "circle": {0}, "greedy": {1}}
	for _, name := range baselines.Usual(game) {
		agent, err := New(" "+strings.ToUpper(name), game)
		if err != nil {
			t.Fatal(err)
		}
		if want := seats[name]; agent.Name != name || want != nil && !slices.Equal(agent.Seats(), want) {
			t.Errorf("%s is named %q and plays %v", name, agent.Name, agent.Seats())
		}
		delete(seats, name)
	}
	if len(seats) > 0 {
		t.Errorf("the defaults lack %v", seats)
	}
}

func TestNewRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("empty", 0o777); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"gredy":             `did you mean "greedy"`,
		"greedy":            "needs a game",
		"runs/none":         "runs/none does not exist",
		"runs/none:sims=10": "runs/none does not exist",
		"empty":             "holds no best.safetensors",
		"empty:sim=10":      `did you mean "sims"`,
		"empty:sims=-1":     "from 0 to 100000",
		"":                  "unknown agent",
	} {
		_, err := New(text, nil)
		if _, ok := errors.AsType[spec.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("New(%q): got %v, want a spec.Error with %q", text, err, want)
		}
	}
}

func TestSplitPath(t *testing.T) {
	for text, want := range map[string][2]string{
		"runs/cat":             {"runs/cat", ""},
		"runs/cat:sims=8":      {"runs/cat", "sims=8"},
		`C:\runs\cat`:          {`C:\runs\cat`, ""},
		`C:\runs\lr=1`:         {`C:\runs\lr=1`, ""},
		`C:\runs\cat:sims=8`:   {`C:\runs\cat`, "sims=8"},
		"runs/12:30":           {"runs/12:30", ""},
		"runs/12:30:sims=8":    {"runs/12:30", "sims=8"},
		"runs/a:rows=5/latest": {"runs/a:rows=5/latest", ""},
	} {
		if path, options := splitPath(text); [2]string{path, options} != want {
			t.Errorf("splitPath(%q) = %q, %q; want %q", text, path, options, want)
		}
	}
}

func TestKindOf(t *testing.T) {
	for text, want := range map[string]policy.Kind{
		"greedy": policy.Baseline, " MCTS:sims=5": policy.Baseline, "exec:bot": policy.Exec, " EXEC :bot": policy.Exec,
		"exec": policy.Path, "./exec:bot": policy.Path, "./greedy": policy.Path, "runs/cat:sims=8": policy.Path, "": policy.Path,
	} {
		if got := policy.KindOf(text, nil); got != want {
			t.Errorf("policy.KindOf(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestALabelNamesAnyAgent(t *testing.T) {
	game, gameErr := env.Make("dots:rows=1,cols=2")
	weights, err := os.ReadFile("testdata/dots-1x2.safetensors")
	t.Chdir(t.TempDir())
	if err = errors.Join(gameErr, err, os.Mkdir("lr=0.1", 0o700), os.WriteFile("lr=0.1/best.safetensors", weights, 0o600)); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string][2]string{
		"ada=random": {"ada", "random"}, " Ada L = mcts:sims=5": {"Ada L", "mcts:sims=5"}, "=1+1=random": {"=1+1", "random"},
		"a\x1b[2J\u202e=random": {`a\x1b[2J\u202e`, "random"}, "random=exec:go run a=b": {"random", "exec:go run a=b"},
		"lr=0.1": {"lr=0.1", "lr=0.1"}, "lr=0.1/best.safetensors": {"lr=0.1/best.safetensors", "lr=0.1/best.safetensors"},
		"slow=./lr=0.1": {"slow", "./lr=0.1"}, "slow=lr=0.1": {"slow", "lr=0.1"},
	} {
		if agent, err := New(text, game); err != nil || [2]string{agent.Name, agent.Source} != want {
			t.Errorf("%q: got %+v, %v; want %q", text, agent, err, want)
		}
	}
	// A server that takes only baselines must see through a label.
	if policy.KindOf("random=exec:bot", nil) != policy.Exec || policy.KindOf("random=runs/cat", nil) != policy.Path {
		t.Error("a label hid an agent's kind")
	}
}
