// Sarsa is the pounce command with one more learner: tabular SARSA.
package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/cmd/cli"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/learner"
)

// settings are the keys sarsa.step_size and sarsa.anneal.
type settings struct {
	StepSize float64 `yaml:"step_size" validate:"gt=0,max=1"`
	// Anneal lowers selfplay.epsilon to zero as the budget is spent.
	Anneal bool `yaml:"anneal"`
}

func main() {
	learner.Register(learner.Definition[settings]{
		Name:     "sarsa",
		Settings: settings{StepSize: 0.5, Anneal: true},
		Reads:    []string{"selfplay.epsilon", "selfplay.discount"},
		Defaults: func(c *configs.Config) { c.SelfPlay.Epsilon, c.SelfPlay.Generation = 0.3, 500 },
		New:      newSarsa,
	})
	cli.Main()
}

type sarsa struct {
	learner.Setup
	settings
	table  *models.Table
	folder *env.Folder
}

func newSarsa(setup learner.Setup, own settings) (learner.Learner, error) {
	start, ok := setup.Game.Start(env.Rand(0)).(env.Keyed)
	if !ok {
		return nil, errors.New("sarsa needs a game whose positions have keys")
	}
	return &sarsa{setup, own, models.NewTable(len(start.Key(nil, 0))), env.NewFolder(setup.Game)}, nil
}

func (s *sarsa) Model() *models.Checkpoint { return &models.Checkpoint{Table: s.table} }

func (s *sarsa) Adopt(from *models.Checkpoint) error {
	if from.Table == nil {
		return errors.New("sarsa can start only from a table")
	}
	s.table = from.Table
	return nil
}

func (s *sarsa) Advance(_ context.Context, generation learner.Generation) (stats learner.Stats, _ error) {
	epsilon := s.Config.SelfPlay.Epsilon
	if s.Anneal {
		epsilon *= 1 - generation.Progress
	}
	for number := generation.First; number < generation.First+generation.Games; number++ {
		// Randomness that depends only on the game's number lets a resumed run repeat an unbroken one.
		state := s.Game.Start(learner.Starts.Rand(s.Config.Seed, number)).(env.Keyed)
		rng := learner.Moves.Rand(s.Config.Seed, number)
		var moves []move
		for state.Outcome() == env.Ongoing {
			moves = append(moves, s.play(state, epsilon, rng))
		}
		stats.Count(state.Outcome(), len(moves))

		// Each move's Q goes toward that of the move that really came next.
		seat := state.ToMove()
		next := state.Outcome().Reward(seat)
		for _, m := range slices.Backward(moves) {
			_, q := s.table.Row(m.row)
			miss := float32(s.Config.SelfPlay.Discount)*learner.Sign(seat, m.seat)*next - q[m.choice]
			q[m.choice] += float32(s.StepSize) * miss
			next, seat = q[m.choice], m.seat
			stats.Add(learner.Stats{Updates: 1, ValueLoss: float64(miss * miss)})
		}
	}
	return stats, nil
}

// move is a place in the table, and the seat that chose it.
type move struct {
	row, choice int
	seat        env.Seat
}

// play makes an ε-greedy move. Symmetric positions share a row, which lists the moves of the
// folded position in ascending order.
func (s *sarsa) play(state env.Keyed, epsilon float64, rng *rand.Rand) move {
	key, symmetry := s.folder.Fold(state.Key)
	legal := state.Legal(nil)
	slices.SortFunc(legal, func(a, b env.Action) int { return int(s.Game.Image(a, symmetry) - s.Game.Image(b, symmetry)) })
	m := move{row: s.table.Find(key), choice: rng.IntN(len(legal)), seat: state.ToMove()}
	if m.row < 0 {
		var folded []uint16
		for _, action := range legal {
			folded = append(folded, uint16(s.Game.Image(action, symmetry)))
		}
		m.row = s.table.Add(key, folded)
	} else if rng.Float64() >= epsilon {
		_, q := s.table.Row(m.row)
		m.choice = slices.Index(q, slices.Max(q))
	}
	state.Play(legal[m.choice])
	return m
}
