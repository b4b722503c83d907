package train

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// These shares of a run's work go on rating the ladder's rungs, all its checkpoints, and its best one at the end.
const ladderShare, checkpointShare, finalShare = 0.035, 0.01, 0.025

func (r *run) score(ctx context.Context, model *models.Checkpoint, stream learner.Stream) ([]eval.Result, error) {
	defer r.countScoring(time.Now())
	agent, err := agents.FromCheckpoint(r.dir.String(), model, r.game, 0)
	if err != nil {
		return nil, err
	}
	return eval.Against(ctx, agent, r.opponents, eval.Options{
		Games: r.config.Evaluation.Games, Seed: r.scoringSeed(stream), Workers: r.config.Workers, Seats: r.trainedSeats(),
	})
}

// duel plays a model against an earlier checkpoint, which that file holds. Each round has starts of its own.
func (r *run) duel(ctx context.Context, model *models.Checkpoint, file string, earlier, round int) ([]eval.Result, error) {
	if earlier == 0 || r.config.Evaluation.Duel == 0 || !r.playsItself() {
		return nil, nil
	}
	defer r.countScoring(time.Now())
	agent, err := agents.FromCheckpoint(r.dir.String(), model, r.game, 0)
	if err != nil {
		return nil, err
	}
	stored, err := models.Load(r.dir.Path(file))
	if err != nil {
		return nil, err
	}
	holder, err := agents.FromCheckpoint(fmt.Sprint("checkpoint ", earlier), stored, r.game, 0)
	if err != nil {
		return nil, err
	}
	return eval.Against(ctx, agent, []*agents.Agent{holder}, eval.Options{
		Games: r.config.Evaluation.Duel, Seed: selfplay.Duels.Seed(r.config.Seed, round), Workers: r.config.Workers,
	}.WithFairOpenings(r.game))
}

func (r *run) countScoring(start time.Time) { r.ScoringSeconds += time.Since(start).Seconds() }

// rate places a model on the ladder, by its scores and so much work more.
func (r *run) rate(ctx context.Context, model *models.Checkpoint, stream learner.Stream, scores []eval.Result, work float64) (*eval.Placing, error) {
	if r.options.Unrated {
		return nil, nil
	}
	defer r.countScoring(time.Now())
	agent, err := agents.FromCheckpoint(r.dir.String(), model, r.game, 0)
	if err == nil && r.ladder == nil {
		r.ladder, err = eval.NewLadder(ctx, r.game)
	}
	if err != nil {
		return nil, err
	}
	placing, err := r.ladder.Rate(ctx, agent, eval.RateOptions{
		Seats: r.trainedSeats(), Seed: r.scoringSeed(stream), Workers: r.config.Workers,
		Known: scores, Work: work, LadderWork: ladderShare * effort(eval.Metrics{Work: r.Work, Positions: r.Positions}),
	})
	return &placing, err
}

// effort is the work up to a line, also for a learner that counts none.
func effort(line eval.Metrics) float64 {
	const leastPerPosition = 1e-6
	return max(line.Work, leastPerPosition*float64(line.Positions))
}

func (r *run) scoringSeed(stream learner.Stream) uint64 {
	return stream.Seed(cmp.Or(r.config.Evaluation.Seed, r.config.Seed), 0)
}
