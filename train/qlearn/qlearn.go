// Package qlearn is tabular Q-learning by self-play, through the gym interface. One table
// serves both seats, with a row for each position up to symmetry.
package qlearn

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/learn"
	"github.com/pounce/pounce/train/learner"
)

type qLearner struct {
	config configs.Config
	game   *env.Game
	gym    *env.Env
	folder *env.Folder
	table  *models.Table

	visits []visit
	images []uint16
}

// visit is one move of the current episode.
type visit struct {
	// row is -1 for a position that the table had no room for.
	row, choice int
	seat        env.Seat
}

func init() {
	learner.Register(learner.Definition[struct{}]{
		Name: string(configs.QLearning),
		New:  func(setup learner.Setup, _ struct{}) (learner.Learner, error) { return New(setup.Config, setup.Game) },
	})
}

// New returns the learner, for package train.
func New(config configs.Config, game *env.Game) (learn.Learner, error) {
	keyed, ok := game.Start(env.Rand(0)).(env.Keyed)
	if !ok {
		return nil, spec.Errorf("qlearning needs positions with keys (env.Keyed), which %s lacks: use another algorithm", game.Spec())
	}
	return &qLearner{
		config: config, game: game, folder: env.NewFolder(game), table: models.NewTable(len(keyed.Key(nil, 0))),
		gym: env.New(game, env.Settings{MaxMoves: config.SelfPlay.MaxMoves, SkipObservation: true}),
	}, nil
}

func (l *qLearner) Model() *models.Checkpoint { return &models.Checkpoint{Table: l.table} }

func (l *qLearner) Adopt(from *models.Checkpoint) error {
	if from.Table == nil {
		return spec.Errorf("it was trained by %s, not %s: set algorithm=%[1]s", from.Algorithm, l.config.Algorithm)
	}
	l.table = from.Table
	return nil
}

// Advance runs on one core: every game changes the table that the next one reads.
func (l *qLearner) Advance(_ context.Context, generation learner.Generation) (stats learner.Stats, err error) {
	rng := learner.Moves.Rand(l.config.Seed, generation.First)
	for i := range generation.Games {
		last, err := l.play(learner.Starts.Seed(l.config.Seed, generation.First+i), rng)
		if err != nil {
			return stats, err
		}
		stats.Count(last.Info.Outcome, len(l.visits))
		l.backUp(&last, &stats)
	}
	return stats, nil
}

func (l *qLearner) play(seed uint64, rng *rand.Rand) (env.Step, error) {
	l.visits = l.visits[:0]
	opening := learn.DrawOpening(&l.config.SelfPlay, rng)
	step, err := l.gym.Reset(seed)
	for err == nil && !step.Done() {
		legal := step.Info.Legal
		row, symmetry := l.rowOf(legal)
		choice := rng.IntN(len(legal))
		action := legal[choice]
		if row >= 0 {
			actions, values := l.table.Row(row)
			if len(l.visits) >= opening[step.Info.ToMove] && rng.Float64() >= l.config.SelfPlay.Epsilon {
				choice = greatest(values, rng)
			}
			action = l.preimage(legal, env.Action(actions[choice]), symmetry)
		}
		l.visits = append(l.visits, visit{row: row, choice: choice, seat: step.Info.ToMove})
		step, err = l.gym.Step(action)
	}
	return step, err
}

// rowOf finds the row of the current position, making it if there is room.
func (l *qLearner) rowOf(legal []env.Action) (row, symmetry int) {
	key, symmetry := l.folder.Fold(l.gym.State().(env.Keyed).Key)
	row = l.table.Find(key)
	if row >= 0 || l.table.Bytes() >= l.config.Table.Megabytes<<20 {
		return row, symmetry
	}
	l.images = l.images[:0]
	for _, action := range legal {
		l.images = append(l.images, uint16(l.game.Image(action, symmetry)))
	}
	slices.Sort(l.images)
	return l.table.Add(key, l.images), symmetry
}

func (l *qLearner) preimage(legal []env.Action, image env.Action, symmetry int) env.Action {
	for _, action := range legal {
		if l.game.Image(action, symmetry) == image {
			return action
		}
	}
	// Two positions share a key. The environment will refuse the move.
	return image
}

// greatest returns the index of the greatest value, drawing among equals.
func greatest(values []float32, rng *rand.Rand) int {
	top, ties := slices.Max(values), 0
	for _, value := range values {
		if value == top {
			ties++
		}
	}
	skip := rng.IntN(ties)
	for i := 0; ; i++ {
		if values[i] != top {
			continue
		}
		if skip == 0 {
			return i
		}
		skip--
	}
}

// backUp replays the episode from its end, so that one pass carries the result to its start.
func (l *qLearner) backUp(last *env.Step, stats *learner.Stats) {
	seat := last.Info.ToMove
	ahead := last.Info.Outcome.Reward(seat)
	if last.Truncated {
		if row, _ := l.rowOf(last.Info.Legal); row >= 0 {
			_, values := l.table.Row(row)
			ahead = slices.Max(values)
		}
	}
	discount, stepSize := float32(l.config.SelfPlay.Discount), float32(l.config.Table.StepSize)
	for _, visit := range slices.Backward(l.visits) {
		ahead, seat = discount*learner.Sign(seat, visit.seat)*ahead, visit.seat
		if visit.row < 0 {
			continue
		}
		_, values := l.table.Row(visit.row)
		miss := ahead - values[visit.choice]
		// Written so that a step of 1 stores the target exactly, and equal moves stay equal.
		values[visit.choice] = ahead - (1-stepSize)*miss
		ahead = slices.Max(values)
		stats.Updates++
		stats.ValueLoss += float64(miss * miss)
	}
}
