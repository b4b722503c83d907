package ppo

import (
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/train/learner"
)

// Settings are the keys of the section ppo.
type Settings struct {
	// Clip is how far the ratio of a move's new probability to its old may stray from 1 and still gain.
	// Paper: PPO 0.2.
	Clip float64 `yaml:"clip" validate:"gt=0,max=10"`
	// Lambda blends an advantage, from the next value's surprise (0) to that of the game's result (1).
	// Paper: PPO 0.95.
	Lambda float64 `yaml:"lambda" validate:"min=0,max=1"`
	// Entropy is the weight of the bonus for a policy that keeps trying other moves.
	// Paper: PPO 0.01.
	Entropy float64 `yaml:"entropy" validate:"min=0,max=1"`
	// Epochs is how many times each move of a generation is learned from.
	// Paper: PPO 3 to 15.
	Epochs int `yaml:"epochs" validate:"min=1,max=100"`
}

func init() {
	learner.Register(learner.Definition[Settings]{
		Name:     string(configs.PPO),
		Settings: Settings{Clip: 0.2, Lambda: 0.95, Entropy: 0.02, Epochs: 2},
		Reads: []string{
			"network", "optimizer", "selfplay.discount", "selfplay.random_openings", "selfplay.opening_moves", "selfplay.one_sided",
			"selfplay.curriculum", "selfplay.max_moves", "selfplay.opponents", "selfplay.seat", "selfplay.boards", "selfplay.symmetries",
		},
		Defaults: func(c *configs.Config) {
			c.Optimizer.LearningRate, c.Optimizer.Average, c.Optimizer.ValueWeight = 0.004, 0, 1
		},
		New: newLearner,
	})
}
