package learner

import (
	"cmp"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
)

// Definition describes a learner whose own settings are a struct S.
type Definition[S any] struct {
	// Name is its value of the key algorithm. It also names its own section, unless Section does.
	Name, Section string
	// Settings holds the defaults of that section: see [configs.Schema].
	Settings S
	// Reads lists the other sections and keys that it reads, such as "network" or
	// "selfplay.epsilon". A config that sets one which is not listed is refused.
	Reads []string
	// Needs, if set, has by key what its own keys need in order to have an effect.
	Needs map[string]configs.Need
	// Defaults, if set, changes the defaults of those keys, or of the budget.
	Defaults func(*configs.Config)
	// New returns a learner that has learned nothing.
	New func(setup Setup, settings S) (Learner, error)
}

// Register adds a learner. Call it from an init function. It is safe for concurrent use. It
// panics if [configs.Register] refuses the definition.
func Register[S any](definition Definition[S]) { configs.Register(entry[S]{definition}) }

// entry is a definition as the registry holds it.
type entry[S any] struct{ Definition[S] }

func (e entry[S]) Schema() configs.Schema {
	return configs.Schema{
		Algorithm: configs.Algorithm(e.Name), Section: cmp.Or(e.Section, e.Name), Settings: e.Settings, Reads: e.Reads, Needs: e.Needs, Defaults: e.Defaults,
	}
}

func (e entry[S]) newLearner(setup Setup) (Learner, error) {
	return e.New(setup, setup.Config.Section().(S))
}

// New makes the learner that the config names.
func New(setup Setup) (Learner, error) {
	registered, ok := configs.Learners()[setup.Config.Algorithm].(interface {
		newLearner(Setup) (Learner, error)
	})
	if !ok {
		return nil, spec.Errorf("no learner is registered as %.60q: import its package", setup.Config.Algorithm)
	}
	return registered.newLearner(setup)
}
