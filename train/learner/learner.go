// Package learner is the contract between the training loop and a learning algorithm.
//
// The loop owns the budget, the scoring, the checkpoints and the run's directory. A learner only
// plays a generation of games and learns from it. Once [Register] has named it, a config can
// choose it, and it is trained, resumed and tuned like the built-in ones.
package learner

import (
	"context"
	"encoding/gob"
	"errors"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
)

// Learner learns a game, one generation of games at a time. If it has a method Close, the loop
// calls that last.
type Learner interface {
	// Advance plays a generation, learns from it, and counts each of its games in the stats. It
	// may give up when ctx ends only if it has changed nothing, since the loop then saves it.
	Advance(ctx context.Context, generation Generation) (Stats, error)
	// Model returns a new checkpoint with its network or table set, which is valid until the next
	// Advance. The loop fills in the game, the encoder and the like.
	Model() *models.Checkpoint
	// Adopt starts a new learner from what a checkpoint has learned, or says why it cannot. The
	// checkpoint fits the game, and has a table if Model has, or else a network of the same shape.
	Adopt(*models.Checkpoint) error
}

// Saver is a Learner that needs more than its model to go on, such as an optimiser's moments. Any
// other is resumed by being given its last model to Adopt.
type Saver interface {
	Learner
	// Save writes all that the learner would need to go on, and Restore reads it into a new one.
	Save(*gob.Encoder) error
	Restore(*gob.Decoder) error
}

// Warner is a Learner that can tell when a run's scores will mislead.
type Warner interface {
	// Warning is asked for when the run ends. It is empty if all is well.
	Warning() string
}

// ErrDiverged is wrapped by an error of Advance to say that the loss has blown up. The run then
// resumes from an earlier state.
var ErrDiverged = errors.New("training diverged")

// Generation is a span of a run's games.
type Generation struct {
	// First is the index of its first game.
	First, Games int
	// Next is the size of the generation after it, which a learner may play ahead.
	Next int
	// Progress is the share of the budget that is spent.
	Progress float64
}

// Stats are sums over some games and the updates made from them.
type Stats struct {
	Games, Positions int
	// Wins is by seat, and CutOff counts the games that had not ended.
	Wins   [2]int
	CutOff int
	// Updates is the number of losses that PolicyLoss, ValueLoss and Drift sum.
	Updates               int
	PolicyLoss, ValueLoss float64
	Drift                 models.Drift
	// Work is what they cost, in the seconds of budget.work. Only the built-in tools count it.
	Work float64
}

// Count adds a game.
func (s *Stats) Count(outcome env.Outcome, positions int) {
	s.Games++
	s.Positions += positions
	if outcome == env.Ongoing {
		s.CutOff++
	}
	for seat := range s.Wins {
		if outcome == env.Win(env.Seat(seat)) {
			s.Wins[seat]++
		}
	}
}

// Add adds other stats.
func (s *Stats) Add(other Stats) {
	s.Games, s.Positions = s.Games+other.Games, s.Positions+other.Positions
	s.Work, s.CutOff = s.Work+other.Work, s.CutOff+other.CutOff
	s.Wins = [2]int{s.Wins[0] + other.Wins[0], s.Wins[1] + other.Wins[1]}
	s.Updates, s.PolicyLoss, s.ValueLoss = s.Updates+other.Updates, s.PolicyLoss+other.PolicyLoss, s.ValueLoss+other.ValueLoss
	s.Drift.Add(other.Drift, 1)
}

// Sign turns a value for one seat into a value for another.
func Sign(from, to env.Seat) float32 {
	if from == to {
		return 1
	}
	return -1
}
