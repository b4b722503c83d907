package train

import (
	_ "github.com/pounce/pounce/train/alphazero" // algorithm: alphazero
	_ "github.com/pounce/pounce/train/dqn"       // algorithm: dqn
	_ "github.com/pounce/pounce/train/ppo"       // algorithm: ppo
	_ "github.com/pounce/pounce/train/qlearn"    // algorithm: qlearning
	_ "github.com/pounce/pounce/train/td"        // algorithm: td
)

// The built-in learners register themselves.
