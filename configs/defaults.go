package configs

import "github.com/pounce/pounce/env"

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
		Search:     Search{Simulations: 12, RootMoves: 8, ValueRange: 0.05, Lambda: 0.8},
		DQN:        DQN{Steps: 3, Temperature: 0.05},
		Table:      Table{StepSize: 1, Megabytes: 256},
		Evaluation: Evaluation{Every: 2000, Games: 100},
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
