// Package dqn is deep Q-learning (Mnih et al., 2015). A network gives the Q of each move, plays
// mostly by it, and learns from a replay that a move's Q is that of the best move which follows.
//
// It has a duelling head, Q = tanh(value + advantage), whose advantages are the network's logits and
// keep their mean; double Q-learning; and n-step targets over legal moves alone. Unlike the paper, its
// target network is the moving average of the weights and also plays, and its loss is a cross-entropy.
package dqn

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// Settings are the keys of the section dqn.
type Settings struct {
	// Steps is the n of n-step returns.
	// Paper: DQN 1.
	Steps int `yaml:"steps" validate:"min=1,max=1000"`
	// Temperature spreads the choice among moves of nearly equal Q. Zero always takes the best.
	Temperature float64 `yaml:"temperature" validate:"min=0,max=100"`
}

func init() {
	learner.Register(learner.Definition[Settings]{
		Name:     string(configs.DQN),
		Settings: Settings{Steps: 3, Temperature: 0.05},
		Reads:    []string{"selfplay", "network", "optimizer", "replay"},
		Defaults: func(c *configs.Config) {
			c.SelfPlay.Epsilon, c.Optimizer.LearningRate, c.Replay.Positions = 0.05, 0.002, 50_000
		},
		New: newDQN,
	})
}

type dqn struct {
	neural.Kit
	Settings
}

func newDQN(setup learner.Setup, settings Settings) (_ learner.Learner, err error) {
	d := &dqn{Settings: settings}
	d.Kit, err = neural.NewKit(setup, models.QHead, models.QObjective(setup.Config.Optimizer.ValueWeight), selfplay.VectorActors(d.choose))
	return d, err
}

// Advance is one generation: play, store, sample, step, and update the target network.
func (d *dqn) Advance(ctx context.Context, generation learner.Generation) (learner.Stats, error) {
	episodes, stats, err := d.Pool.Play(ctx, generation)
	if err != nil {
		return stats, err
	}
	// The other cores play the next generation meanwhile, on the average as it is now.
	d.Pool.Publish(d.Trainer.Average)
	wait := d.Pool.PlayAhead(ctx, generation)
	defer wait()
	// The curriculum, in a game that has one.
	d.Pool.AdjustHandicap(stats)

	// An interrupt leaves the steps a moment to end, so that the generation can be saved whole.
	ctx, cancel := selfplay.WithGrace(ctx)
	defer cancel()
	d.Replay.Add(episodes, generation.First)
	for d.Replay.Due() {
		batch := d.Replay.Sample(d.Trainer.NextStep())
		if err := d.Trainer.Step(ctx, batch, d.fillExample, generation.Progress, &stats); err != nil {
			return stats, err
		}
		d.Trainer.UpdateAverage(1)
	}
	return stats, d.Trainer.CheckLoss(stats)
}

// choose plays at random now and then, and otherwise draws from softmax(advantage / temperature),
// which among a hundred moves tries the promising ones far more often than ε alone would.
func (d *dqn) choose(c selfplay.Choice) (action env.Action, target selfplay.Target, learned bool) {
	if c.InOpening || c.Rand.Float64() < d.Config.SelfPlay.Epsilon {
		return c.Any(), selfplay.Target{Explored: true}, true
	}
	return c.Legal[inference.Sample(c.Logits, d.Temperature, c.Rand)], selfplay.Target{}, true
}

func (d *dqn) fillExample(shard *neural.Shard, sample *neural.Sample, example *models.Example) {
	shard.Seek(sample)
	shard.Observe(example.Observation, sample.Symmetry)
	made := env.Action(sample.Episode.Moves[sample.Target().Ply])
	example.Actions = append(example.Actions[:0], int(shard.Game.Image(made, sample.Symmetry)))
	example.Value = d.target(shard.State, sample, shard.Evaluate)
}

// target plays on from a sample's position, and returns the n-step target of the move made there:
//
//	y = γᵏ · sign · Q_target(s′, argmax Q_online(s′, ·))
//
// k counts both seats' moves up to s′. The only reward is the result,
// which takes the place of that Q if the game is over at s′.
func (d *dqn) target(state env.State, sample *neural.Sample, evaluate func() (online, target neural.Outputs)) float32 {
	seat, moves := state.ToMove(), sample.Episode.Moves[sample.Target().Ply:d.horizon(sample)]
	for _, move := range moves {
		sample.Episode.Play(state, move)
	}
	value := state.Outcome().Reward(state.ToMove())
	if legal := state.Legal(nil); len(legal) > 0 {
		online, target := evaluate()
		best := slices.MaxFunc(legal, func(a, b env.Action) int { return cmp.Compare(online.Logits[a], online.Logits[b]) })
		value = models.Tanh(target.Value + target.Logits[best])
	}
	return float32(math.Pow(d.Config.SelfPlay.Discount, float64(len(moves)))) * learner.Sign(state.ToMove(), seat) * value
}

// horizon returns the ply of s′: n of the learner's moves on, or sooner at a random move, whose
// outcome is not the policy's.
func (d *dqn) horizon(sample *neural.Sample) int {
	for ahead, later := range sample.Episode.Targets[sample.Index+1:] {
		if ahead+1 == d.Steps || later.Explored {
			return later.Ply
		}
	}
	return len(sample.Episode.Moves)
}
