// Package neural is what the learners that train a network have in common: generations played
// on fixed weights, the curriculum, and sharded steps of the optimiser, on a replay or on the
// newest generation alone.
package neural

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/learn"
	"github.com/pounce/pounce/train/learner"
)

// Learner trains a network by a method.
type Learner struct {
	config configs.Config
	game   *env.Game
	cores  cores
	// update is nil unless the learner is on-policy.
	update Update

	online, average *models.Network
	optimizer       *models.Optimizer
	// lanes has one for each board, and gradients and losses one for each shard of a batch.
	lanes     []*lane
	gradients []*models.Gradient
	losses    []models.Loss
	history   history
	// examplesDue is how many more examples to train on, so that each position is used replay.reuse times.
	examplesDue float64
	// handicap is the level of the curriculum.
	handicap float64

	// The next generation is played on players.weights with nextHandicap, and kept in ahead.
	players      *players
	nextHandicap float64
	ahead        []*Episode
}

// New returns a learner with a fresh network. Config.Workers must be positive.
func New(setup learner.Setup) (*Learner, error) {
	boards, err := NewBoards(setup)
	if err != nil {
		return nil, err
	}
	return newLearner(boards, nil)
}

func newLearner(boards *Boards, update Update) (*Learner, error) {
	setup := boards.setup
	weights, err := boards.NewWeights()
	if err != nil {
		return nil, err
	}
	config, online := setup.Config, weights.Playing.Clone()
	shards := min(config.Optimizer.BatchSize, config.Optimizer.Shards)
	l := &Learner{
		config: config, game: setup.Game, cores: make(cores, config.Workers), update: update,
		online: online, average: online.Clone(), optimizer: models.NewOptimizer(online),
		gradients: make([]*models.Gradient, shards), losses: make([]models.Loss, shards),
		handicap: 1, nextHandicap: 1,
	}
	l.players = newPlayers(boards, weights, l.cores)
	for _, board := range boards.all {
		lane, err := l.newLane(boards, board)
		if err != nil {
			return nil, err
		}
		l.lanes = append(l.lanes, lane)
	}
	return l, nil
}

// GamesAtOnce is that of the method.
func (l *Learner) GamesAtOnce() int { return l.players.boards.GamesAtOnce() }

// PlayWith has the games played elsewhere.
func (l *Learner) PlayWith(play Play) { l.players.remote = play }

// Close closes the actors.
func (l *Learner) Close() { l.players.close() }

// Model returns the moving average of the weights.
func (l *Learner) Model() *models.Checkpoint { return &models.Checkpoint{Network: l.average} }

// Advance learns from a generation while the other cores play the next, on the weights as
// they were before. An on-policy learner plays nothing ahead: games from weights that are one
// update old make it learn much more slowly.
func (l *Learner) Advance(ctx context.Context, generation learner.Generation) (learner.Stats, error) {
	episodes := l.ahead
	if len(episodes) != generation.Games {
		var err error
		episodes, err = l.players.play(ctx, generation.First, generation.Games, l.nextHandicap)
		if err != nil {
			return learner.Stats{}, learn.UnplayedError{Cause: err}
		}
	}
	if l.update != nil {
		l.cores.take()
		defer l.cores.give()
		defer l.publish()
		return l.learn(ctx, episodes, generation)
	}
	l.publish()

	l.cores.take()
	played := make(chan struct{})
	go func() {
		defer close(played)
		// A generation that fails here is played again by the next call, which reports why.
		if ahead, err := l.players.play(ctx, generation.First+generation.Games, generation.Next, l.nextHandicap); err == nil {
			l.ahead = ahead
		}
	}()
	stats, err := l.learn(ctx, episodes, generation)
	l.cores.give()
	<-played
	return stats, err
}

// publish sets the weights and the curriculum for the next generation that is played.
func (l *Learner) publish() {
	copy(l.players.weights.Playing.Parameters, l.average.Parameters)
	if past := l.players.weights.Past; past != nil {
		l.history.add(l.average.Parameters)
		copy(past.Parameters, l.history.draw(l.config.Seed))
	}
	l.nextHandicap, l.ahead = l.handicap, nil
}

// round is the learning from one generation.
type round struct {
	ctx   context.Context
	rate  float64
	stats learner.Stats
}

func (l *Learner) learn(ctx context.Context, episodes []*Episode, generation learner.Generation) (learner.Stats, error) {
	ctx, cancel := learn.WithGrace(ctx)
	defer cancel()
	optimizer := &l.config.Optimizer
	r := &round{ctx: ctx, rate: optimizer.LearningRate * (1 - generation.Progress*(1-optimizer.FinalRate))}
	for _, episode := range episodes {
		r.stats.Count(episode.Outcome, len(episode.Targets))
	}
	l.adjustHandicap(r.stats)
	train := l.trainOnReplay
	if l.update != nil {
		train = l.trainOnPolicy
	}
	if err := train(r, episodes, generation.First); err != nil {
		return r.stats, err
	}
	return r.stats, l.checkLoss(r.stats)
}

// trainOnReplay adds a generation to the replay, and takes the steps that are then due.
func (l *Learner) trainOnReplay(r *round, episodes []*Episode, first int) error {
	for i, episode := range episodes {
		l.lanes[l.players.boards.of(first+i)].replay.add(episode)
	}
	if share := l.config.Replay.Share; share > 0 {
		kept := int(share * float64(first+len(episodes)) / float64(len(l.lanes)))
		for _, lane := range l.lanes {
			lane.replay.keepNewest(max(kept, len(episodes)))
		}
	}
	draw := func(shard int) *models.Gradient {
		rng := learner.Batches.Rand(l.config.Seed, l.optimizer.Steps*len(l.gradients)+shard)
		return l.drawLane(rng).fill(shard, rng)
	}
	batch := float64(l.config.Optimizer.BatchSize)
	l.examplesDue += l.config.Replay.Reuse * float64(r.stats.Positions)
	for ; l.examplesDue >= batch; l.examplesDue -= batch {
		if err := l.step(r, draw); err != nil {
			return err
		}
	}
	return nil
}

func (l *Learner) checkLoss(stats learner.Stats) error {
	// A sound loss is below the logarithm of the number of actions, a single figure.
	const hopeless = 20
	if loss := (stats.PolicyLoss + stats.ValueLoss) / float64(max(1, stats.Updates)); !(loss < hopeless) || !l.online.Finite() {
		return fmt.Errorf("%w by step %d, with a loss of %.3g: resume with a lower optimizer.learning_rate",
			learner.ErrDiverged, l.optimizer.Steps, loss)
	}
	return nil
}

// adjustHandicap steers toward starts from which the helped seat wins often enough to learn from.
func (l *Learner) adjustHandicap(stats learner.Stats) {
	helped := slices.IndexFunc(l.lanes, func(lane *lane) bool { return lane.replay.game.Handicap != nil })
	if helped < 0 {
		return
	}
	const perWin = 1.0 / 200
	surplus := float64(stats.Wins[l.lanes[helped].replay.game.Handicap.Seat]) - l.config.SelfPlay.Curriculum*float64(stats.Games)
	l.handicap = math.Max(0, math.Min(learn.MostHandicap(l.config), l.handicap-perWin*surplus))
}

// step trains on one batch. Fill gives each shard its examples, on any goroutine.
func (l *Learner) step(r *round, fill func(shard int) *models.Gradient) error {
	if r.ctx.Err() != nil {
		return learn.ErrCutShort
	}
	err := l.cores.each(len(l.gradients), func(i int) (err error) {
		l.gradients[i] = fill(i)
		l.losses[i], err = l.gradients[i].Compute()
		return err
	})
	if err != nil {
		return err
	}
	var loss models.Loss
	for _, part := range l.losses {
		loss.Policy, loss.Value = loss.Policy+part.Policy, loss.Value+part.Value
	}
	r.stats.Add(learner.Stats{Updates: 1, PolicyLoss: loss.Policy, ValueLoss: loss.Value})

	// The rate warms up while the moments settle, and the average is short while the run is.
	const warmUpSteps, averagedShare = 50, 0.1
	steps := float64(l.optimizer.Steps + 1)
	l.optimizer.Step(l.gradients, r.rate*math.Min(1, steps/warmUpSteps), l.config.Optimizer.WeightDecay)
	models.Blend(l.average, l.online, float32(math.Max(1-l.config.Optimizer.Average, 1/(1+averagedShare*steps))))
	return nil
}
