// Package rollout makes an on-policy learner out of a loss and an update.
//
// The learner plays each generation by drawing moves from its network's policy, as the section
// selfplay says: against itself or its opponents, on its boards, with its openings and its
// curriculum, here or on a cluster. The update then says what to learn from each move, and the
// learner steps as the section optimizer says. Both are done by the code that does them for
// AlphaZero and DQN, so a seed gives the same bytes on any number of workers and after a resume.
package rollout

import (
	"cmp"
	"context"
	"fmt"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// Rollout is one training game.
type Rollout struct {
	// Steps are the moves that the policy drew in the seats being trained, in order. Those of an
	// opponent or a random opening are left out, so there may be none.
	Steps []Step
	// Plies counts all the moves.
	Plies int
	// Result is the first seat's: 1, 0 or -1. If selfplay.max_moves cut the game short, it is the
	// network's value of the last position.
	Result float32
}

// Step is a move, and what the network that drew it made of its position.
type Step struct {
	// Ply is the number of moves made before it.
	Ply  int
	Seat env.Seat
	// LogProb is the logarithm of the move's probability among the legal ones.
	LogProb float32
	// Value is that of the position to Seat, from -1 to 1.
	Value float32

	game   *neural.Sample
	number int
}

// Sample is a step and its targets. The objective gets it as a [models.Example] with this Value and
// Extra, whose Actions are the legal moves, and whose Policy is 1 for the move made and 0 for the rest.
type Sample struct {
	Step  Step
	Value float32
	Extra []float32
}

// Update learns from a generation by calling epoch, which trains once on each sample, in shuffled
// minibatches, under the random symmetry that its step was played under. It must return any error of
// epoch. It must keep nothing for its next call, since that would not be saved with the run.
type Update func(rollouts []Rollout, epoch func([]Sample) error) error

// NewLearner returns a learner with a fresh network, for [learner.Definition.New]. The definition
// must read the sections network and optimizer, and should read selfplay.
func NewLearner(setup learner.Setup, objective models.Objective, update Update) (learner.Learner, error) {
	if !setup.Config.Reads("network") || !setup.Config.Reads("optimizer") {
		return nil, fmt.Errorf(`%s learns from rollouts, so its Reads must list "network" and "optimizer"`, setup.Config.Algorithm)
	}
	kit, err := neural.NewKit(setup, models.PolicyHead, objective, selfplay.TurningActors(choose))
	return &onPolicy{kit, update}, err
}

type onPolicy struct {
	neural.Kit
	update Update
}

// Advance plays a generation and hands it to the update. It plays nothing ahead: games from weights
// that are one update old make such a learner much slower.
func (l *onPolicy) Advance(ctx context.Context, generation learner.Generation) (learner.Stats, error) {
	episodes, stats, err := l.Pool.Play(ctx, generation)
	if err != nil {
		return stats, err
	}
	l.Pool.AdjustHandicap(stats)
	defer l.Pool.Publish(l.Trainer.Average)
	rollouts := make([]Rollout, len(episodes))
	for i, episode := range episodes {
		rollouts[i] = rolloutOf(&neural.Sample{Episode: episode, Start: episode.Start(l.Pool.Boards[episode.Board].Game)})
	}
	ctx, cancel := selfplay.WithGrace(ctx)
	defer cancel()
	err = l.update(rollouts, func(samples []Sample) error { return l.epoch(ctx, samples, generation.Progress, &stats) })
	return stats, cmp.Or(err, l.Trainer.CheckLoss(stats))
}

// choose draws a move from the policy, and notes how likely that was.
func choose(c selfplay.Choice) (action env.Action, target selfplay.Target, learned bool) {
	if c.InOpening {
		return c.Any(), target, false
	}
	at := inference.Sample(c.Logits, 1, c.Rand)
	logit := c.Logits[at]
	return c.Legal[at], selfplay.Target{Seat: c.ToMove, Value: models.Tanh(c.Value), LogProb: logit - inference.Softmax(c.Logits)}, true
}

func rolloutOf(game *neural.Sample) Rollout {
	episode := game.Episode
	rollout := Rollout{Steps: make([]Step, len(episode.Targets)), Plies: len(episode.Moves), Result: episode.Outcome.Reward(0)}
	if episode.Outcome == env.Ongoing {
		rollout.Result = episode.Bootstrap
	}
	for i, target := range episode.Targets {
		rollout.Steps[i] = Step{Ply: target.Ply, Seat: target.Seat, LogProb: target.LogProb, Value: target.Value, game: game, number: i}
	}
	return rollout
}
