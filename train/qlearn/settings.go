package qlearn

import (
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/train/learner"
)

// Settings are the keys of the section table.
type Settings struct {
	// StepSize is the share of the way to its target that a value moves in one update.
	StepSize float64 `yaml:"step_size" validate:"gt=0,max=1"`
	// Megabytes limits the table. A full table learns on, but takes no new position.
	Megabytes int `yaml:"megabytes" validate:"min=1,max=2048"`
}

func init() {
	learner.Register(learner.Definition[Settings]{
		Name: string(configs.QLearning), Section: "table",
		Settings: Settings{StepSize: 1, Megabytes: 256},
		Reads: []string{
			"selfplay.discount", "selfplay.epsilon", "selfplay.random_openings", "selfplay.opening_moves",
			"selfplay.one_sided", "selfplay.max_moves", "selfplay.opponents", "selfplay.seat", "selfplay.symmetries",
		},
		Defaults: func(c *configs.Config) {
			c.Budget.Games, c.Evaluation.Every = 1_000_000, 250_000
			// A duel would hold a second table in memory.
			c.Evaluation.Duel = 0
			c.SelfPlay.Generation, c.SelfPlay.Epsilon, c.SelfPlay.Curriculum = 1000, 0.1, 0
		},
		New: newQLearner,
	})
}
