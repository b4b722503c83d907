package train_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/learner"
)

type faults struct {
	Fault string `yaml:"fault"`
}

// careless is a learner that checks nothing.
type careless struct {
	faults
	network *models.Network
}

func init() {
	learner.Register(learner.Definition[faults]{Name: "careless", Reads: []string{"network"}, New: func(setup learner.Setup, own faults) (learner.Learner, error) {
		network, err := setup.NewNetwork(models.PolicyHead)
		return &careless{own, network}, err
	}})
}

func (c *careless) Model() *models.Checkpoint    { return &models.Checkpoint{Network: c.network} }
func (*careless) Adopt(*models.Checkpoint) error { return nil }

func (c *careless) Advance(_ context.Context, generation learner.Generation) (stats learner.Stats, _ error) {
	switch c.Fault {
	case "idle":
		return stats, nil
	case "loss":
		stats.ValueLoss = math.NaN()
	case "weights":
		c.network.Parameters[0] = float32(math.Inf(1))
	}
	for range generation.Games {
		stats.Count(env.Draw, 1)
	}
	return stats, nil
}

func TestTheLoopCatchesALearnersFaults(t *testing.T) {
	base := []string{"game=dots:rows=1,cols=2", "algorithm=careless"}
	for _, fault := range []string{"loss", "weights"} {
		if _, err := trainBriefly(t, append(base, "careless.fault="+fault)...); !errors.Is(err, learner.ErrDiverged) {
			t.Errorf("with bad %s the error is %v", fault, err)
		}
	}
	sound := "start_from=" + must(trainBriefly(t, base...)).Dir
	for want, overrides := range map[string][]string{
		"counted none of its games": {"careless.fault=idle"},
		"has another shape":         {sound, "network.width=4"},
		"trained by alphazero":      {"start_from=pretrained"},
	} {
		if _, err := trainBriefly(t, append(base, overrides...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}
