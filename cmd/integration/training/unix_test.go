//go:build unix

package training

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// A laptop's sleep is longer than any heartbeat or request.
func TestAClusterOutlivesAPause(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	nats, dir := startNATS(t, &server.Options{JetStream: true}), t.TempDir()
	learner := launch(t, smallRun("dqn", dir, "--nats", nats.ClientURL(), "--set", "budget.games=256")...)
	learner.untilSays("Waiting for workers")
	_ = learner.Process.Signal(syscall.SIGSTOP)
	launch(t, "worker", "--nats", nats.ClientURL())
	time.Sleep(13 * time.Second)
	_ = learner.Process.Signal(syscall.SIGCONT)
	learner.wantStatus(statusDone)
}

func TestInterruptedTrainingSaves(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "run")
	p := launch(t, "train", "quickstart", "--out", dir, "--time", "1h", "--set", "game=circlecat:rows=5,cols=5")
	p.untilSays("Training")
	if err := p.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	p.wantStatus(statusInterrupted)
	if !fileExists(dir, "latest.safetensors") || !strings.Contains(p.said(), "train --resume "+dir) {
		t.Errorf("no checkpoint, or no way to go on:\n%s", p.said())
	}
	launch(t, "train", "--resume", dir, "--time", "100ms").wantStatus(statusDone)
}
