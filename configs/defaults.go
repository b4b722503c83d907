package configs

import (
	"cmp"
	"maps"

	"github.com/pounce/pounce/env"
)

// defaults are the settings of a file that gives only a game, an algorithm and a kind of network.
func defaults(algorithm Algorithm, game *env.Game, kind string) Config {
	config := Config{
		Game:      game.Spec(),
		Algorithm: algorithm,
		Seed:      1,
		Budget:    Budget{Games: 10_000},
		SelfPlay: SelfPlay{
			Generation: 32, Discount: 0.99, RandomOpenings: 0.5, OpeningMoves: 8, Curriculum: 0.1, MaxMoves: 1000, Symmetries: true,
		},
		Network: Network{Encoder: env.StandardEncoder, Kind: cmp.Or(kind, "auto"), Width: 32, Depth: 2},
		Optimizer: Optimizer{
			LearningRate: 0.005, ValueWeight: 4, FinalRate: 0.05, WeightDecay: 0.01, BatchSize: 64, Shards: 8, Average: 0.99,
		},
		Replay:     Replay{Positions: 30_000, Reuse: 2},
		Evaluation: Evaluation{Every: 2000, Games: 100, Duel: 200, Seed: 1},
	}
	if game.RandomStart {
		config.SelfPlay.RandomOpenings = 0
	}
	if game.HasDice() {
		// A discount would trade the chance of winning for speed, and the dice vary the games.
		config.SelfPlay.Discount = 1
	}
	if game.Grid == nil {
		config.Network.Width = 128
	}
	if adjust := schemaOf(algorithm).Defaults; adjust != nil {
		adjust(&config)
	}
	return config
}

// Defaults returns, as text by key, the settings that no file, variable or override gave.
func (c Config) Defaults() map[string]string {
	texts := c.describe()
	maps.DeleteFunc(texts, func(key, _ string) bool { return c.gives(key) })
	return texts
}

// WithDefaults returns the config with other defaults for some keys, given as text.
func (c Config) WithDefaults(texts map[string]string) (Config, error) {
	settings, err := layerOf(texts)
	if err != nil {
		return c, err
	}
	maps.DeleteFunc(settings, func(key string, _ any) bool { return c.gives(key) })
	err = c.fill(settings)
	return c, err
}
