package train

import (
	"fmt"
	"math"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	// The built-in learners register themselves.
	_ "github.com/pounce/pounce/train/alphazero"
	_ "github.com/pounce/pounce/train/dqn"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
	_ "github.com/pounce/pounce/train/ppo"
	_ "github.com/pounce/pounce/train/qlearn"
)

func (r *run) makeLearner() error {
	setup, err := learner.NewSetup(r.config)
	if err != nil {
		return err
	}
	r.shown = setup.Game
	r.learner, err = learner.New(setup)
	if err != nil {
		return err
	}
	if model := r.learner.Model(); model == nil || (model.Network == nil) == (model.Table == nil) {
		return fmt.Errorf("the Model of %s must have a network or a table", r.config.Algorithm)
	}
	if r.options.NATS.URL == "" {
		return nil
	}
	shared, ok := r.learner.(*neural.Learner)
	if !ok {
		return spec.Errorf("%s cannot use NATS, since it plays its own games, and each may change what the next one reads: train on this machine alone", r.config.Algorithm)
	}
	r.remote, err = selfplay.NewRemote(r.config, r.options.NATS, shared.GamesAtOnce(), r.options.Notify)
	if err == nil {
		shared.PlayWith(r.remote.Play)
	}
	return err
}

// startFrom gives the learner the weights of an agent, if one is named.
func (r *run) startFrom(name string) error {
	if name == "" {
		return nil
	}
	agent, err := agents.NewTrained(name, r.game)
	if err != nil {
		return err
	}
	if err := r.checkShape(agent); err != nil {
		return err
	}
	return r.learner.Adopt(agent.Checkpoint)
}

// checkShape refuses a checkpoint whose weights would mean something else to the learner.
func (r *run) checkShape(agent *agents.Agent) error {
	from, own := agent.Checkpoint, r.learner.Model()
	if from.Table != nil && own.Table != nil {
		return nil
	}
	if from.Algorithm != string(r.config.Algorithm) || from.Network == nil || own.Network == nil {
		return spec.Errorf("it was trained by %s, not %s: set algorithm=%[1]s", from.Algorithm, r.config.Algorithm)
	}
	if seen := agent.Shown().Encoder(); seen != r.shown.Encoder() {
		return spec.Errorf("its network sees the encoder %s, not %s: set network.encoder=%[1]s", seen, r.shown.Encoder())
	}
	if a, b := from.Network.Architecture, own.Network.Architecture; a.Kind != b.Kind || a.Width != b.Width || a.Depth != b.Depth {
		return spec.Errorf("its network has another shape: set network.kind=%s, network.width=%d and network.depth=%d", a.Kind, a.Width, a.Depth)
	} else if a.Pooling() != b.Pooling() {
		return spec.Errorf("its network has another shape: set network.pooling=%v", a.Pooling())
	} else if a.Parity() != b.Parity() {
		return spec.Errorf("its network has another shape: set network.parity=%v", a.Parity())
	}
	return nil
}

// checkAdvance catches what a learner has let pass, before any of it is scored or saved.
func (r *run) checkAdvance(stats learner.Stats) error {
	if stats.Games < 1 {
		return fmt.Errorf("%s counted none of its games: its Advance must call Stats.Count for each", r.config.Algorithm)
	}
	network := r.learner.Model().Network
	if loss := stats.PolicyLoss + stats.ValueLoss; math.IsNaN(loss) || math.IsInf(loss, 0) || network != nil && !network.Finite() {
		return fmt.Errorf("%w by game %d: its loss or its weights are not finite, so train with smaller steps", learner.ErrDiverged, r.Games+stats.Games)
	}
	return nil
}

func (r *run) model() *models.Checkpoint { return r.stamp(r.learner.Model()) }

// stamp adds to a learner's network or table all that is needed to play it.
func (r *run) stamp(model *models.Checkpoint) *models.Checkpoint {
	model.Game, model.ObservationVersion = r.game.Spec(), r.shown.ObservationVersion
	model.Algorithm, model.Games, model.Discount = string(r.config.Algorithm), r.Games, r.config.SelfPlay.Discount
	if r.shown.Encoder() != env.StandardEncoder {
		model.Encoder = r.shown.Encoder()
	}
	if r.config.Reads("search.root_moves") {
		s := r.config.Search
		model.Search = inference.Search{RootMoves: s.RootMoves, ValueRange: s.ValueRange, Sensible: s.Sensible, Reduced: s.Reduced > 0}
	}
	return model
}

func (r *run) closeLearner() {
	if closer, ok := r.learner.(interface{ Close() }); ok {
		closer.Close()
	}
	r.learner = nil
}
