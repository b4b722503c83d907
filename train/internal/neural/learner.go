// Package neural is what the learners that train a network have in common: generations played
// ahead on fixed weights, the replay, the curriculum, and sharded steps of the optimiser.
package neural

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/learn"
	"github.com/pounce/pounce/train/learner"
)

// Learner trains a network by a method.
type Learner struct {
	config configs.Config
	game   *env.Game
	cores  cores

	online, average *models.Network
	optimizer       *models.Optimizer
	shards          []shard
	gradients       []*models.Gradient
	replay          replay
	// examplesDue is how many more examples to train on, so that each position is used replay.reuse times.
	examplesDue float64
	// handicap is the level of the curriculum.
	handicap float64

	// The next generation is played on players.network with nextHandicap, and kept in ahead.
	players      *players
	nextHandicap float64
	ahead        []*Episode
}

type shard struct {
	collator Collator
	samples  []Sample
	loss     models.Loss
}

// New returns a learner with a fresh network. Config.Workers must be positive.
func New(config configs.Config, game *env.Game, method Method) (*Learner, error) {
	online, err := learner.Setup{Config: config, Game: game}.NewNetwork(method.Head())
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(checkBatch(config.Optimizer, online), checkEpisodes(config, game, method.Head())); err != nil {
		return nil, err
	}
	batch := config.Optimizer.BatchSize
	l := &Learner{
		config: config, game: game, cores: make(cores, config.Workers),
		online: online, average: online.Clone(), optimizer: models.NewOptimizer(online),
		replay:   replay{game: game, capacity: config.Replay.Positions},
		handicap: 1, nextHandicap: 1,
	}
	l.players = newPlayers(method, online.Clone(), l.cores)
	for i, shards := 0, min(batch, config.Optimizer.Shards); i < shards; i++ {
		size := (batch + i) / shards
		gradient, err := models.NewGradientOf(method.Objective(), online, size, batch)
		if err != nil {
			return nil, err
		}
		l.gradients = append(l.gradients, gradient)
		l.shards = append(l.shards, shard{collator: method.NewCollator(online, l.average), samples: make([]Sample, size)})
	}
	return l, nil
}

// GamesAtOnce is that of the method.
func (l *Learner) GamesAtOnce() int { return l.players.method.GamesAtOnce() }

// PlayWith has the games played elsewhere.
func (l *Learner) PlayWith(play Play) { l.players.remote = play }

// Close closes the actors.
func (l *Learner) Close() { l.players.close() }

// Model returns the moving average of the weights.
func (l *Learner) Model() *models.Checkpoint { return &models.Checkpoint{Network: l.average} }

// Advance learns from a generation while the other cores play the next, on the weights as
// they were before.
func (l *Learner) Advance(ctx context.Context, generation learner.Generation) (learner.Stats, error) {
	episodes := l.ahead
	if len(episodes) != generation.Games {
		var err error
		if episodes, err = l.players.play(ctx, generation.First, generation.Games, l.nextHandicap); err != nil {
			return learner.Stats{}, learn.UnplayedError{Cause: err}
		}
	}
	copy(l.players.network.Parameters, l.average.Parameters)
	l.nextHandicap, l.ahead = l.handicap, nil

	l.cores.take()
	played := make(chan struct{})
	go func() {
		defer close(played)
		// A generation that fails here is played again by the next call, which reports why.
		if ahead, err := l.players.play(ctx, generation.First+generation.Games, generation.Next, l.nextHandicap); err == nil {
			l.ahead = ahead
		}
	}()
	stats, err := l.learn(episodes, generation.Progress)
	l.cores.give()
	<-played
	return stats, err
}

func (l *Learner) learn(episodes []*Episode, progress float64) (stats learner.Stats, err error) {
	for _, episode := range episodes {
		l.replay.add(episode)
		stats.Count(episode.Outcome, len(episode.Targets))
	}
	l.adjustHandicap(stats)
	optimizer := &l.config.Optimizer
	rate := optimizer.LearningRate * (1 - progress*(1-optimizer.FinalRate))
	l.examplesDue += l.config.Replay.Reuse * float64(stats.Positions)
	for ; l.examplesDue >= float64(optimizer.BatchSize); l.examplesDue -= float64(optimizer.BatchSize) {
		loss, err := l.step(rate)
		if err != nil {
			return stats, err
		}
		stats.Add(learner.Stats{Updates: 1, PolicyLoss: loss.Policy, ValueLoss: loss.Value})
	}
	// A sound loss is below the logarithm of the number of actions, a single figure.
	const hopeless = 20
	if loss := (stats.PolicyLoss + stats.ValueLoss) / float64(max(1, stats.Updates)); !(loss < hopeless) || !l.online.Finite() {
		return stats, fmt.Errorf("%w by step %d, with a loss of %.3g: %w",
			learner.ErrDiverged, l.optimizer.Steps, loss, spec.HintLowerRate)
	}
	return stats, nil
}

// adjustHandicap steers toward starts from which the helped seat wins often enough to learn from.
func (l *Learner) adjustHandicap(stats learner.Stats) {
	if l.game.Handicap == nil {
		return
	}
	const perWin = 1.0 / 200
	surplus := float64(stats.Wins[l.game.Handicap.Seat]) - l.config.SelfPlay.Curriculum*float64(stats.Games)
	l.handicap = math.Max(0, math.Min(1, l.handicap-perWin*surplus))
}

func (l *Learner) step(rate float64) (loss models.Loss, err error) {
	err = l.cores.each(len(l.shards), func(i int) (err error) {
		shard, rng := &l.shards[i], learner.Batches.Rand(l.config.Seed, l.optimizer.Steps*len(l.shards)+i)
		for j := range shard.samples {
			shard.samples[j] = l.replay.sample(rng)
		}
		shard.collator.Collate(l.gradients[i].Examples, shard.samples)
		shard.loss, err = l.gradients[i].Compute()
		return err
	})
	if err != nil {
		return loss, err
	}
	for _, shard := range l.shards {
		loss.Policy, loss.Value = loss.Policy+shard.loss.Policy, loss.Value+shard.loss.Value
	}

	// The rate warms up while the moments settle, and the average is short while the run is.
	const warmUpSteps, averagedShare = 50, 0.1
	steps := float64(l.optimizer.Steps + 1)
	l.optimizer.Step(l.gradients, rate*math.Min(1, steps/warmUpSteps), l.config.Optimizer.WeightDecay)
	l.average.Blend(l.online, float32(math.Max(1-l.config.Optimizer.Average, 1/(1+averagedShare*steps))))
	return loss, nil
}
