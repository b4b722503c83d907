package trial

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/train"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tinyJob(settings ...string) Job {
	config := must(configs.Load("quickstart",
		"game=circlecat:rows=5,cols=5,blocks=8", "budget.games=64", "selfplay.generation=8",
		"network.width=8", "network.depth=1", "search.simulations=4", "optimizer.batch_size=16", "evaluation.games=2",
	))
	config = must(configs.Parse(must(config.YAML()), settings...))
	return Job{
		Config: string(must(config.YAML())), Objective: Objective{Against: []string{"random"}, Games: 20, Seed: 1},
		Rungs: []Rung{{Share: 0.25}, {Share: 0.5}}, Keep: true,
	}
}

func throughJSON[T any](t *testing.T, value T) (copied T) {
	if err := json.Unmarshal(must(json.Marshal(value)), &copied); err != nil {
		t.Fatal(err)
	}
	return copied
}

func TestResultIsAFunctionOfTheJob(t *testing.T) {
	job, scratch := tinyJob(), t.TempDir()
	want := must(Run(t.Context(), job, scratch))
	if want.Status != study.Finished || want.Games != 64 || len(want.Rungs) != 2 || want.Low >= want.High {
		t.Fatalf("got %+v", want.Outcome)
	}
	t.Setenv("POUNCE_SEED", "99")
	if got := throughJSON(t, must(Run(t.Context(), throughJSON(t, job), scratch))); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got.Outcome, want.Outcome)
	}
	if left := must(os.ReadDir(scratch)); len(left) > 0 {
		t.Errorf("left %v", left)
	}
	summary := must(train.Run(t.Context(), must(configs.Parse([]byte(job.Config))), t.TempDir(), train.Options{}))
	if !bytes.Equal(must(os.ReadFile(summary.Best)), want.Checkpoint) {
		t.Error("a plain run of the config gives another checkpoint")
	}
}

func TestRungStopsATrial(t *testing.T) {
	job := tinyJob()
	job.Rungs[1].Cutoff = 1.1
	got := must(Run(t.Context(), job, t.TempDir()))
	if got.Status != study.Stopped || got.Games != 32 || len(got.Rungs) != 2 || got.Score.Score != got.Rungs[1] || got.Checkpoint != nil {
		t.Errorf("got %+v", got.Outcome)
	}
}

// panicking stands in for a fault in the code that a trial calls.
type panicking struct {
	context.Context
	done *bool
}

func (p panicking) Err() error {
	if !*p.done {
		*p.done = true
		panic("a bug")
	}
	return nil
}

func TestFaultsOfAJobAreResults(t *testing.T) {
	for want, got := range map[string]Result{
		"diverged":     must(Run(t.Context(), tinyJob("optimizer.learning_rate=10", "replay.reuse=100"), t.TempDir())),
		"unknown key":  must(Run(t.Context(), Job{Config: "gaem: dots"}, t.TempDir())),
		"panic: a bug": must(Run(panicking{t.Context(), new(bool)}, tinyJob("algorithm=qlearning"), t.TempDir())),
	} {
		if got.Status != study.Failed || !strings.Contains(got.Error, want) || got.Score != (study.Score{}) {
			t.Errorf("got %+v, want a failure with %q", got.Outcome, want)
		}
	}
}

func TestOtherFaultsAreErrors(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Run(ctx, tinyJob(), t.TempDir()); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
	if _, err := Run(t.Context(), tinyJob(), filepath.Join(t.TempDir(), "missing")); err == nil {
		t.Error("no error without a scratch directory")
	}
}

func TestOpeningsDecideNoGameOfAnObjective(t *testing.T) {
	// The first seat wins this board by force.
	perfect := must(agents.New("perfect", must(env.Make("dots:rows=2,cols=2"))))
	for seat, want := range map[string]float64{"first": 1, "": 0.5} {
		if got := must(Objective{Against: []string{"perfect"}, Games: 40, Seed: 1, Seat: seat, Fair: true}.Score(t.Context(), perfect)); got.Score != want {
			t.Errorf("in seat %q: %+v, want %v", seat, got, want)
		}
	}
}
