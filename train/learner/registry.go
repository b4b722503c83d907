package learner

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
)

// Definition describes a learner whose own settings are a struct S.
type Definition[S any] struct {
	// Name is its value of the key algorithm, and the name of its own section.
	Name string
	// Settings holds the defaults of that section: see [configs.Schema.Section].
	Settings S
	// Reads lists the other sections and keys that it reads, such as "network" or
	// "selfplay.epsilon". A study refuses to tune one that is not listed.
	Reads []string
	// Defaults, if set, changes the defaults of those keys, or of the budget.
	Defaults func(*configs.Config)
	// New returns a learner that has learned nothing.
	New func(setup Setup, settings S) (Learner, error)
}

// Setup is what every learner is made from.
type Setup struct {
	Config configs.Config
	// Game is shown through network.encoder if the learner reads that key, so observe its states
	// with [env.Game.Observe].
	Game *env.Game
}

// NewNetwork returns a network for the game, of the shape that the section network gives, with
// first weights drawn from the run's seed.
func (s Setup) NewNetwork(head inference.Head) (*models.Network, error) {
	shape := s.Config.Network
	kind := inference.Kind(shape.Kind)
	if kind == "auto" {
		kind = inference.ResNet
		if s.Game.Grid == nil {
			kind = inference.MLP
		}
	}
	architecture := learned.Architecture(s.Game, inference.Architecture{
		Kind: kind, Head: head, Width: shape.Width, Depth: shape.Depth, Grid: &inference.Grid{Pooling: shape.Pooling, Parity: shape.Parity},
	})
	network, err := inference.NewNetwork(architecture, Weights.Rand(s.Config.Seed, 0))
	if err != nil {
		return nil, spec.Errorf("network: %w", err)
	}
	return network, nil
}

var registry = struct {
	sync.Mutex
	makers map[configs.Algorithm]func(Setup) (Learner, error)
}{makers: map[configs.Algorithm]func(Setup) (Learner, error){}}

// Register adds a learner. Call it from an init function. It is safe for concurrent use. It
// panics if the name is registered already, or if [configs.Declare] refuses the definition.
func Register[S any](definition Definition[S]) {
	registry.Lock()
	defer registry.Unlock()
	algorithm := configs.Algorithm(definition.Name)
	if registry.makers[algorithm] != nil {
		panic(fmt.Sprintf("learner: %q is registered twice", algorithm))
	}
	schema := configs.Schema{Algorithm: algorithm, Reads: definition.Reads, Defaults: definition.Defaults}
	if reflect.TypeFor[S]().NumField() > 0 {
		schema.Section = definition.Settings
	}
	// Package configs declares the built-in learners itself.
	declared := slices.Contains(configs.Algorithms(), definition.Name)
	if !declared || reflect.TypeOf(schema.Section) != reflect.TypeOf(configs.Config{Algorithm: algorithm}.Section()) {
		configs.Declare(schema)
	}
	registry.makers[algorithm] = func(setup Setup) (Learner, error) {
		settings, _ := setup.Config.Section().(S)
		return definition.New(setup, settings)
	}
}

// NewSetup makes the game that a config trains on.
func NewSetup(config configs.Config) (Setup, error) {
	game, err := env.Make(config.Game)
	if err != nil {
		return Setup{}, err
	}
	if config.SelfPlay.Curriculum == 0 {
		game.Handicap = nil
	}
	if config.Reads("network.encoder") {
		game, err = game.WithEncoder(config.Network.Encoder)
	}
	return Setup{Config: config, Game: game}, err
}

// New makes the learner that the config names.
func New(setup Setup) (Learner, error) {
	registry.Lock()
	maker := registry.makers[setup.Config.Algorithm]
	registry.Unlock()
	if maker == nil {
		return nil, spec.Errorf("no learner is registered as %.60q: import its package", setup.Config.Algorithm)
	}
	return maker(setup)
}
