package qlearn

import (
	"cmp"
	"context"
	"encoding/gob"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// seatOpponents gets ready for the games from that number on. A table is large, so past is a
// single copy, which is taken again whenever the run has grown by half.
func (l *qLearner) seatOpponents(games int) (err error) {
	if selfplay.HasPast(l.config) && (l.past == nil || 2*games >= 3*l.pastGames) {
		l.Close()
		l.past, l.pastGames = clone(l.table), games
	}
	if l.opponents == nil {
		l.opponents, err = l.lineup.NewOpponents(models.Checkpoint{Table: l.past})
	}
	return err
}

func clone(table *models.Table) *models.Table {
	copied := models.NewTable(table.Words())
	copied.Unfolded = table.Unfolded
	for row := range table.Len() {
		actions, values := table.Row(row)
		_, own := copied.Row(copied.Add(table.Key(row), actions))
		copy(own, values)
	}
	return copied
}

func (l *qLearner) gymFor(ctx context.Context, pairing selfplay.Pairing) *env.Env {
	settings := env.Settings{MaxMoves: l.config.SelfPlay.MaxMoves, SkipObservation: true}
	if pairing.Opponent != nil {
		return pairing.NewEnv(ctx, l.game, settings)
	}
	if l.selfGym == nil {
		l.selfGym = pairing.NewEnv(ctx, l.game, settings)
	}
	return l.selfGym
}

// Close ends any programs among the opponents.
func (l *qLearner) Close() {
	if l.opponents != nil {
		l.opponents.Close()
		l.opponents = nil
	}
}

// Save writes the table and then, if the lineup has past, that and its age.
func (l *qLearner) Save(encoder *gob.Encoder) error {
	if err := learner.SaveModel(l.Model(), encoder); err != nil || !selfplay.HasPast(l.config) {
		return err
	}
	past := l.past
	if past == nil {
		past = l.table
	}
	return cmp.Or(learner.SaveModel(&models.Checkpoint{Table: past}, encoder), encoder.Encode(l.pastGames))
}

// Restore reads what Save wrote.
func (l *qLearner) Restore(decoder *gob.Decoder) error {
	model, err := learner.ReadModel(decoder)
	if err == nil {
		err = l.Adopt(model)
	}
	if err != nil || !selfplay.HasPast(l.config) {
		return err
	}
	model, err = learner.ReadModel(decoder)
	if err != nil {
		return err
	}
	l.past = model.Table
	return decoder.Decode(&l.pastGames)
}
