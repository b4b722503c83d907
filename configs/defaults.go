package configs

import (
	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
)

// defaults are the settings of a file that gives only a game and an algorithm.
func defaults(algorithm Algorithm, game *env.Game) Config {
	config := Config{
		Game:      game.Spec(),
		Algorithm: algorithm,
		Seed:      1,
		Budget:    Budget{Games: 10_000},
		SelfPlay: SelfPlay{
			Generation: 32, Discount: 0.99, RandomOpenings: 0.5, OpeningMoves: 8, Curriculum: 0.1, MaxMoves: 1000,
		},
		Network: Network{Encoder: env.StandardEncoder, Kind: "auto", Width: 32, Depth: 2},
		Optimizer: Optimizer{
			LearningRate: 0.005, ValueWeight: 4, FinalRate: 0.05, WeightDecay: 0.01, BatchSize: 64, Shards: 4, Average: 0.99,
		},
		Replay:     Replay{Positions: 30_000, Reuse: 2},
		Search:     Search{Simulations: 12, RootMoves: 8, ValueRange: 0.05, Lambda: 0.8, Sensible: true, Drills: 1, Probes: 2},
		DQN:        DQN{Steps: 3, Temperature: 0.05},
		Table:      Table{StepSize: 1, Megabytes: 256},
		Evaluation: Evaluation{Every: 2000, Games: 100, Duel: 200, Seed: 1},
	}
	if game.RandomStart {
		config.SelfPlay.RandomOpenings = 0
	}
	if game.Grid == nil {
		config.Network.Width = 128
	}
	if adjust := schemas()[algorithm].Defaults; adjust != nil {
		adjust(&config)
	}
	return config
}

// isBare says that a network must work out for itself what lies across a board.
func isBare(game *env.Game) bool {
	const fewPlanes, smallSide = 8, 5
	return game.Grid != nil && len(game.Planes) <= fewPlanes && max(game.Rows, game.Cols) > smallSide
}

// forBareBoard changes the defaults of AlphaZero where a network has much to learn. In equal time a narrow,
// deep one then does better than a wide, shallow one.
func (c *Config) forBareBoard() {
	c.Network.Width, c.Network.Depth, c.Network.Parity = 16, 5, true
	c.Optimizer.LearningRate, c.Optimizer.WeightDecay, c.Optimizer.ValueWeight, c.Optimizer.BatchSize = 0.008, 0.1, 2, 128
	c.Replay = Replay{Positions: 100_000, Reuse: 3, Share: 0.25}
	c.Search.Simulations, c.Search.ValueRange, c.Search.Lambda = 16, 0.1, 0.9
	c.Search.Drills = 0.3
	if c.SelfPlay.RandomOpenings > 0 {
		c.SelfPlay.RandomOpenings = 0.9
	}
}

// bareKeys are those that forBareBoard sets, besides shapeKeys. A stored study keeps the values that it had.
var bareKeys = []string{
	"optimizer.learning_rate", "optimizer.weight_decay", "optimizer.value_weight", "optimizer.batch_size", "replay.positions", "replay.reuse", "replay.share",
	"search.simulations", "search.value_range", "search.lambda", "search.drills", "selfplay.random_openings",
}

// shapeKeys default to the shape of the network that a run starts from.
var shapeKeys = []string{"network.width", "network.depth", "network.pooling", "network.parity"}

// takeShape leaves it to the run to report an agent that it cannot start from.
func (n *Network) takeShape(name string, game *env.Game) {
	if agent, err := agents.NewTrained(name, game); err == nil && agent.Checkpoint.Network != nil {
		a := agent.Checkpoint.Network.Architecture
		n.Width, n.Depth, n.Pooling, n.Parity = a.Width, a.Depth, a.Pooling(), a.Parity()
	}
}
