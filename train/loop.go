package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

const (
	// linesPerCheckpoint is how many lines of metrics there are from one checkpoint to the next.
	linesPerCheckpoint = 8
	// saveEvery bounds the work that a kill can cost.
	saveEvery = 30 * time.Second
	// overtime is how long a generation may go on after a budget of time is spent.
	overtime    = time.Second
	reportEvery = 200 * time.Millisecond
	// leastInterval keeps a short budget of time from going on scores.
	leastInterval = 5 * time.Second
)

// finish trains until the budget is spent. If it is stopped, or its games cannot be played, it
// saves all that resuming needs.
func (r *run) finish(ctx context.Context) (Summary, error) {
	if err := r.settle(ctx); err != nil {
		return Summary{}, err
	}
	if err := r.beginFindings(); err != nil {
		return Summary{}, err
	}
	err := r.loop(ctx)
	_, unplayed := errors.AsType[selfplay.UnplayedError](err)
	switch {
	case err == nil:
		return r.summarise(ctx)
	case errors.Is(err, selfplay.ErrCutShort):
		// The last state stands, as after a kill, since an unbroken run never passes through this one.
		return Summary{}, ctx.Err()
	case errors.Is(err, ctx.Err()):
		err = ctx.Err()
	case unplayed:
		err = r.dir.Resumable(fmt.Errorf("%w\nThe run is saved: mend the cause, then resume it", err))
	default:
		return Summary{}, err
	}
	return Summary{}, cmp.Or(r.saveUnscored(), r.saveState(), err)
}

func (r *run) loop(ctx context.Context) error {
	if r.remote != nil {
		if err := r.remote.Open(ctx, r.dir.String()); err != nil {
			return err
		}
	}
	for first, cut := r.Games, false; ctx.Err() == nil; {
		fraction := r.fraction()
		finished := fraction >= 1 && (r.Games > 0 || cut)
		if err := r.record(ctx, finished); err != nil {
			return err
		}
		if finished || r.hasStalled() {
			r.report(true)
			return nil
		}
		r.report(false)
		if r.options.Inspect != nil && r.Games > 0 {
			if err := r.options.Inspect(fraction, r.model()); err != nil {
				return err
			}
		}
		var stats learner.Stats
		var err error
		stats, cut, err = r.advance(ctx, fraction, r.remote != nil && r.Games == first)
		if err != nil {
			return errors.Join(err, r.distrustState(err))
		}
		r.count(stats)
	}
	return ctx.Err()
}

func (r *run) count(stats learner.Stats) {
	r.Games, r.Positions, r.Work = r.Games+stats.Games, r.Positions+stats.Positions, r.Work+stats.Work
	r.Recent.Add(stats)
}

// advance plays and learns from a generation, which the end of a budget of time may cut short. The
// wait for a first worker is not training, and so spends none of that.
func (r *run) advance(ctx context.Context, fraction float64, waits bool) (stats learner.Stats, cut bool, err error) {
	timed, asked := ctx, time.Now()
	if limit := r.config.Budget.Time; limit > 0 && !waits {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeout(ctx, max(0, limit-time.Since(r.started))+overtime)
		defer cancel()
	}
	size := r.generationSize(r.Games)
	stats, err = r.learner.Advance(timed, learner.Generation{
		First: r.Games, Games: size, Next: r.generationSize(r.Games + size), Progress: fraction,
	})
	if waits {
		r.started = r.started.Add(time.Since(asked))
	}
	cut = err != nil && timed.Err() != nil && ctx.Err() == nil && !errors.Is(err, learner.ErrDiverged)
	switch {
	case cut && stats.Games == 0:
		return learner.Stats{}, true, nil
	case cut || err == nil:
		return stats, cut, r.checkAdvance(stats)
	}
	return stats, false, err
}

// distrustState drops a state from just before a divergence, whose last steps no loss had judged.
func (r *run) distrustState(err error) error {
	if states := r.dir.States(); errors.Is(err, learner.ErrDiverged) && len(states) > 1 && states[0] == store.StateFile(r.Games) {
		return r.dir.Remove(states[0])
	}
	return nil
}

// record writes what is due. That follows from the state alone, so a resumed run makes up
// for a checkpoint that was interrupted.
func (r *run) record(ctx context.Context, finished bool) error {
	switch {
	case finished && r.Games == 0:
		return cmp.Or(r.saveUnscored(), r.saveState())
	case r.isDue(r.Latest, 1), finished && (r.Games > r.Latest.Games || r.Best.Checkpoint == 0):
		return r.checkpoint(ctx)
	case r.isDue(r.Logged, linesPerCheckpoint):
		return r.log(r.measure())
	case time.Since(r.saved) > saveEvery:
		return r.saveState()
	}
	return nil
}

// isDue says whether a part of evaluation.every has passed since a line. A budget of time or work is also
// divided as budget.games would be, so that a short one still gives a curve.
func (r *run) isDue(since eval.Metrics, parts int) bool {
	every, budget := r.config.Evaluation.Every, r.config.Budget
	if r.Games*parts/every > since.Games*parts/every {
		return true
	}
	if budget.Time == 0 && budget.Work == 0 || every >= budget.Games || r.Games == since.Games {
		return false
	}
	if budget.Time == 0 {
		return r.Work-since.Work >= max(budget.Work.Seconds()*float64(every)/float64(budget.Games), leastInterval.Seconds())/float64(parts)
	}
	interval := max(budget.Time.Seconds()*float64(every)/float64(budget.Games), leastInterval.Seconds()) / float64(parts)
	elapsed := time.Since(r.started).Seconds()
	return elapsed-since.Seconds >= interval && 4*r.ScoringSeconds < elapsed
}

func (r *run) generationSize(first int) int {
	if r.config.Budget.Time > 0 || r.config.Budget.Work > 0 {
		return r.config.SelfPlay.Generation
	}
	return min(r.config.SelfPlay.Generation, r.config.Budget.Games-first)
}

// fraction is the share of the budget that is spent.
func (r *run) fraction() float64 {
	if limit := r.config.Budget.Time; limit > 0 {
		return min(1, time.Since(r.started).Seconds()/limit.Seconds())
	}
	if limit := r.config.Budget.Work; limit > 0 {
		return min(1, r.Work/limit.Seconds())
	}
	return float64(r.Games) / float64(r.config.Budget.Games)
}

// hasStalled says that the run's patience is spent.
func (r *run) hasStalled() bool {
	patience := r.config.Evaluation.Patience
	return patience > 0 && r.Latest.Stale >= patience
}

func (r *run) report(finished bool) {
	if r.options.Progress == nil || r.Games == 0 || !finished && time.Since(r.reported) < reportEvery {
		return
	}
	r.reported = time.Now()
	elapsed, fraction := time.Since(r.started), r.fraction()
	if finished {
		fraction = 1
	}
	const longest = 1e6 * time.Hour
	r.options.Progress(Progress{
		Games: r.Games, Fraction: fraction, Elapsed: elapsed,
		Left:       time.Duration(min(float64(elapsed)*(1-fraction)/fraction, float64(longest))),
		Checkpoint: r.Latest.Checkpoint, Scores: r.Latest.Scores, Rating: r.Latest.Rating, Duel: r.Latest.Duel, IsBest: r.Latest.Checkpoint == r.Best.Checkpoint,
	})
}

// measure returns a line of metrics for the games since the last.
func (r *run) measure() eval.Metrics {
	r.countProcessor()
	seconds, recent := time.Since(r.started).Seconds(), r.Recent
	// A coarse clock may not have moved.
	span := max(seconds-r.Logged.Seconds, 1e-6)
	updates := float64(max(1, recent.Updates))
	line := eval.Metrics{
		Games: r.Games, Positions: r.Positions, Seconds: seconds, ProcessorSeconds: math.Round(1000*r.ProcessorSeconds) / 1000,
		PolicyLoss: recent.PolicyLoss / updates, ValueLoss: recent.ValueLoss / updates,
		GamesPerSecond: float64(recent.Games) / span, PositionsPerSecond: float64(recent.Positions) / span,
		Work: math.Round(1000*r.Work) / 1000, Steps: recent.Updates, Wins: map[string]float64{},
		CutOff: float64(recent.CutOff) / float64(max(1, recent.Games)),
	}
	if drift := recent.Drift; drift != (models.Drift{}) {
		line.KL, line.ClipFraction, line.Entropy = new(drift.KL/updates), new(drift.Clipped/updates), new(drift.Entropy/updates)
	}
	for seat, name := range r.game.Seats {
		line.Wins[name] = float64(recent.Wins[seat]) / float64(max(1, recent.Games))
	}
	return line
}

func (r *run) log(line eval.Metrics) error {
	r.Recent, r.Logged = learner.Stats{}, line
	return r.dir.log(r.Began, line)
}
