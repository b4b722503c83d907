package agents

import (
	"github.com/pounce/pounce/agents/policy"
	// Each holds the best checkpoint of a preset. make pretrained trains them again.
	_ "github.com/pounce/pounce/agents/pretrained/catsmouse"
	_ "github.com/pounce/pounce/agents/pretrained/circlecat"
	_ "github.com/pounce/pounce/agents/pretrained/dara"
	_ "github.com/pounce/pounce/agents/pretrained/dots"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

func openPretrained(text string) (Maker, error) {
	options, err := parseOptions(policy.PretrainedName, text)
	if err != nil {
		return nil, err
	}
	return func(game *env.Game) (*Agent, error) {
		if game == nil {
			return nil, spec.Errorf("pretrained plays several games: %w", spec.HintNameGame)
		}
		trained, err := policy.Pretrained(game, options)
		if err != nil {
			return nil, err
		}
		return fromPolicy(trained, game, options), nil
	}, nil
}
