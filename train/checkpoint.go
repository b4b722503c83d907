package train

import (
	"context"
	"math/bits"
	"time"

	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train/internal/selfplay"
)

func (r *run) save(model *models.Checkpoint, names ...string) error {
	if err := r.dir.Fill(names[0], model.Write); err != nil {
		return r.dir.explain(names[0], err)
	}
	return r.dir.copy(names[0], names[1:]...)
}

// saveUnscored keeps the newest weights, without making the user wait for a score.
func (r *run) saveUnscored() error {
	switch {
	case r.Best.Checkpoint == 0:
		return r.save(r.model(), store.LatestFile, store.BestFile)
	case r.Latest.Games == r.Games:
		return r.save(r.model(), store.LatestFile, store.CheckpointFile(r.Latest.Checkpoint))
	default:
		return r.save(r.model(), store.LatestFile)
	}
}

func (r *run) saveState() error {
	r.countProcessor()
	r.Seconds, r.saved = time.Since(r.started).Seconds(), time.Now()
	return r.dir.writeState(r.state, r.learner)
}

// checkpoint scores the model and saves it. Every checkpoint meets the same starts. The state
// comes last, so that it names only whole files.
func (r *run) checkpoint(ctx context.Context) (err error) {
	model, line := r.model(), r.measure()
	line.Checkpoint = r.Latest.Checkpoint + 1
	if line.Scores, err = r.score(ctx, model, selfplay.Selection); err != nil {
		return err
	}
	if line.Duel, err = r.duel(ctx, model, store.BestFile, r.Best.Checkpoint, line.Checkpoint); err != nil {
		return err
	}
	if line.Rating, err = r.rate(ctx, model, selfplay.Selection, line.Scores, checkpointShare*(effort(line)-effort(r.Latest))); err != nil {
		return err
	}
	if r.config.Evaluation.Patience > 0 && r.Best.Checkpoint > 0 && line.Gain(r.Best.Scores) <= 0 {
		line.Stale = line.Checkpoint - r.Best.Checkpoint
	}
	keep := func(number int) bool { return number == r.Best.Checkpoint || isKept(number, line.Checkpoint) }
	if err := r.dir.keepCheckpoints(keep); err != nil {
		return err
	}
	names := []string{store.CheckpointFile(line.Checkpoint), store.LatestFile}
	if line.Outranks(r.Best.Scores) {
		r.Best, names = line, append(names, store.BestFile)
	}
	r.Latest = line
	if err := r.save(model, names...); err != nil {
		return err
	}
	if err := r.log(line); err != nil {
		return err
	}
	return r.saveState()
}

// isKept thins checkpoints by age: it keeps the newest 16, every second of the 16 before, every
// fourth of the 32 before those, and so on.
func isKept(number, newest int) bool {
	const recent = 16
	return number%(1<<bits.Len(uint(max(0, newest-number)/recent))) == 0
}
