package td

import (
	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// Settings are the keys of the section td.
type Settings struct {
	// Lambda blends a position's target, from its best move's rating (0) to the game's result (1).
	// Paper: TD-Gammon 0.7.
	Lambda float64 `yaml:"lambda" validate:"min=0,max=1"`
	// Noise is the deviation of what is added to each move's rating in a training game, so that moves
	// which are nearly as good get tried.
	Noise float64 `yaml:"noise" validate:"min=0,max=1"`
	// Windows lists the shapes that the network reads: rows by columns, as in 1x4 or 2x2, and d4 for
	// diagonals; or just none. By default they are the game's own, or else found from its board.
	Windows []string `yaml:"windows" validate:"max=16"`
}

func init() {
	learner.Register(learner.Definition[Settings]{
		Name:     string(configs.TD),
		Settings: Settings{Lambda: 0.8, Noise: 0.06},
		Reads: []string{
			"selfplay", "replay", "network.kind", "network.width", "network.encoder", "optimizer.learning_rate", "optimizer.final_rate",
			"optimizer.batch_size", "optimizer.shards", "optimizer.average",
		},
		Defaults: func(c *configs.Config) {
			c.Budget.Work, c.Budget.Games, c.Evaluation.Every = selfplay.UsualWork, 500_000, 100_000
			c.SelfPlay.Generation, c.SelfPlay.Discount, c.SelfPlay.Epsilon, c.SelfPlay.OpeningMoves = generation(c), 1, 0.02, 12
			c.Network.Width, c.Network.Encoder = 64, env.RawEncoder
			c.Optimizer.BatchSize, c.Optimizer.Shards, c.Optimizer.Average, c.Optimizer.WeightDecay = 1024, 16, 0.995, 0
			c.Replay.Reuse = 1.5
			if c.SelfPlay.RandomOpenings > 0 {
				// With no search, it learns only the positions that it is led to.
				c.SelfPlay.RandomOpenings = 0.9
			}
		},
		New: newTD,
	})
}

// generation is a number of games that makes a few batches. With more, the targets go stale.
func generation(c *configs.Config) int {
	const positions, fewest, most = 3000, 16, 256
	game, err := env.Make(c.Game)
	if err != nil || game.Verify() != nil {
		return fewest
	}
	length, _ := game.Gauge(c.SelfPlay.MaxMoves)
	return min(max(positions/max(1, length)/fewest*fewest, 2*fewest), most)
}

func newNetwork(setup learner.Setup, settings Settings) (*models.Network, error) {
	shape := setup.Config.Network
	if shape.Kind != "auto" && shape.Kind != string(inference.Pattern) {
		return nil, spec.Errorf("network.kind is %s, and td trains only a pattern network: remove the key, or use algorithm alphazero", shape.Kind)
	}
	windows, err := learned.FindWindows(setup.Game, settings.Windows, shape.Width)
	if err != nil {
		return nil, spec.Errorf("td.windows: %w", err)
	}
	network, err := inference.NewNetwork(learned.Architecture(setup.Game, inference.Architecture{
		Kind: inference.Pattern, Head: models.ValueHead, Width: shape.Width, Depth: 1, Windows: windows,
	}), learner.Weights.Rand(setup.Config.Seed, 0))
	if err != nil {
		return nil, spec.Errorf("network: %w", err)
	}
	return network, nil
}
