package train

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
)

// StartDefaults returns, as text by key, the shape of the network that a config starts from. That is
// the default shape of its own. It leaves it to the run to report an agent that it cannot start from.
func StartDefaults(config configs.Config) map[string]string {
	game, err := env.Make(config.Game)
	if err != nil || config.StartFrom == "" {
		return nil
	}
	agent, err := agents.NewTrained(config.StartFrom, game)
	if err != nil || agent.Checkpoint.Network == nil {
		return nil
	}
	// Another learner might refuse the shape, and so blame a key that nobody gave.
	if config.Algorithm != configs.Auto && string(config.Algorithm) != agent.Checkpoint.Algorithm {
		return nil
	}
	return shapeOf(agent.Checkpoint.Network)
}

func shapeOf(network *models.Network) map[string]string {
	a := network.Architecture
	if a.Kind == inference.Pattern {
		return map[string]string{"network.kind": string(a.Kind), "network.width": fmt.Sprint(a.Width)}
	}
	return map[string]string{
		"network.kind": string(a.Kind), "network.width": fmt.Sprint(a.Width), "network.depth": fmt.Sprint(a.Depth),
		"network.pooling": fmt.Sprint(a.Pooling()), "network.parity": fmt.Sprint(a.Parity()),
	}
}

// startFrom gives the learner the weights of an agent, if one is named.
func (r *run) startFrom(name string) error {
	if name == "" {
		return nil
	}
	agent, err := agents.NewTrained(name, r.game)
	if err == nil {
		err = r.checkShape(agent)
	}
	if err == nil {
		err = r.learner.Adopt(agent.Checkpoint)
	}
	if err != nil {
		return fmt.Errorf("start_from: %w", err)
	}
	return nil
}

// checkShape refuses a checkpoint whose weights would mean something else to the learner.
func (r *run) checkShape(agent *agents.Agent) error {
	from, own := agent.Checkpoint, r.learner.Model()
	if from.Table != nil && own.Table != nil {
		if from.Table.Unfolded == r.config.SelfPlay.Symmetries {
			return spec.Errorf("its table treats symmetric positions otherwise: set selfplay.symmetries=%t", !from.Table.Unfolded)
		}
		return nil
	}
	if from.Algorithm != string(r.config.Algorithm) || from.Network == nil || own.Network == nil {
		return spec.Errorf("it was trained by %s, not %s: set algorithm=%[1]s", from.Algorithm, r.config.Algorithm)
	}
	if seen := agent.Shown().Encoder(); seen != r.shown.Encoder() {
		return spec.Errorf("its network sees the encoder %s, not %s: set network.encoder=%[1]s", seen, r.shown.Encoder())
	}
	if shape := shapeOf(from.Network); !maps.Equal(shape, shapeOf(own.Network)) {
		var settings []string
		for _, key := range slices.Sorted(maps.Keys(shape)) {
			settings = append(settings, key+"="+shape[key])
		}
		return spec.Errorf("its network has another shape: set %s", strings.Join(settings, ", "))
	}
	if !reflect.DeepEqual(from.Network.Architecture.Windows, own.Network.Architecture.Windows) {
		return spec.Errorf("its network reads other windows: set td.windows as its run did")
	}
	return nil
}
