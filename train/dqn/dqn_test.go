package dqn

import (
	"math"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

func TestTargets(t *testing.T) {
	game, err := env.Make("dots:rows=1,cols=2")
	if err != nil {
		t.Fatal(err)
	}
	// The second seat closes the left box with the fourth move and so makes the fifth.
	twice := []uint16{0, 2, 4, 5, 1, 3, 6}
	// Here the first seat takes both boxes with the seventh.
	won := []uint16{0, 2, 4, 1, 3, 6, 5}
	// The online network likes the moves in the order 0, 2, 4, 5, 1, 3, 6, so its favourite is
	// always one that was just played. The target network would choose otherwise.
	online, target := neural.Outputs{Logits: []float32{7, 3, 6, 2, 5, 4, 1}}, neural.Outputs{Logits: []float32{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6}}
	for name, test := range map[string]struct {
		moves                   []uint16
		target, steps, explored int
		want                    float64
	}{
		"only legal moves of the next position": {twice, 0, 1, 0, -0.5 * math.Tanh(0.2)},
		"moving twice keeps the sign":           {twice, 3, 1, 0, 0.5 * math.Tanh(0.1)},
		"two steps":                             {twice, 0, 2, 0, 0.25 * math.Tanh(0.4)},
		"a random move cuts the return":         {twice, 0, 3, 1, -0.5 * math.Tanh(0.2)},
		"a draw":                                {[]uint16{0, 2, 4, 1, 5, 3, 6}, 6, 1, 0, 0},
		"a win":                                 {won, 6, 3, 0, 0.5},
		"a loss two moves on":                   {won, 5, 3, 0, -0.25},
		"truncation is no ending":               {twice[:2], 1, 3, 0, -0.5 * math.Tanh(0.4)},
	} {
		episode := &selfplay.Episode{Moves: test.moves}
		for ply := range test.moves {
			episode.Targets = append(episode.Targets, selfplay.Target{Ply: ply, Explored: ply == test.explored})
		}
		d := dqn{Settings: Settings{Steps: test.steps}}
		d.Config.SelfPlay.Discount = 0.5
		network := must(learner.Setup{Game: game, Config: configs.Config{Network: configs.Network{Kind: "mlp", Width: 4, Depth: 1}}}.NewNetwork(models.QHead))
		shard, sample := neural.NewShard(game, network, network), &neural.Sample{Episode: episode, Start: game.Start(nil), Index: test.target}
		example := models.Example{Observation: make([]float32, game.ObservationSize())}
		d.fillExample(shard, sample, &example)
		shard.Seek(sample)
		got := d.target(shard.State, sample, func() (_, _ neural.Outputs) { return online, target })
		if math.Abs(float64(got)-test.want) > 1e-6 || example.Actions[0] != int(test.moves[test.target]) {
			t.Errorf("%s: action %d with target %v, want %v", name, example.Actions[0], got, test.want)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
