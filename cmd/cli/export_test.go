package cli

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/export"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/dara"
)

const exportedTable = "../../agents/testdata/dots-1x2.safetensors"

// pounceSays runs a command line that has no quoting, and returns its output.
func pounceSays(t *testing.T, input, line string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), "pounce", strings.Fields(line)...)
	command.Stdin, command.Stderr = strings.NewReader(input), &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("pounce %s: %v\n%s", line, err, &complaints)
	}
	return string(output)
}

func readPositions[T export.Entry | export.Sample](t *testing.T, path string) []T {
	t.Helper()
	var file struct{ Positions []T }
	text, err := os.ReadFile(path)
	if err := errors.Join(err, json.Unmarshal(text, &file)); err != nil {
		t.Fatal(err)
	}
	return file.Positions
}

func readEntriesCSV(t *testing.T, path string) (entries []export.Entry) {
	t.Helper()
	text, readErr := os.ReadFile(path)
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err := errors.Join(readErr, err); err != nil {
		t.Fatal(err)
	}
	number := func(text string) float32 {
		value, err := strconv.ParseFloat(text, 32)
		if err != nil || text == "-0" {
			t.Fatalf("%q is not a plain number", text)
		}
		return float32(value)
	}
	for _, row := range rows[1:] {
		entry := export.Entry{Position: row[0], ToMove: row[1], Move: row[2], Value: number(row[4])}
		for pair := range strings.FieldsSeq(row[3]) {
			move, q, _ := strings.Cut(pair, "=")
			entry.Legal, entry.Q = append(entry.Legal, move), append(entry.Q, number(q))
		}
		entries = append(entries, entry)
	}
	return entries
}

// The tables are half trained, so that they hold ties and lack positions.
func TestAnExportedTablePlaysAsItsCheckpoint(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for _, spec := range []string{
		"circlecat:rows=5,cols=5,blocked=a1+c1+e1+a2+e2+a3+e3+a4+e4+a5+c5+e5",
		"dara:rows=3,cols=3,pieces=3,quiet=4", "dots:rows=2,cols=2", "catsmouse:size=6",
	} {
		t.Run(spec, func(t *testing.T) {
			t.Chdir(t.TempDir())
			pounceSays(t, "", "train dots-q --out run --set budget.games=300 --set evaluation.games=2 --set game="+spec)
			pounceSays(t, "", "export run --out table.csv")
			pounceSays(t, "", "export run --out table.json")
			entries := readEntriesCSV(t, "table.csv")
			if !reflect.DeepEqual(entries, readPositions[export.Entry](t, "table.json")) {
				t.Error("the CSV and the JSON differ")
			}
			policy := map[string]string{}
			for _, entry := range entries {
				policy[entry.Position] = entry.Move
			}
			if len(policy) != len(entries) {
				t.Errorf("%d rows hold only %d positions", len(entries), len(policy))
			}
			comparePolicy(t, policy, "run")
		})
	}
}

func comparePolicy(t *testing.T, policy map[string]string, run string) {
	agent, err := agents.New(run, nil)
	if err != nil {
		t.Fatal(err)
	}
	player := agent.NewPlayer()
	game, rng := agent.Game, env.Rand(7)
	var absent, chosen int
	for range 2000 {
		for state := game.Start(rng).(env.Keyed); state.Outcome() == env.Ongoing; {
			legal := state.Legal(nil)
			move, listed := policy[state.Position()]
			if first := game.Moves[legal[0]]; !listed {
				move, absent = first, absent+1
			} else if move != first {
				chosen++
			}
			got, parseErr := game.ParseMove(state, move)
			want, err := player.Move(env.Turn{State: state})
			if err := errors.Join(parseErr, err); err != nil || got != want {
				t.Fatalf("in %s the file plays %s and the checkpoint %s (%v)", state.Position(), move, game.Moves[want], err)
			}
			state.Play(legal[rng.IntN(len(legal))])
		}
	}
	if absent < 100 || chosen < 100 {
		t.Errorf("too easy: %d positions were absent, and %d had a move other than the first", absent, chosen)
	}
}

func TestExportedTextStaysTextAndNumbersNumbers(t *testing.T) {
	var got strings.Builder
	entry := export.Entry{Position: `-x- "a"`, ToMove: "@o", Move: "+1", Value: -0.25, Legal: []string{"+1", "b"}, Q: []float32{-0.25, -1}}
	err := export.WriteEntriesCSV(&got, slices.Values([]export.Entry{entry}))
	if want := "position,to_move,move,q,value\n" + `"'-x- ""a""",'@o,'+1,'+1=-0.25 b=-1,-0.25` + "\n"; err != nil || got.String() != want {
		t.Errorf("got %q, %v; want %q", got.String(), err, want)
	}
}

func TestAnInterruptedExportKeepsTheOldFile(t *testing.T) {
	for _, name := range []string{"table.csv", "table.json"} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		command := rootCommand()
		command.SetArgs([]string{"export", exportedTable, "--out", path})
		command.SetOut(io.Discard)
		err := command.ExecuteContext(ctx)
		text, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(filepath.Dir(path)); !errors.Is(err, context.Canceled) || string(text) != "old" || len(files) != 1 {
			t.Errorf("got %v, with %.20q among %v", err, text, files)
		}
	}
}

const trainTinyCat = "train quickstart --out run --set game=circlecat:rows=5,cols=5,blocks=4 --set budget.games=32" +
	" --set network.width=8 --set network.depth=1 --set search.simulations=4 --set evaluation.games=2"

func TestTestPositionsAreTheEnginesReplies(t *testing.T) {
	t.Chdir(t.TempDir())
	pounceSays(t, "", trainTinyCat)
	pounceSays(t, "", "export run --out cat.onnx")
	samples := readPositions[export.Sample](t, "cat.positions.json")
	var requests strings.Builder
	for _, sample := range samples {
		moves, _ := json.Marshal(sample.Moves)
		requests.WriteString(`{"observe": true, "game": "` + sample.Game + `", "moves": ` + string(moves) + "}\n")
	}
	replies := json.NewDecoder(strings.NewReader(pounceSays(t, requests.String(), "engine run")))
	for _, sample := range samples {
		reply := export.Sample{Game: sample.Game, Moves: sample.Moves}
		if err := replies.Decode(&reply); err != nil || !reflect.DeepEqual(reply, sample) {
			t.Fatalf("%s after %v: the engine says %v (%v), and the file %v", sample.Game, sample.Moves, reply, err, sample)
		}
	}
	if len(samples) < testPositions {
		t.Errorf("got %d positions", len(samples))
	}
}
