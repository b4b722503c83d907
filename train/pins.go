package train

import (
	"fmt"
	"slices"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/store"
)

// Pins has a digest of the weights that each path among a run's or a study's agents stood for at first.
// A path may later hold another policy, and what is learned or scored against that would not be the same work.
type Pins map[string]string

// Hold pins the agents that are new to it, and refuses one that has changed. Their paths lead from a folder.
func (p Pins) Hold(gameSpec, folder string, names ...string) error {
	game, err := env.Make(gameSpec)
	if err != nil {
		return err
	}
	for _, name := range names {
		if name == "" || policy.KindOf(name, game) != policy.Path {
			continue
		}
		agent, err := policy.Named(folder, name, game)
		if err != nil {
			return err
		}
		now := agent.Checkpoint.Digest()
		if was, pinned := p[name]; pinned && was != now {
			return spec.Errorf("%q is no longer the policy that this began with: put that one back, or begin anew in another directory", name)
		}
		p[name] = now
	}
	return nil
}

// pin holds the run to its opponents. A state from before there were pins takes those that it finds.
func (r *run) pin(more ...string) error {
	if r.Pins == nil {
		r.Pins = Pins{}
	}
	return r.Pins.Hold(r.config.Game, r.Folder, slices.Concat(r.config.TrainedAgainst(), r.config.Evaluation.Against, more)...)
}

// checkPins refuses to add seeds to a run whose start or opponents have changed since it began.
func checkPins(dir store.Dir, config configs.Config) error {
	d := directory{&store.Claim{Dir: dir}}
	for _, name := range d.States() {
		if saved, err := d.checkState(name); err == nil {
			if err := (&run{state: state{Pins: saved.Pins}, config: config}).pin(config.StartFrom); err != nil {
				return fmt.Errorf("%s: %w", dir, err)
			}
			break
		}
	}
	return nil
}
