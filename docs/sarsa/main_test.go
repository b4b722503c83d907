package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pounce/pounce/train"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// buildOutside builds the example as a module of its own, where Go refuses internal names.
func buildOutside(t *testing.T) (dir string) {
	const module = "github.com/pounce/pounce"
	dir = t.TempDir()
	requirements := strings.Replace(string(must(os.ReadFile("../../go.mod"))), module, "example.com/sarsa", 1)
	for name, text := range map[string][]byte{
		"go.mod":     fmt.Appendf(nil, "%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", requirements, module, must(filepath.Abs("../.."))),
		"go.sum":     must(os.ReadFile("../../go.sum")),
		"main.go":    must(os.ReadFile("main.go")),
		"sarsa.yaml": must(os.ReadFile("sarsa.yaml")),
	} {
		must(0, os.WriteFile(filepath.Join(dir, name), text, 0o600))
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", "sarsa.exe")
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return dir
}

func TestTrainsResumesAndIsTuned(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	dir := buildOutside(t)
	try := func(line string) (stdout []byte, stderr string, err error) {
		var messages strings.Builder
		command := exec.CommandContext(t.Context(), filepath.Join(dir, "sarsa.exe"), strings.Fields(line)...)
		command.Dir, command.Stderr = dir, &messages
		stdout, err = command.Output()
		return stdout, messages.String(), err
	}
	run := func(line string) []byte {
		stdout, stderr, err := try(line)
		if err != nil {
			t.Fatalf("%s: %v\n%s", line, err, stderr)
		}
		return stdout
	}
	read := func(name string) []byte { return must(os.ReadFile(filepath.Join(dir, name))) }

	var summary train.Summary
	must(0, json.Unmarshal(run("train sarsa.yaml --out first --json"), &summary))
	for _, result := range summary.Results {
		if result.Opponent == "random" && result.Score < 0.85 {
			t.Errorf("got %+v, want a score of 0.85", result)
		}
	}
	if settings := read("first/config.yaml"); !bytes.Contains(settings, []byte("sarsa:\n  step_size: 0.3\n  anneal: true\n")) {
		t.Errorf("the run's settings lack its own keys:\n%s", settings)
	}

	run("train sarsa.yaml --set sarsa.anneal=no --set budget.games=4000 --out whole")
	run("train sarsa.yaml --set sarsa.anneal=no --set budget.games=2000 --out halves")
	run("train --resume halves --set budget.games=4000")
	if !bytes.Equal(read("whole/latest.safetensors"), read("halves/latest.safetensors")) {
		t.Error("a resumed run differs from an unbroken one")
	}

	const study = "tune sarsa.yaml --set budget.games=3000 --set tune.sampler=grid --set tune.leaders=1 --set tune.repeats=1 --set tune.rungs=0 "
	run(study + "--set tune.space.sarsa.step_size=0.1,0.5 --set tune.space.selfplay.epsilon=0.2 --out study")
	if best := read("study/best.yaml"); !bytes.Contains(best, []byte("step_size: 0.1\n  anneal")) && !bytes.Contains(best, []byte("step_size: 0.5\n  anneal")) {
		t.Errorf("the best config has neither choice:\n%s", best)
	}

	for line, want := range map[string]string{
		"train sarsa.yaml --set sarsa.step_size=2":            `sarsa.step_size is "2": must be a number, above 0, at most 1`,
		"train sarsa.yaml --set sarsa.stepsize=1":             `did you mean "sarsa.step_size"`,
		"train sarsa.yaml --set sarsa.anneal=maybe":           "must be true or false",
		"train --resume halves --set sarsa.step_size=1":       "cannot change sarsa.step_size",
		study + "--set tune.space.network.width=8,16 --out s": "no effect on sarsa",
	} {
		if _, stderr, err := try(line); err == nil || !strings.Contains(stderr, want) {
			t.Errorf("%s: got %q, want %q", line, stderr, want)
		}
	}
}

func TestThePageShowsTheFiles(t *testing.T) {
	page := must(os.ReadFile("../own-learner.md"))
	for _, name := range []string{"main.go", "sarsa.yaml"} {
		if file := must(os.ReadFile(name)); !bytes.Contains(page, file) || bytes.Count(file, []byte("\n")) >= 150 {
			t.Errorf("own-learner.md differs from %s, or that is no longer short", name)
		}
	}
}
