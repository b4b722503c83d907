package selfplay

import (
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// CheckPortable refuses a config's YAML, or further agents of its game, that a worker could serve
// only by running a command or reading a file. It does neither itself, unlike [configs.Parse].
func CheckPortable(settings []byte, more ...string) error {
	gameSpec, names, err := configs.AgentsOf(settings)
	if err != nil {
		return err
	}
	game, err := env.Make(gameSpec)
	if err != nil {
		return err
	}
	for _, name := range append(names, more...) {
		if kind := policy.KindOf(name, game); kind == policy.Exec || kind == policy.Path {
			return spec.Errorf("a worker runs no command and reads no file, so it cannot play %.80q: name a built-in agent, or train on this machine alone", name)
		}
	}
	return nil
}
