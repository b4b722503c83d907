package selfplay

import (
	"cmp"
	"slices"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/train/learner"
)

// CheckPortable refuses a config, or further agents of its game, that a worker could serve only by
// running a command or reading a file.
func CheckPortable(config configs.Config, more ...string) error {
	game, err := env.Make(config.Game)
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(config.Evaluation.Against, config.TrainedAgainst(), []string{cmp.Or(config.StartFrom, policy.PretrainedName)}, more) {
		if kind := policy.KindOf(name, game); kind == policy.Exec || kind == policy.Path {
			return spec.Errorf("a worker runs no command and reads no file, so it cannot play %.80q: name a built-in agent, or train on this machine alone", name)
		}
	}
	return nil
}

// Pooled is a learner whose games are played by a pool.
type Pooled interface{ SharedPool() *Pool }

// PoolOf returns the pool of a learner whose games a cluster can play.
func PoolOf(l learner.Learner, algorithm configs.Algorithm) (*Pool, error) {
	if shared, ok := l.(Pooled); ok {
		return shared.SharedPool(), nil
	}
	return nil, spec.Errorf("%s cannot use NATS, since it plays its own games, and each may change what the next one reads: train on this machine alone", algorithm)
}
