package neural

import (
	"cmp"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/learner"
)

func init() {
	learner.Register(learner.Definition[struct{}]{Name: "alphazero", Reads: []string{"selfplay", "network", "optimizer", "replay"}})
}

func TestMemoryLimits(t *testing.T) {
	const largest = "game: circlecat:rows=26,cols=26\n"
	for _, test := range []struct {
		settings string
		head     inference.Head
		want     string
	}{
		{largest + "replay.positions: 1e6\nselfplay.generation: 2000\noptimizer.batch_size: 1024", models.PolicyHead, ""},
		{"game: circlecat\nreplay.positions: 5e6\nselfplay.generation: 100000", models.PolicyHead, ""},
		{largest + "replay.positions: 2e7", models.QHead, ""},
		{largest + "replay.positions: 2e7", models.PolicyHead, "lower replay.positions to 2693332 or less"},
		{"game: dots:rows=12,cols=12\nselfplay.generation: 100000", models.PolicyHead, "lower selfplay.generation to 10242 or less"},
		{largest + "optimizer.batch_size: 4096", models.PolicyHead, "a batch would need"},
		{"game: dots\nnetwork.width: 256\noptimizer: {batch_size: 256, shards: 256}", models.PolicyHead, "a batch would need"},
	} {
		config, err := configs.Parse([]byte(test.settings), "algorithm=alphazero")
		if err != nil {
			t.Fatal(err)
		}
		game, _ := env.Make(config.Game)
		network, err := inference.NewNetwork(learned.Architecture(game, inference.Architecture{Kind: inference.ResNet, Head: test.head, Width: config.Network.Width, Depth: 4}), nil)
		if err != nil {
			t.Fatal(err)
		}
		err = cmp.Or(checkBatch(config.Optimizer, network, 1), checkEpisodes(config, game, test.head))
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q", test.settings, err, test.want)
		}
	}
}
