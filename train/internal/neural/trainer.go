package neural

import (
	"context"
	"fmt"
	"math"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// Batch is the samples of one step, in shards that can be worked on at once. A graph is built for
// one shape of board, so the samples of a shard share theirs.
type Batch [][]Sample

// NewBatch returns an empty batch of the size that the section optimizer gives.
func NewBatch(optimizer configs.Optimizer) Batch {
	batch := make(Batch, min(optimizer.BatchSize, optimizer.Shards))
	for i := range batch {
		batch[i] = make([]Sample, (optimizer.BatchSize+i)/len(batch))
	}
	return batch
}

// Trainer steps the optimiser, and keeps the moving average of the weights, which plays and is saved.
type Trainer struct {
	Online, Average *models.Network
	*models.Optimizer

	settings  configs.Optimizer
	pool      *selfplay.Pool
	objective models.Objective
	// shards is by board and then by place in a batch. Each is built when it is first needed.
	shards [][]*Shard
}

func newTrainer(config configs.Config, pool *selfplay.Pool, network *models.Network, objective models.Objective) *Trainer {
	t := &Trainer{
		Online: network, Average: network.Clone(), Optimizer: models.NewOptimizer(network),
		settings: config.Optimizer, pool: pool, objective: objective,
	}
	t.Each = func(n int, task func(int)) {
		_ = pool.Cores.Each(n, func(i int) error { task(i); return nil })
	}
	for range pool.Boards {
		t.shards = append(t.shards, make([]*Shard, config.Optimizer.Shards))
	}
	return t
}

// Step trains on a batch, at the rate for that share of the budget, and adds its loss to the stats.
// Fill makes an example of a sample, on any goroutine. The shards are summed in order, so the
// result does not depend on the number of cores.
func (t *Trainer) Step(ctx context.Context, batch Batch, fill func(*Shard, *Sample, *models.Example), progress float64, stats *learner.Stats) error {
	if ctx.Err() != nil {
		return selfplay.ErrCutShort
	}
	gradients, losses := make([]*models.Gradient, len(batch)), make([]models.Loss, len(batch))
	err := t.pool.Cores.Each(len(batch), func(i int) error {
		shard, err := t.shard(batch[i][0].Episode.Board, i, len(batch[i]))
		if err != nil {
			return err
		}
		for j := range batch[i] {
			fill(shard, &batch[i][j], &shard.gradient.Examples[j])
		}
		gradients[i] = shard.gradient
		losses[i], err = shard.gradient.Compute()
		return err
	})
	if err != nil {
		return err
	}
	step := learner.Stats{Updates: 1}
	for i, loss := range losses {
		step.Work += t.shards[batch[i][0].Episode.Board][i].work
		step.PolicyLoss, step.ValueLoss = step.PolicyLoss+loss.Policy, step.ValueLoss+loss.Value
		step.Drift.Add(loss.Drift, 1)
	}
	stats.Add(step)
	t.Optimizer.Step(gradients, t.rate(progress), t.settings.WeightDecay)
	return nil
}

// NextStep is the number of the coming step, from 0, which seeds the draw of its batch.
func (t *Trainer) NextStep() int { return t.Steps }

// rate falls in a straight line, after warming up while the optimiser's moments settle.
func (t *Trainer) rate(progress float64) float64 {
	const warmUpSteps = 50
	return t.settings.LearningRate * (1 - progress*(1-t.settings.FinalRate)) * min(1, float64(t.Steps+1)/warmUpSteps)
}

// UpdateAverage moves the average toward the weights, as far as that many steps would. Its memory is
// short while the run is.
func (t *Trainer) UpdateAverage(steps int) {
	const averagedShare = 0.1
	share := max(1-t.settings.Average, 1/(1+averagedShare*float64(t.Steps)))
	if steps != 1 {
		share = 1 - math.Pow(1-share, float64(steps))
	}
	models.Blend(t.Average, t.Online, float32(share))
}

// CheckLoss returns [learner.ErrDiverged] if the steps of a generation have blown up.
func (t *Trainer) CheckLoss(stats learner.Stats) error {
	// A sound loss is below the logarithm of the number of actions, a single figure.
	const hopeless = 20
	if loss := (stats.PolicyLoss + stats.ValueLoss) / float64(max(1, stats.Updates)); !(loss < hopeless) || !t.Online.Finite() {
		return fmt.Errorf("%w by step %d, with a loss of %.3g: resume with a lower optimizer.learning_rate", learner.ErrDiverged, t.Steps, loss)
	}
	return nil
}

func (t *Trainer) shard(board, place, size int) (*Shard, error) {
	if t.shards[board][place] == nil {
		shard := NewShard(t.pool.Boards[board].Game, t.pool.OnBoard(board, t.Online), t.pool.OnBoard(board, t.Average))
		var err error
		if shard.gradient, err = models.NewGradientOf(t.objective, shard.online, size, t.settings.BatchSize); err != nil {
			return nil, err
		}
		shard.work = float64(size) * selfplay.SampleWork(shard.online)
		t.shards[board][place] = shard
	}
	return t.shards[board][place], nil
}
