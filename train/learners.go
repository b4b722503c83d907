package train

import (
	"fmt"
	"math"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

func (r *run) makeLearner() error {
	setup, err := learner.NewSetup(r.config, r.Folder)
	if err != nil {
		return err
	}
	r.shown = setup.Game
	made, err := learner.New(setup)
	if err != nil {
		return err
	}
	r.learner = made
	if model := r.learner.Model(); model == nil || (model.Network == nil) == (model.Table == nil) {
		return fmt.Errorf("the Model of %s must have a network or a table", r.config.Algorithm)
	}
	if _, counts := r.learner.(selfplay.Pooled); r.config.Budget.Work > 0 && r.config.Budget.Time == 0 && !counts {
		return spec.Errorf("budget.work counts what a network's training games compute, and %s plays its own: give budget.games or budget.time", r.config.Algorithm)
	}
	return r.connect()
}

// connect leaves the learner's games to a cluster, if the run has one.
func (r *run) connect() error {
	if r.options.NATS.URL == "" {
		return nil
	}
	pool, err := selfplay.PoolOf(r.learner, r.config.Algorithm)
	if err != nil {
		return err
	}
	r.remote, err = selfplay.NewRemote(r.config, r.options.NATS, r.options.Notify)
	pool.Remote = r.remote
	return err
}

// checkAdvance catches what a learner has let pass, before any of it is scored or saved.
func (r *run) checkAdvance(stats learner.Stats) error {
	if stats.Games < 1 {
		return fmt.Errorf("%s counted none of its games: its Advance must call Stats.Count for each", r.config.Algorithm)
	}
	network := r.learner.Model().Network
	if loss := stats.PolicyLoss + stats.ValueLoss + stats.Drift.KL; math.IsNaN(loss) || math.IsInf(loss, 0) || network != nil && !network.Finite() {
		return fmt.Errorf("%w by game %d: its loss or its weights are not finite, so train with smaller steps", learner.ErrDiverged, r.Games+stats.Games)
	}
	return nil
}

func (r *run) model() *models.Checkpoint { return r.stamp(r.learner.Model()) }

// stamp adds to a learner's network or table all that is needed to play it.
func (r *run) stamp(model *models.Checkpoint) *models.Checkpoint {
	model.Game, model.ObservationVersion = r.game.Spec(), r.shown.ObservationVersion
	model.Algorithm, model.Games, model.Discount = string(r.config.Algorithm), r.Games, r.config.SelfPlay.Discount
	if model.Table != nil && !r.config.SelfPlay.Symmetries {
		model.Table.Unfolded = true
	}
	if r.shown.Encoder() != env.StandardEncoder {
		model.Encoder = r.shown.Encoder()
	}
	return model
}

func (r *run) closeLearner() {
	if closer, ok := r.learner.(interface{ Close() }); ok {
		closer.Close()
	}
	r.learner = nil
}
