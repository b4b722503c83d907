package training

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// process is pounce at work.
type process struct {
	*exec.Cmd
	t     testing.TB
	ended chan struct{}

	lock   sync.Mutex
	output bytes.Buffer
}

func launch(t testing.TB, args ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.CommandContext(t.Context(), "pounce", args...), t: t, ended: make(chan struct{})}
	p.Stdout, p.Stderr = p, p
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.Wait()
		close(p.ended)
	}()
	t.Cleanup(func() { <-p.ended })
	return p
}

func (p *process) Write(data []byte) (int, error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.output.Write(data)
}

func (p *process) said() string {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.output.String()
}

// kill says whether the process was still at work.
func (p *process) kill() bool {
	_ = p.Process.Kill()
	<-p.ended
	return !p.ProcessState.Exited()
}

// patience only keeps a broken test from hanging.
const patience = 2 * time.Minute

func (p *process) wantStatus(status int) {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.kill()
	}
	if p.ProcessState.ExitCode() != status {
		p.t.Fatalf("%v, want status %d, after:\n%s", p.ProcessState, status, p.said())
	}
}

func (p *process) until(what string, holds func() bool) {
	p.t.Helper()
	for start := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		select {
		case <-p.ended:
			start = time.Time{}
		default:
		}
		if time.Since(start) > patience && !holds() {
			p.t.Fatalf("no %s after:\n%s", what, p.said())
		}
	}
}

func (p *process) untilSays(text string) {
	p.t.Helper()
	p.until(text, func() bool { return strings.Contains(p.said(), text) })
}

func fileExists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

func wantSameCheckpoints(t *testing.T, got, want string) {
	t.Helper()
	numbered, _ := filepath.Glob(filepath.Join(want, "checkpoints", "*"))
	if others, _ := filepath.Glob(filepath.Join(got, "checkpoints", "*")); len(others) != len(numbered) {
		t.Errorf("the checkpoints are %v, want %v", others, numbered)
	}
	for _, path := range append(numbered, filepath.Join(want, "best.safetensors"), filepath.Join(want, "latest.safetensors")) {
		wanted, err := os.ReadFile(path)
		if data, _ := os.ReadFile(got + strings.TrimPrefix(path, want)); err != nil || !bytes.Equal(data, wanted) {
			t.Errorf("%s differs (%v)", strings.TrimPrefix(path, want), err)
		}
	}
}

// smallRun is the arguments of a run with a curriculum, a full replay and 20 checkpoints.
func smallRun(algorithm, dir string, more ...string) []string {
	games, every := "1280", "64"
	if algorithm == "qlearning" {
		games, every = "4000", "200"
	}
	if algorithm == "td" || algorithm == "auto" {
		// The preset's keys would settle auto's choice.
		return slices.Concat([]string{
			"train", "circlecat:rows=5,cols=5,blocks=4-8", "--out", dir, "--set", "algorithm=" + algorithm, "--set", "network.width=16",
			"--set", "budget.games=" + games, "--set", "evaluation.every=" + every, "--set", "evaluation.games=10", "--set", "evaluation.duel=10",
			"--set", "selfplay.generation=32", "--set", "replay.positions=1000", "--set", "replay.reuse=0.5",
		}, more)
	}
	own := map[string][]string{
		"alphazero": {"network.depth=1", "replay.positions=1000", "replay.reuse=0.5", "search.simulations=4"},
		"dqn":       {"network.depth=1", "replay.positions=1000", "replay.reuse=0.5"},
		"ppo":       {"network.depth=1"},
	}
	for _, setting := range own[algorithm] {
		more = slices.Concat([]string{"--set", setting}, more)
	}
	return slices.Concat([]string{
		"train", "quickstart", "--out", dir, "--set", "algorithm=" + algorithm, "--set", "game=circlecat:rows=5,cols=5,blocks=4-8",
		"--set", "budget.games=" + games, "--set", "evaluation.every=" + every, "--set", "evaluation.games=10",
		"--set", "selfplay.generation=32",
	}, more)
}

func TestKilledRunsEndWithTheSameBytes(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for _, algorithm := range []string{"alphazero", "dqn", "ppo", "qlearning", "td", "auto"} {
		t.Run(algorithm, func(t *testing.T) {
			unbroken, start := t.TempDir(), time.Now()
			launch(t, smallRun(algorithm, unbroken)...).wantStatus(statusDone)
			span, rng := time.Since(start)/6, rand.New(rand.NewPCG(1, 1))

			// A run that ends before it is killed is followed by another.
			const wanted = 20
			for kills, dir := 0, t.TempDir(); ; {
				args := []string{"train", "--resume", dir}
				if !fileExists(dir, "config.yaml") {
					args = smallRun(algorithm, dir)
				}
				p := launch(t, args...)
				if kills < wanted {
					p.until("run", func() bool { return fileExists(dir, "config.yaml") })
					// A kill loses the whole of auto's contest, so half of them wait until it is over.
					p.until("choice", func() bool {
						config, err := os.ReadFile(filepath.Join(dir, "config.yaml"))
						return kills < wanted/2 || err == nil && !bytes.Contains(config, []byte("algorithm: auto"))
					})
					if time.Sleep(time.Duration(rng.Int64N(int64(span)))); p.kill() {
						kills++
						continue
					}
				}
				p.wantStatus(statusDone)
				if wantSameCheckpoints(t, dir, unbroken); kills == wanted {
					return
				}
				dir = t.TempDir()
			}
		})
	}
}
