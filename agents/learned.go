package agents

import (
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
)

// Advisor is [policy.Advisor].
type Advisor interface{ policy.Advisor }

// FromCheckpoint returns the agent that plays a checkpoint's top move or, if sims is
// positive, searches with it. A nil game means the checkpoint's own.
func FromCheckpoint(name string, checkpoint *models.Checkpoint, game *env.Game, sims int) (*Agent, error) {
	return fromCheckpoint(name, checkpoint, game, policy.Options{Simulations: max(sims, 0)})
}

func fromCheckpoint(name string, checkpoint *models.Checkpoint, game *env.Game, options policy.Options) (*Agent, error) {
	trained, err := policy.New(name, checkpoint.Inference(), game, options)
	if err != nil {
		return nil, err
	}
	if game == nil {
		// Every game has the standard encoder.
		game, _ = trained.Game().WithEncoder(env.StandardEncoder)
	}
	agent := fromPolicy(trained, game, options)
	if checkpoint.Network == nil || checkpoint.Network.Architecture.Rows == game.Rows && checkpoint.Network.Architecture.Cols == game.Cols {
		agent.Checkpoint = checkpoint
	}
	return agent, nil
}

func fromPolicy(trained *policy.Policy, game *env.Game, options policy.Options) *Agent {
	return &Agent{
		Name: trained.Name(), Game: game, Checkpoint: models.CheckpointOf(trained.Checkpoint()),
		Simulations: options.Simulations, options: options, shown: trained.Game(),
		newPlayer: func() (env.Player, error) { return trained.NewPlayer(), nil },
	}
}

func parseOptions(owner, text string) (policy.Options, error) {
	options, err := policy.ParseOptions(text)
	if err != nil {
		return options, spec.Errorf("%s: %w", owner, err)
	}
	return options, nil
}

// Options says how a trained agent picks its moves.
func (a *Agent) Options() policy.Options { return a.options }

// Shown returns the game as the agent sees it: through its network's encoder, if it has one.
func (a *Agent) Shown() *env.Game {
	if a.shown == nil {
		return a.Game
	}
	return a.shown
}
