package selfplay

import (
	"slices"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// CheckPortable refuses a config, or further agents of its game, that a worker could serve
// only by running a command or reading a file.
func CheckPortable(config configs.Config, more ...string) error {
	game, err := env.Make(config.Game)
	if err != nil {
		return err
	}
	names := slices.Clone(more)
	for _, opponent := range config.SelfPlay.Lineup() {
		if opponent.IsAgent() {
			names = append(names, opponent.Name)
		}
	}
	for _, name := range slices.Concat(names, config.Evaluation.Against, []string{config.DQN.Opponent, config.StartFrom}) {
		if kind := agents.KindOf(name, game); name != "" && (kind == agents.Exec || kind == agents.Path) {
			return spec.Errorf("a worker runs no command and reads no file, so it cannot play %.80q: name a built-in agent, or leave out %w", name, spec.HintNATS)
		}
	}
	return nil
}
