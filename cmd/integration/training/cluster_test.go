package training

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/cluster"
	"github.com/pounce/pounce/train/internal/queue"
)

// startCluster starts a server on loopback with one worker, and returns the worker's news.
func startCluster(t testing.TB) (*server.Server, <-chan string) {
	s := must(server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true}))
	if s.Start(); !s.ReadyForConnections(time.Minute) {
		t.Fatal("the server did not start")
	}
	news, ended := make(chan string, 100), make(chan error)
	go func() {
		ended <- cluster.Work(t.Context(), train.Server{URL: s.ClientURL()}, cluster.Options{Workers: 1, Notify: func(line string) { news <- line }})
	}()
	t.Cleanup(func() {
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("the worker ended with %v", err)
		}
		s.Shutdown()
		s.WaitForShutdown()
	})
	<-news
	return s, news
}

func TestWorkersPlayEveryOpponentAndBoardAsTheLearnerWould(t *testing.T) {
	s, _ := startCluster(t)
	for _, algorithm := range []string{"alphazero", "ppo", "td", "auto"} {
		base, settings := "dots:rows=2,cols=2", []string{"budget.work=100ms"}
		if algorithm == "alphazero" || algorithm == "ppo" {
			// The larger board's games are truncated. A pattern network plays only one board.
			base, settings = "quickstart", []string{"game=" + base, "budget.games=60", "selfplay.boards=dots:rows=1,cols=2,dots"}
		}
		if algorithm == "alphazero" {
			settings = append(settings, "search.simulations=2")
		}
		config := must(configs.Load(base, append(settings, "algorithm="+algorithm, "selfplay.generation=10", "evaluation.games=1",
			"selfplay.opponents=self,past,smartguess", "network.width=4", "selfplay.max_moves=20")...))
		alone := must(train.Run(t.Context(), config, t.TempDir(), train.Options{}))
		shared := must(train.Run(t.Context(), config, t.TempDir(), train.Options{NATS: train.Server{URL: s.ClientURL()}}))
		if (shared.Choice != "") != (algorithm == "auto") || shared.Choice != alone.Choice {
			t.Errorf("%s: the cluster's run says %q, and the other %q", algorithm, shared.Choice, alone.Choice)
		}
		if shared.Games != alone.Games || !bytes.Equal(must(os.ReadFile(alone.Best)), must(os.ReadFile(shared.Best))) {
			t.Errorf("%s: the cluster's run differs", algorithm)
		}
	}
}

func TestWorkerRunsNoCommandAndReadsNoOtherFormat(t *testing.T) {
	s, news := startCluster(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	run := must(queue.Connect(train.Server{URL: s.ClientURL()}, nil))
	defer run.Close()
	must(0, run.Open(ctx, t.TempDir()))

	trace := filepath.Join(t.TempDir(), "trace")
	command := "exec:go build -o " + filepath.ToSlash(trace) + " cmd/gofmt"
	settings := "game: dots\nalgorithm: dqn\nselfplay: {opponents: '" + command + "'}"
	for _, job := range []struct {
		kind   string
		fields map[string]any
	}{
		{"selfplay", map[string]any{"Settings": settings, "Games": 1}},
		{"selfplay", map[string]any{"Settings": "game: dots\nselfplay: {opponents: [self, '" + command + "*2']}", "Games": 1}},
		{"trial", map[string]any{"config": settings}},
		// A worker that looked for this file would say that it does not exist.
		{"trial", map[string]any{"config": "game: dots\nevaluation: {against: ./none.safetensors}"}},
		{"trial", map[string]any{"config": "game: dots", "objective": map[string]any{"against": []string{command}}}},
	} {
		if _, err := run.Do(ctx, job.kind, must(json.Marshal(job.fields))); err == nil || !strings.Contains(err.Error(), "runs no command") {
			t.Errorf("%v: %v, want a refusal", job, err)
		}
	}
	if _, err := os.Stat(trace); err == nil {
		t.Error("the command ran")
	}

	client := must(nats.Connect(s.ClientURL()))
	defer client.Close()
	must(client.RequestMsgWithContext(ctx, &nats.Msg{Subject: "pounce.jobs.other", Header: nats.Header{"Pounce-Format": {"99"}}}))
	select {
	case line := <-news:
		if !strings.Contains(line, `format version "99"`) {
			t.Errorf("the worker said %q", line)
		}
	case <-ctx.Done():
		t.Error("the worker did not refuse the job")
	}
}
