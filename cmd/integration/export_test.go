package integration

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/train/internal/pythontest"
)

const exportedTable = "../../agents/testdata/dots-1x2.safetensors"

const trainTinyCat = "train quickstart --out run --set game=circlecat:rows=5,cols=5,blocks=4 --set budget.games=32" +
	" --set network.width=8 --set network.depth=1 --set search.simulations=4 --set evaluation.games=2"

// pounce runs a command line that has no quoting.
func pounce(t *testing.T, line string) {
	t.Helper()
	if said, err := exec.CommandContext(t.Context(), "pounce", strings.Fields(line)...).CombinedOutput(); err != nil {
		t.Fatalf("pounce %s: %v\n%s", line, err, said)
	}
}

func TestTheProgramsInTheExportDocsRun(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts Python")
	}
	python := pythontest.Require(t, "numpy", "onnxruntime")
	page, readErr := os.ReadFile("../../docs/export.md")
	table, err := os.ReadFile(exportedTable)
	t.Chdir(t.TempDir())
	if err := errors.Join(readErr, err, os.WriteFile("table", table, 0o600)); err != nil {
		t.Fatal(err)
	}
	programs := regexp.MustCompile("(?s)```python\r?\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(programs) != 4 {
		t.Fatalf("the page has %d programs", len(programs))
	}

	pounce(t, trainTinyCat)
	pounce(t, "export run --out cat.onnx")
	const start = "circlecat:rows=5,cols=5,blocked=b2+d3+c4"
	wantTheRunsGame(t, python.Run(programs[0][1], "cat.onnx", start), "run", start)

	// In this game a seat may move twice.
	pounce(t, "train dots:rows=2,cols=3 --out td --set algorithm=td --set budget.games=256 --set evaluation.games=2")
	pounce(t, "export td --out td.onnx")
	wantTheRunsGame(t, python.Run(programs[1][1], "td.onnx", "td"), "td", "dots:rows=2,cols=3")

	pounce(t, "export table --out dots.csv")
	if got := strings.TrimSpace(string(python.Run(programs[2][1]))); got != "b1-b2" {
		t.Errorf("the table's first move is %q", got)
	}
}

// wantTheRunsGame holds the lines that a program printed to the game that a run plays against itself.
func wantTheRunsGame(t *testing.T, printed []byte, run, start string) {
	t.Helper()
	played, agent := strings.Split(strings.TrimSpace(string(printed)), "\n"), must(agents.New(run, must(env.Make(start))))
	var moves []string
	for _, line := range played[:len(played)-1] {
		want, err := agent.MoveAfter(moves...)
		if moves = append(moves, strings.Fields(line)[1]); err != nil || moves[len(moves)-1] != want {
			t.Fatalf("the program played %v, and the checkpoint ends that with %s (%v)", moves, want, err)
		}
	}
	if _, err := agent.MoveAfter(moves...); !errors.Is(err, env.ErrGameOver) || !strings.HasPrefix(played[len(played)-1], "winner: ") {
		t.Errorf("the game did not end: %v", played)
	}
}

func TestNumPyReadsADataset(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts Python")
	}
	python := pythontest.Require(t, "numpy", "safetensors")
	page, err := os.ReadFile("../../docs/export.md")
	if err != nil {
		t.Fatal(err)
	}
	program := regexp.MustCompile("(?s)```python\r?\n(from safetensors.*?)```").FindStringSubmatch(string(page))[1]
	t.Chdir(t.TempDir())
	pounce(t, "export random --game dots:rows=1,cols=1 --games 2 --openings 0 --out games.safetensors")
	const more = `print(data["mask"].sum(1), data["seat"], data["result"], (data["policy"].argmax(1) == data["action"]).all())`
	got := string(python.Run(program + more))
	for _, want := range []string{"(8, 4)", "dots:rows=1,cols=1", "[4 3 2 1 4 3 2 1] [0 1 0 1 0 1 0 1] [-1.  1. -1.  1. -1.  1. -1.  1.] True"} {
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
