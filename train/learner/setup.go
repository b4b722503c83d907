package learner

import (
	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
)

// Setup is what every learner is made from.
type Setup struct {
	Config configs.Config
	// Game is shown through network.encoder if the learner reads that key, so observe its states
	// with [env.Game.Observe].
	Game *env.Game
	// Folder is where the run began, from which the paths in its config lead. Empty means the current one.
	Folder string
}

// NewSetup makes the game that a config trains on.
func NewSetup(config configs.Config, folder string) (Setup, error) {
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
	if err == nil && !config.SelfPlay.Symmetries {
		game.Symmetries = nil
	}
	return Setup{Config: config, Game: game, Folder: folder}, err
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
