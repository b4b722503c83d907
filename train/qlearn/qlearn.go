// Package qlearn is tabular Q-learning (Watkins, 1989) by self-play, through the gym interface.
//
// A table holds the Q of each move, with a row for each position up to symmetry, and serves both
// seats. A game is played ε-greedily, and then each of its moves is updated, from the last to the first:
//
//	Q(s, a) += α · (γ · sign · max Q(s′, ·) − Q(s, a))
//
// A value belongs to the seat that moves, so sign is -1 where the seat changes. In self-play with dice,
// the target is its expectation over the rolls, which has no noise to average out. That needs no
// sample, so every move of the position is updated.
package qlearn

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

type qLearner struct {
	Settings
	config configs.Config
	game   *env.Game
	folder *env.Folder
	table  *models.Table
	// past is a copy of the table from when pastGames were played, or nil unless the lineup has past.
	past      *models.Table
	pastGames int
	lineup    *selfplay.Lineup
	// opponents is nil until it is needed, and again when past changes.
	opponents *selfplay.Opponents
	// gym is the current game's, and selfGym serves all those of self-play.
	gym, selfGym *env.Env

	// These count the positions met lately, by whether the table had them.
	known, unknown int

	visits   []visit
	images   []uint16
	forecast env.Forecast
	after    env.Keyed
}

// visit is one move of the current episode.
type visit struct {
	// row is -1 for a position that the table had no room for.
	row, choice int
	ply         int
	seat        env.Seat
}

func newQLearner(setup learner.Setup, settings Settings) (learner.Learner, error) {
	game := setup.Game
	keyed, ok := game.Start(env.Rand(0)).(env.Keyed)
	if !ok {
		return nil, spec.Errorf("qlearning needs positions with keys (env.Keyed), which %s lacks: use another algorithm", game.Spec())
	}
	lineup, err := selfplay.NewLineup(setup)
	table := models.NewTable(len(keyed.Key(nil, 0)))
	table.Unfolded = !setup.Config.SelfPlay.Symmetries
	return &qLearner{Settings: settings, config: setup.Config, game: game, lineup: lineup, after: keyed, folder: env.NewFolder(game), table: table}, err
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
func (l *qLearner) Advance(ctx context.Context, generation learner.Generation) (stats learner.Stats, err error) {
	ctx, cancel := selfplay.WithGrace(ctx)
	defer cancel()
	l.unknown, l.known = l.unknown/2, l.known/2
	rng := learner.Moves.Rand(l.config.Seed, generation.First)
	if err := l.seatOpponents(generation.First); err != nil {
		return stats, err
	}
	for i := range generation.Games {
		last, err := l.play(ctx, generation.First+i, rng)
		if ctx.Err() != nil {
			return stats, selfplay.ErrCutShort
		}
		if err != nil {
			return stats, err
		}
		stats.Count(last.Info.Outcome, len(l.visits))
		l.backUp(&last, &stats)
	}
	return stats, nil
}

// Warning implements [learner.Warner].
func (l *qLearner) Warning() string {
	met := l.known + l.unknown
	if 10*l.unknown <= met {
		return ""
	}
	remedy := "train on more games"
	if l.table.Bytes() >= l.Megabytes<<20 {
		remedy = "raise table.megabytes"
	}
	return fmt.Sprintf("the table does not cover %s: %d%% of the positions in its last games were new to it. Take a smaller board, %s, or use a network",
		l.game.Spec(), 100*l.unknown/met, remedy)
}

func (l *qLearner) play(ctx context.Context, number int, rng *rand.Rand) (env.Step, error) {
	pairing := l.opponents.Pair(number)
	l.gym = l.gymFor(ctx, pairing)
	l.visits = l.visits[:0]
	opening := selfplay.DrawOpening(&l.config.SelfPlay, rng)
	step, err := l.gym.Reset(learner.Starts.Seed(l.config.Seed, number))
	for err == nil && !step.Done() {
		legal, seat, ply := step.Info.Legal, step.Info.ToMove, len(step.Info.Moves)
		row, symmetry := l.rowOf(legal, pairing.Trains(seat))
		choice := rng.IntN(len(legal))
		action := legal[choice]
		if row >= 0 {
			actions, values := l.table.Row(row)
			if ply >= opening[seat] && rng.Float64() >= l.config.SelfPlay.Epsilon {
				choice = greatest(values, rng)
			}
			action = l.preimage(legal, env.Action(actions[choice]), symmetry)
		}
		if pairing.Trains(seat) {
			l.visits = append(l.visits, visit{row: row, choice: choice, ply: ply, seat: seat})
		}
		step, err = l.gym.Step(action)
	}
	return step, err
}

// rowOf finds the row of the current position, making it if asked and there is room.
func (l *qLearner) rowOf(legal []env.Action, orMake bool) (row, symmetry int) {
	key, symmetry := l.folder.Fold(l.gym.State().(env.Keyed).Key)
	row = l.table.Find(key)
	if row >= 0 {
		l.known++
	} else if orMake {
		l.unknown++
	}
	if row >= 0 || !orMake || l.table.Bytes() >= l.Megabytes<<20 {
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
		if row, _ := l.rowOf(last.Info.Legal, l.config.SelfPlay.Seat == ""); row >= 0 {
			_, values := l.table.Row(row)
			ahead = slices.Max(values)
		}
	}
	ply, stepSize := len(last.Info.Moves), float32(l.StepSize)
	for _, visit := range slices.Backward(l.visits) {
		ahead *= selfplay.Discount(l.config.SelfPlay.Discount, ply-visit.ply) * learner.Sign(seat, visit.seat)
		seat, ply = visit.seat, visit.ply
		if visit.row < 0 {
			continue
		}
		actions, values := l.table.Row(visit.row)
		if l.game.HasDice() && l.gym == l.selfGym && l.config.SelfPlay.Seat == "" {
			for i, action := range actions {
				if target := float32(l.config.SelfPlay.Discount) * l.expected(visit.row, env.Action(action)); i == visit.choice {
					ahead = target
				} else {
					values[i] += stepSize * (target - values[i])
				}
			}
		}
		miss := ahead - values[visit.choice]
		// Written so that a step of 1 stores the target exactly, and equal moves stay equal.
		values[visit.choice] = ahead - (1-stepSize)*miss
		ahead = slices.Max(values)
		stats.Updates++
		stats.ValueLoss += float64(miss * miss)
	}
}

// expected is what a move of a row leads to, over the rolls that follow it.
func (l *qLearner) expected(row int, action env.Action) float32 {
	l.after.SetKey(l.table.Key(row))
	seat := l.after.ToMove()
	l.after.Play(action)
	return l.forecast.Expect(l.after, seat, func(state env.State) float32 {
		key, _ := l.folder.Fold(state.(env.Keyed).Key)
		if row := l.table.Find(key); row >= 0 {
			_, values := l.table.Row(row)
			return slices.Max(values)
		}
		// A new position is taken to be a little better than this one, so that it gets visited.
		const curiosity = 0.1
		_, values := l.table.Row(row)
		return learner.Sign(seat, state.ToMove()) * min(1, slices.Max(values)+curiosity)
	})
}
