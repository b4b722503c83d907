package train

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"runtime/debug"
	"slices"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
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
	line.Duel, err = r.duel(ctx, model, line.Checkpoint)
	if err != nil {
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

func (r *run) score(ctx context.Context, model *models.Checkpoint, stream learner.Stream) ([]eval.Result, error) {
	defer r.countScoring(time.Now())
	agent, err := agents.FromCheckpoint(r.dir.String(), model, r.game, 0)
	if err != nil {
		return nil, err
	}
	return eval.Against(ctx, agent, r.opponents, eval.Options{
		Games: r.config.Evaluation.Games, Seed: stream.Seed(cmp.Or(r.config.Evaluation.Seed, r.config.Seed), 0), Workers: r.config.Workers,
		Seats: r.trainedSeats(),
	})
}

// duel plays a model against the best checkpoint so far, on starts that no other duel has.
func (r *run) duel(ctx context.Context, model *models.Checkpoint, number int) ([]eval.Result, error) {
	if r.Best.Checkpoint == 0 || r.config.Evaluation.Duel == 0 || !r.playsItself() {
		return nil, nil
	}
	defer r.countScoring(time.Now())
	agent, err := agents.FromCheckpoint(r.dir.String(), model, r.game, 0)
	if err != nil {
		return nil, err
	}
	best, err := models.Load(r.dir.Path(store.BestFile))
	if err != nil {
		return nil, err
	}
	holder, err := agents.FromCheckpoint(fmt.Sprint("checkpoint ", r.Best.Checkpoint), best, r.game, 0)
	if err != nil {
		return nil, err
	}
	return eval.Against(ctx, agent, []*agents.Agent{holder}, eval.Options{
		Games: r.config.Evaluation.Duel, Seed: selfplay.Duels.Seed(r.config.Seed, number),
		Openings: eval.DefaultOpenings(r.game), Workers: r.config.Workers,
	})
}

func (r *run) countScoring(start time.Time) { r.ScoringSeconds += time.Since(start).Seconds() }

// summarise is the last use of the learner.
func (r *run) summarise(ctx context.Context) (summary Summary, err error) {
	r.warn()
	summary = Summary{
		Dir: r.dir.String(), Game: r.game.Spec(), Algorithm: r.config.Algorithm, Choice: r.Choice, Games: r.Games,
		Best: r.dir.Path(store.BestFile), BestCheckpoint: r.Best.Checkpoint, Stalled: r.hasStalled(), Results: []eval.Result{},
	}
	if r.Best.Checkpoint > 0 {
		best, err := r.best()
		if err != nil {
			return Summary{}, err
		}
		summary.Results, err = r.score(ctx, best, selfplay.FinalScores)
		if err != nil {
			return Summary{}, err
		}
	}
	summary.Seconds, summary.ScoringSeconds = time.Since(r.started).Seconds(), r.ScoringSeconds
	return summary, nil
}

// best drops the learner before it loads another model, since memory may hold only one table.
func (r *run) best() (*models.Checkpoint, error) {
	if r.Best.Games == r.Games {
		return r.model(), nil
	}
	r.closeLearner()
	debug.FreeOSMemory()
	return models.Load(r.dir.Path(store.BestFile))
}

// warn tells why the scores of a finished run may mislead.
func (r *run) warn() {
	history, _ := eval.ReadMetrics(r.dir.Path(store.MetricsFile))
	switch {
	case r.Games == 0:
		r.options.notify("Warning: the time ran out before the first generation of games had ended, so nothing was learned or scored.")
	case r.config.Reads("optimizer.batch_size") && !slices.ContainsFunc(history, eval.Metrics.HasLoss):
		r.options.notify("Warning: no training step was taken, so the weights are as they began. Play more games, or lower optimizer.batch_size.")
	}
	if warner, ok := r.learner.(learner.Warner); ok && warner.Warning() != "" {
		r.options.notify("Warning: %s.", warner.Warning())
	}
}
