package train

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/store"
)

// Arm is one of several experiments whose configs differ in the value of one key.
type Arm struct {
	Dir    string
	Config configs.Config
}

// SettleArms returns the arms ready for [RunSeeds], or refuses them if one could not be trained, or compared with the rest on
// the first one's board. Unless the key is the algorithm, auto chooses one learner for them all.
func SettleArms(ctx context.Context, key string, arms []Arm, seeds []uint64, options Options) ([]Arm, error) {
	if key == "seed" || key == "workers" {
		return nil, spec.Errorf("%s says nothing of how good a config is: vary another key", key)
	}
	arms = slices.Clone(arms)
	shared := slices.Clone(contenders)
	for i, arm := range arms {
		candidates, err := arm.candidates(arms[0].Config.Game, options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", arm.Dir, err)
		}
		shared = slices.DeleteFunc(shared, func(algorithm configs.Algorithm) bool {
			return !slices.ContainsFunc(candidates, func(c configs.Config) bool { return c.Algorithm == algorithm })
		})
		for _, other := range arms[:i] {
			if err := arm.checkAgainst(other, key, candidates[0]); err != nil {
				return nil, err
			}
		}
	}
	var err error
	if key != "algorithm" && arms[0].Config.Algorithm == configs.Auto {
		if arms, err = withOneLearner(ctx, arms, shared, options); err != nil {
			return nil, err
		}
	}
	for _, arm := range arms {
		config, err := arm.Config.WithDefaults(StartDefaults(arm.Config))
		if place := store.Dir(arm.Dir); err == nil && config.Algorithm != configs.Auto {
			err = checkSameConfig(place, config, seeds)
		}
		if err != nil {
			return nil, err
		}
	}
	return arms, nil
}

// candidates lists what the arm's config may become, if that can be trained and then play on a board.
func (a Arm) candidates(board string, options Options) ([]configs.Config, error) {
	config, err := tryConfig(a.Config, options)
	if err != nil {
		return nil, err
	}
	candidates, err := candidatesOf(config, "")
	if err != nil || config.Game == board {
		return candidates, err
	}
	game, err := env.Make(board)
	if err != nil {
		return nil, err
	}
	var refusal error
	candidates = slices.DeleteFunc(candidates, func(candidate configs.Config) bool {
		r, err := newRun(candidate, "", Options{})
		if err == nil {
			defer r.close()
			_, err = agents.FromCheckpoint(string(candidate.Algorithm), r.model(), game, 0)
		}
		if err != nil {
			refusal = spec.Errorf("the arms are compared on the first one's board, %s, where this one could not play: %w", board, err)
		}
		return err != nil
	})
	if len(candidates) == 0 {
		return nil, refusal
	}
	return candidates, nil
}

// checkAgainst refuses two arms whose comparison would say nothing of the key. The arm's config may become settled.
func (a Arm) checkAgainst(other Arm, key string, settled configs.Config) error {
	ours, theirs := a.Config, other.Config
	if ours.Algorithm == configs.Auto && theirs.Algorithm == configs.Auto {
		// Only a learner's config holds the keys of its section.
		if as, err := theirs.As(settled.Algorithm); err == nil {
			ours, theirs = settled, as
		}
	}
	ourSeat, theirSeat := ours.SelfPlay.Seat, theirs.SelfPlay.Seat
	switch {
	case !ours.Reads(key):
		return spec.Errorf("%s has no effect on %s: vary another key", key, ours.Algorithm)
	case len(ours.Differences(theirs)) == 0:
		return spec.Errorf("%s and %s would have the same settings: give different values", other.Dir, a.Dir)
	case ourSeat != "" && theirSeat != "" && ourSeat != theirSeat:
		return spec.Errorf("%s and %s would train different seats, so they could not be compared", other.Dir, a.Dir)
	case !strings.HasPrefix(key, "budget.") && limit(ours.Budget) != limit(theirs.Budget):
		return spec.Errorf("%s and %s have different budgets by default: set budget.time or budget.games for them all", other.Dir, a.Dir)
	}
	return nil
}

// limit keeps only that which ends a run.
func limit(budget configs.Budget) configs.Budget {
	switch {
	case budget.Time > 0:
		return configs.Budget{Time: budget.Time}
	case budget.Work > 0:
		return configs.Budget{Work: budget.Work}
	}
	return budget
}

// withOneLearner gives the arms one of the learners that suit them all: that of the runs which are there, or else auto's choice.
func withOneLearner(ctx context.Context, arms []Arm, suit []configs.Algorithm, options Options) (_ []Arm, err error) {
	if len(suit) == 0 {
		return nil, spec.Errorf("no one learner takes all of those values: set algorithm, or vary that")
	}
	algorithm := suit[0]
	if len(suit) > 1 {
		begun := arms[max(0, slices.IndexFunc(arms, func(arm Arm) bool { return store.Dir(arm.Dir).IsExperiment() }))]
		chosen, err := chooseOnce(ctx, store.Dir(begun.Dir), begun.Config, options)
		if err != nil {
			return nil, err
		}
		algorithm = chosen.Algorithm
	}
	for i := range arms {
		if arms[i].Config, err = arms[i].Config.As(algorithm); err != nil {
			return nil, err
		}
	}
	return arms, nil
}
