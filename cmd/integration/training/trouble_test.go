package training

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/pounce/pounce/train/internal/queue"
)

// These tests spend their time waiting, so they all run at once.
func waits(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
}

func startServer(t *testing.T, options *server.Options) *server.Server {
	options.Host, options.NoSigs, options.JetStream = "127.0.0.1", true, true
	if options.StoreDir == "" {
		options.Port, options.StoreDir = server.RANDOM_PORT, t.TempDir()
	}
	s := must(server.NewServer(options.Clone()))
	s.Start()
	t.Cleanup(func() {
		s.Shutdown()
		s.WaitForShutdown()
	})
	if !s.ReadyForConnections(time.Minute) {
		t.Fatal("the server did not start")
	}
	return s
}

func echo(_ context.Context, job []byte, _ func(string) ([]byte, error)) ([]byte, error) {
	return job, nil
}

func work(t *testing.T, address string, cores int, handler queue.Handler) {
	ended := make(chan error)
	go func() {
		ended <- queue.Work(t.Context(), queue.Server{URL: address}, cores, func() map[string]queue.Handler {
			return map[string]queue.Handler{"test": handler}
		}, nil)
	}()
	t.Cleanup(func() {
		if err := <-ended; !strings.Contains(err.Error(), context.Canceled.Error()) {
			t.Errorf("the worker ended with %v", err)
		}
	})
}

func open(t *testing.T, address string) (*queue.Run, error) {
	run := must(queue.Connect(queue.Server{URL: address}, nil))
	t.Cleanup(run.Close)
	return run, run.Open(t.Context(), t.TempDir())
}

// send returns what comes of a job: its result, or the error.
func send(t *testing.T, run *queue.Run, job string) <-chan string {
	reply := make(chan string, 1)
	go func() {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		defer cancel()
		result, err := run.Do(ctx, "test", []byte(job))
		if err != nil {
			result = []byte(err.Error())
		}
		reply <- string(result)
	}()
	return reply
}

func wantEcho(t *testing.T, run *queue.Run, job string) {
	t.Helper()
	if got := <-send(t, run, job); got != job {
		t.Fatalf("%s: got %q", job, got)
	}
}

func connected(t *testing.T, s *server.Server) *nats.Conn {
	client := must(nats.Connect(s.ClientURL()))
	t.Cleanup(client.Close)
	return client
}

// queued returns the stream of jobs, once it holds one.
func queued(t *testing.T, s *server.Server) jetstream.Stream {
	jobs := must(must(jetstream.New(connected(t, s))).Stream(t.Context(), "POUNCE_JOBS"))
	for must(jobs.Info(t.Context())).State.Msgs == 0 {
		time.Sleep(10 * time.Millisecond)
	}
	return jobs
}

func TestLostJobsAreSentAgain(t *testing.T) {
	waits(t)
	s := startServer(t, &server.Options{})
	reply := send(t, must(open(t, s.ClientURL())), "lost")
	must(0, queued(t, s).Purge(t.Context()))
	work(t, s.ClientURL(), 1, echo)
	if got := <-reply; got != "lost" {
		t.Errorf("got %q", got)
	}
}

func TestAJobThatKillsItsWorkersIsGivenUp(t *testing.T) {
	waits(t)
	s := startServer(t, &server.Options{})
	reply := send(t, must(open(t, s.ClientURL())), "deadly")
	pool := must(queued(t, s).Consumer(t.Context(), "workers"))
	for range 4 {
		must(0, must(pool.Next()).Nak())
	}
	work(t, s.ClientURL(), 1, echo)
	if got := <-reply; !strings.Contains(got, "4 workers took it and never answered") {
		t.Errorf("got %q", got)
	}
}

func TestWorkersThatAreStoppedDoNotCountAsDead(t *testing.T) {
	waits(t)
	s := startServer(t, &server.Options{})
	reply := send(t, must(open(t, s.ClientURL())), "long")
	for range 6 {
		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		err := queue.Work(ctx, queue.Server{URL: s.ClientURL()}, 1, func() map[string]queue.Handler {
			return map[string]queue.Handler{"test": func(context.Context, []byte, func(string) ([]byte, error)) ([]byte, error) {
				stop()
				return nil, context.Canceled
			}}
		}, nil)
		if stop(); !errors.Is(err, context.Canceled) {
			t.Fatalf("a worker got no job: %v", err)
		}
	}
	work(t, s.ClientURL(), 1, echo)
	if got := <-reply; got != "long" {
		t.Errorf("got %q", got)
	}
}

func TestAnAccountOfOneReplicaIsEnough(t *testing.T) {
	waits(t)
	s := startServer(t, &server.Options{})
	must(0, s.GlobalAccount().UpdateJetStreamLimits(map[string]server.JetStreamAccountLimits{"R1": {
		MaxMemory: -1, MaxStore: -1, MaxStreams: -1, MaxConsumers: -1, MaxAckPending: -1, MemoryMaxStreamBytes: -1, StoreMaxStreamBytes: -1,
	}}))
	_, err := must(jetstream.New(connected(t, s))).CreateStream(t.Context(), jetstream.StreamConfig{Name: "three", Replicas: 3})
	if err == nil || !strings.Contains(err.Error(), "tiered limit") {
		t.Fatalf("three replicas got %v, want the account's refusal", err)
	}
	run := must(open(t, s.ClientURL()))
	work(t, s.ClientURL(), 1, echo)
	wantEcho(t, run, "played")
}

func TestAWorkerDropsTheJobOfAStoppedRun(t *testing.T) {
	waits(t)
	s, begun := startServer(t, &server.Options{}), make(chan struct{})
	work(t, s.ClientURL(), 1, func(ctx context.Context, job []byte, _ func(string) ([]byte, error)) ([]byte, error) {
		if string(job) == "endless" {
			close(begun)
			<-ctx.Done()
		}
		return job, nil
	})
	stopped := must(queue.Connect(queue.Server{URL: s.ClientURL()}, nil))
	must(0, stopped.Open(t.Context(), t.TempDir()))
	send(t, stopped, "endless")
	<-begun
	stopped.Close()
	wantEcho(t, must(open(t, s.ClientURL())), "next")
}

func TestAnAccountsLimitIsKeptOrNamed(t *testing.T) {
	for want, limits := range map[string]string{
		"max_bytes_required": "accounts: {A: {jetstream: {max_bytes_required: true}, users: [{user: a}]}}, no_auth_user: a",
		"max_streams":        "accounts: {A: {jetstream: {max_streams: 1}, users: [{user: a}]}}, no_auth_user: a",
		"":                   "jetstream: {limits: {max_request_batch: 100}}, accounts: {A: {jetstream: {max_consumers: 3}, users: [{user: a}]}}, no_auth_user: a",
	} {
		t.Run(want, func(t *testing.T) {
			waits(t)
			file := filepath.Join(t.TempDir(), "nats.conf")
			must(0, os.WriteFile(file, []byte(limits), 0o600))
			address := startServer(t, must(server.ProcessConfigFile(file))).ClientURL()
			run, err := open(t, address)
			if want != "" {
				if err == nil || !strings.Contains(err.Error(), "the limit "+want) {
					t.Errorf("error %v, want the limit", err)
				}
				return
			}
			must(0, err)
			must(0, run.Store(t.Context(), "weights", []byte("fetched")))
			work(t, address, 600, func(_ context.Context, _ []byte, fetch func(string) ([]byte, error)) ([]byte, error) {
				return fetch("weights")
			})
			for range 5 {
				wantEcho(t, run, "fetched")
			}
		})
	}
}

func freePort() int {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	return listener.Addr().(*net.TCPAddr).Port
}

func TestEachNodeOfThreeMayRestart(t *testing.T) {
	waits(t)
	var options []*server.Options
	var routes []*url.URL
	for i := range 3 {
		options = append(options, &server.Options{
			ServerName: fmt.Sprint("node", i), Port: freePort(), StoreDir: t.TempDir(),
			Cluster: server.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: freePort()},
		})
		routes = append(routes, server.RoutesFromStr(fmt.Sprint("nats://127.0.0.1:", options[i].Cluster.Port))...)
	}
	var nodes []*server.Server
	for _, own := range options {
		own.Routes = routes
		nodes = append(nodes, startServer(t, own))
	}
	whole := func() {
		for peers := 0; peers < len(nodes); time.Sleep(50 * time.Millisecond) {
			peers = 0
			for _, node := range nodes {
				if !node.JetStreamIsCurrent() {
					peers = -len(nodes)
				}
				peers += len(node.JetStreamClusterPeers())
			}
		}
	}
	whole()
	run := must(open(t, nodes[0].ClientURL()))
	work(t, nodes[1].ClientURL(), 1, func(_ context.Context, _ []byte, fetch func(string) ([]byte, error)) ([]byte, error) {
		return fetch("weights")
	})
	// A worker that starts while the nodes elect a leader is refused, so it must be at work first.
	must(0, run.Store(t.Context(), "weights", []byte("whole")))
	wantEcho(t, run, "whole")
	for i := range nodes {
		nodes[i].Shutdown()
		nodes[i].WaitForShutdown()
		job := fmt.Sprint("without node ", i)
		must(0, run.Store(t.Context(), "weights", []byte(job)))
		wantEcho(t, run, job)
		nodes[i] = startServer(t, options[i])
		whole()
	}
}
