package tune

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/study"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/internal/trial"
)

// open completes a plan with what its names stand for: its opponents, and the shape that it starts from.
func open(plan configs.Study) (configs.Study, error) {
	game, err := env.Make(plan.Base.Game)
	if err != nil {
		return plan, err
	}
	opponents, err := train.Opponents(plan.Base, game, "")
	if err != nil {
		return plan, err
	}
	var names []string
	for _, name := range plan.Tune.Against {
		opponent, err := agents.New(name, game)
		if err != nil {
			return plan, fmt.Errorf("tune.against: %w", err)
		}
		if !slices.Contains(names, opponent.Name) {
			names = append(names, opponent.Name)
		}
	}
	for i := 0; i < len(opponents) && len(plan.Tune.Against) == 0; i++ {
		names = append(names, opponents[i].Name)
	}
	plan.Tune.Against = names
	return plan.WithDefaults(train.StartDefaults(plan.Base))
}

// tryOpponents finds a broken opponent before it can fail every trial.
func tryOpponents(ctx context.Context, plan configs.Study) error {
	game, err := env.Make(plan.Base.Game)
	if err != nil {
		return err
	}
	random, err := agents.New("random", game)
	if err != nil {
		return err
	}
	if _, err := (trial.Objective{Against: plan.Tune.Against, Games: 1, Seat: plan.Base.SelfPlay.Seat}).Score(ctx, random); err != nil {
		return cmp.Or(ctx.Err(), spec.Errorf("tune.against: %w", err))
	}
	return nil
}

// isAuto says that a study leaves its learner to auto. If its space names learners, that is the base config's.
func isAuto(plan configs.Study) bool {
	if untuned, err := plan.Config(nil); err == nil {
		return untuned.Algorithm == configs.Auto
	}
	return plan.Base.Algorithm == configs.Auto
}

// choose has auto pick one learner for all the trials that leave it open.
func choose(ctx context.Context, plan configs.Study, options Options) (configs.Study, error) {
	if !isAuto(plan) {
		return plan, nil
	}
	// The keys of the space narrow the choice, but their lowest values would make a poor trial of what is left.
	config := plan.Base
	if untuned, err := plan.Config(nil); err == nil && config.Algorithm != configs.Auto {
		config = untuned
	} else if err == nil && train.Undecided(config) {
		untuned.Budget = config.Budget
		config = untuned
	}
	config, err := train.Choose(ctx, config, train.Options{Notify: options.Notify})
	if err != nil {
		return plan, err
	}
	if plan, err = plan.As(config.Algorithm); err != nil {
		return plan, err
	}
	return plan, plan.CheckEffect()
}

// check refuses a new study with a key that has no effect, or whose trials could begin at neither end of its space.
func check(plan configs.Study) error {
	if err := plan.CheckEffect(); err != nil {
		return err
	}
	var refusal error
	for _, end := range []float64{0, 1} {
		point := map[string]string{}
		for _, d := range plan.Space {
			point[d.Key] = d.At(end)
		}
		config, err := plan.Config(point)
		if err == nil {
			err = train.Check(config)
		}
		if err == nil {
			return nil
		}
		refusal = cmp.Or(refusal, err)
	}
	return refusal
}

// pin holds a study to the policies that its trials start from, train against and are scored against.
func pin(record *study.Study, plan configs.Study) error {
	if record.Pins == nil {
		record.Pins = map[string]string{}
	}
	names := slices.Concat(plan.Tune.Against, plan.Base.TrainedAgainst(), []string{plan.Base.StartFrom})
	for _, d := range plan.Space {
		if d.Key == "start_from" {
			names = append(names, d.Choices...)
		}
	}
	return train.Pins(record.Pins).Hold(plan.Base.Game, "", names...)
}
