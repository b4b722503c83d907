package train_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/export"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train"
)

func trainBriefly(t *testing.T, overrides ...string) (train.Summary, error) {
	brief := []string{"budget.games=8", "evaluation.games=1", "network.width=8", "network.depth=1", "search.simulations=2", "optimizer.batch_size=8"}
	return train.Run(t.Context(), must(loadShared("quickstart", append(brief, overrides...)...)), t.TempDir(), train.Options{})
}

func TestRawEncoderTrainsAndExportsEveryGame(t *testing.T) {
	for _, game := range []string{"circlecat:rows=5,cols=5,blocks=4", "dara:rows=4,cols=4", "dots:rows=2,cols=2", "catsmouse:size=4"} {
		for _, algorithm := range []string{"alphazero", "dqn", "ppo"} {
			summary := must(trainBriefly(t, "game="+game, "algorithm="+algorithm, "network.encoder= Raw"))
			agent, raw := must(agents.New(summary.Best, nil)), must(must(env.Make(game)).WithEncoder("raw"))
			if agent.Checkpoint.Encoder != "raw" || agent.Checkpoint.Network.Architecture.Planes != len(raw.Planes) || agent.Game.Encoder() != "standard" {
				t.Errorf("%s on %s: the checkpoint is %+v", algorithm, game, agent.Checkpoint)
			}
			if sample := must(export.Samples(agent, 1))[0]; len(sample.Observation) != raw.ObservationSize() {
				t.Errorf("%s: a sample has %d inputs, want %d", game, len(sample.Observation), raw.ObservationSize())
			}
			if model := string(must(export.ONNX(agent))); !strings.Contains(model, strings.Join(raw.Planes, `","`)) {
				t.Errorf("%s: the ONNX model does not list the raw planes", game)
			}
		}
	}
}

func TestARunStartsFromOneOnAnotherBoard(t *testing.T) {
	small := must(trainBriefly(t, "game=circlecat:rows=7,cols=7", "search.root_moves=3", "search.value_range=0.25", "search.reduced=0"))
	if got := must(models.Load(small.Best)).Search; got != (inference.Search{RootMoves: 3, ValueRange: 0.25, Sensible: true}) {
		t.Errorf("the checkpoint's search is %+v", got)
	}
	// One game is too few for a step of this size, so the weights must stay as they came.
	large := must(trainBriefly(t, "start_from="+small.Dir, "budget.games=1", "optimizer.batch_size=1024"))
	from, to := must(models.Load(small.Best)).Network, must(models.Load(large.Best)).Network
	if to.Architecture.Rows != 11 || !slices.Equal(from.Parameters, to.Parameters) {
		t.Errorf("the run on %d rows has other weights than it started from", to.Architecture.Rows)
	}
	if _, err := trainBriefly(t, "start_from="+small.Dir, "network.encoder=raw"); err == nil || !strings.Contains(err.Error(), "set network.encoder=standard") {
		t.Errorf("with another encoder the error is %v", err)
	}
}
