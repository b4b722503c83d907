package training

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/train/internal/queue"
	"github.com/pounce/pounce/train/internal/trial"
)

func TestAWorkerAsksTheStudyAtEachRung(t *testing.T) {
	nats := startServer(t, &server.Options{})
	address, ended := queue.Server{URL: nats.ClientURL()}, make(chan struct{})
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		defer close(ended)
		_ = queue.Work(ctx, address, 1, func() map[string]queue.Handler { return map[string]queue.Handler{trial.Kind: trial.Handle} }, nil)
	}()
	defer func() { <-ended }()
	defer stop()
	run := must(queue.Connect(address, nil))
	defer run.Close()
	must(0, run.Open(ctx, t.TempDir()))

	// The cutoffs alone would stop it at the first rung.
	var asked atomic.Int64
	config := must(configs.Load("quickstart", "game=circlecat:rows=5,cols=5,blocks=8", "budget.games=64", "selfplay.generation=8",
		"network.width=8", "network.depth=1", "search.simulations=4", "optimizer.batch_size=16", "evaluation.games=2"))
	job := trial.Job{
		Config: string(must(config.YAML())), Objective: trial.Objective{Against: []string{"random"}, Games: 20, Seed: 1},
		Rungs: []trial.Rung{{Share: 0.25, Cutoff: 1.1}, {Share: 0.5}}, Keep: true,
	}
	job.Judge = func(scores []float64) bool {
		asked.Add(1)
		return len(scores) < 2
	}
	if got := must(trial.Send(ctx, run, job)); got.Status != study.Stopped || len(got.Rungs) != 2 || asked.Load() != 2 {
		t.Errorf("got %+v after %d questions", got.Outcome, asked.Load())
	}
}
