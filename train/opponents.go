package train

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
)

// Opponents opens the agents that a run's checkpoints are scored against, each once: the game's usual
// ones, those of evaluation.against, and those that it trains against. Their paths lead from a folder.
func Opponents(config configs.Config, game *env.Game, folder string) (opponents []*agents.Agent, err error) {
	for _, name := range slices.Concat(baselines.Usual(game), config.Evaluation.Against, config.TrainedAgainst()) {
		opponent, err := policy.Named(folder, name, game)
		if err != nil {
			return nil, fmt.Errorf("evaluation.against: %w", err)
		}
		if !slices.ContainsFunc(opponents, func(other *agents.Agent) bool { return other.Name == opponent.Name }) {
			opponents = append(opponents, opponent)
		}
	}
	return opponents, nil
}

// tryPrograms gives each exec: opponent a game against random, so that a broken one is found before any training.
func tryPrograms(ctx context.Context, config configs.Config) error {
	game, err := env.Make(config.Game)
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(config.TrainedAgainst(), config.Evaluation.Against) {
		if policy.KindOf(name, game) != policy.Exec {
			continue
		}
		program, err := agents.New(name, game)
		random, randomErr := agents.New("random", game)
		if err := cmp.Or(err, randomErr); err != nil {
			return err
		}
		if _, err := eval.Against(ctx, random, []*agents.Agent{program}, eval.Options{Games: 1, Workers: 1, Seats: config.SelfPlay.Seats(game)}); err != nil {
			return err
		}
	}
	return nil
}

// trainedSeats returns the one seat that a run trains, or nil for both. It is one if selfplay.seat
// says so, or if every opponent plays only the other.
func (r *run) trainedSeats() []env.Seat {
	settings, names := r.config.SelfPlay, r.config.TrainedAgainst()
	if settings.Seat != "" || len(names) < len(settings.Lineup()) {
		return settings.Seats(r.game)
	}
	var taken []env.Seat
	for _, name := range names {
		// Only a baseline can lack a seat.
		agent, err := baselines.Named(name, r.game)
		if err != nil {
			return nil
		}
		taken = append(taken, agent.Seats()...)
	}
	if taken = slices.Compact(taken); len(taken) == 1 {
		return []env.Seat{taken[0].Other()}
	}
	return nil
}

// playsItself says that a run learns both seats, at least in part against its own policy.
func (r *run) playsItself() bool {
	return r.config.SelfPlay.Seat == "" && len(r.config.TrainedAgainst()) < len(r.config.SelfPlay.Lineup())
}
