package train

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// beginFindings keeps what can be said before training. What an earlier end of the run found no longer holds.
func (r *run) beginFindings() error {
	r.findings = eval.Findings{Choice: r.Choice, Results: []eval.Result{}, Warnings: []string{}, Advice: []eval.Advice{}}
	if r.config.SelfPlay.Seat != "" && len(r.config.TrainedAgainst()) == 0 {
		r.warn("%s has no opponent but its own untrained other seat. Name one in selfplay.opponents.", r.config.SelfPlay.Seat)
	}
	return r.saveFindings()
}

func (r *run) warn(format string, args ...any) {
	warning := fmt.Sprintf(format, args...)
	r.findings.Warnings = append(r.findings.Warnings, warning)
	r.options.notify("Warning: %s", warning)
}

func (r *run) saveFindings() error {
	text, err := json.MarshalIndent(r.findings, "", "  ")
	if err != nil {
		return err
	}
	return r.dir.save(store.FindingsFile, append(text, '\n'))
}

// summarise is the last use of the learner.
func (r *run) summarise(ctx context.Context) (Summary, error) {
	history, _ := eval.ReadMetrics(r.dir.Path(store.MetricsFile))
	seen := evidence{config: r.config, game: r.game, dir: r.dir.Dir, history: history, playsItself: r.playsItself()}
	switch {
	case r.Games == 0:
		r.warn("the time ran out before the first generation of games had ended, so nothing was learned or scored.")
	case r.config.Reads("optimizer.batch_size") && !slices.ContainsFunc(history, eval.Metrics.HasLoss):
		r.warn("no training step was taken, so the weights are as they began. Play more games, or lower optimizer.batch_size.")
	}
	if warner, ok := r.learner.(learner.Warner); ok && warner.Warning() != "" {
		r.warn("%s.", warner.Warning())
		seen.uncovered = r.model().Table != nil
	}
	if r.Best.Checkpoint > 0 {
		if err := r.judgeBest(ctx, seen); err != nil {
			return Summary{}, err
		}
	}
	r.findings.Done = true
	return Summary{
		Dir: r.dir.String(), Game: r.game.Spec(), Algorithm: r.config.Algorithm, Games: r.Games,
		Seconds: time.Since(r.started).Seconds(), ScoringSeconds: r.ScoringSeconds,
		Best: r.dir.Path(store.BestFile), BestCheckpoint: r.Best.Checkpoint, Stalled: r.hasStalled(), Findings: r.findings,
	}, r.saveFindings()
}

// judgeBest scores and rates the best checkpoint on new games, and advises.
func (r *run) judgeBest(ctx context.Context, seen evidence) error {
	best, err := r.best()
	if err != nil {
		return err
	}
	if r.findings.Results, err = r.score(ctx, best, selfplay.FinalScores); err != nil || r.options.Unrated {
		return err
	}
	if r.findings.Rating, err = r.rate(ctx, best, selfplay.FinalScores, r.findings.Results, finalShare*effort(r.Latest)); err != nil {
		return err
	}
	seen.rating, seen.seconds, seen.isTable = *r.findings.Rating, r.Latest.Seconds, best.Table != nil
	if half, found := r.halfway(seen.history); found {
		now := eval.Metrics{Scores: r.Best.Scores}
		if now.Duel, err = r.duel(ctx, best, store.CheckpointFile(half.Checkpoint), half.Checkpoint, r.Latest.Checkpoint+1); err != nil {
			return err
		}
		seen.gain = new(now.Gain(half.Scores))
	}
	r.findings.Advice = seen.advice()
	return nil
}

// halfway returns the last checkpoint that is kept from about the first half of the run.
func (r *run) halfway(history []eval.Metrics) (half eval.Metrics, found bool) {
	for _, line := range history {
		if line.Checkpoint > 0 && 5*line.Games <= 3*r.Games && r.dir.Holds(store.CheckpointFile(line.Checkpoint)) {
			half, found = line, true
		}
	}
	return half, found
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
