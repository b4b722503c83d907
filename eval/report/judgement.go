package report

import (
	"context"
	"fmt"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/eval"
)

// DefaultGames is how many each run of a comparison plays, for each opponent and seat.
const DefaultGames = 400

// judgement is the comparison of a page's experiments, or the reason why there is none.
type judgement struct {
	Comparison
	// Costs has a row for each arm.
	Costs   []cost
	Missing string
}

// cost is the training of all an arm's seeds together.
type cost struct {
	Arm
	Games                     int
	Seconds, ProcessorSeconds float64
}

// judge compares experiments as pounce compare does by default.
func judge(ctx context.Context, arms []Run) *judgement {
	for _, arm := range arms {
		if arm.Status != Done {
			return &judgement{Missing: fmt.Sprintf("%s is %s, and every seed must be done", arm.Name, arm.Status)}
		}
	}
	compared, err := compareByDefault(ctx, arms)
	if err != nil {
		return &judgement{Missing: err.Error()}
	}
	j := &judgement{Comparison: compared}
	for i, arm := range arms {
		c := cost{Arm: compared.Arms[i]}
		for _, seed := range arm.Seeds {
			c.Games, c.Seconds, c.ProcessorSeconds = c.Games+seed.Games, c.Seconds+seed.Seconds, c.ProcessorSeconds+seed.ProcessorSeconds
		}
		j.Costs = append(j.Costs, c)
	}
	return j
}

func compareByDefault(ctx context.Context, named []Run) (Comparison, error) {
	var dirs []string
	for _, arm := range named {
		dirs = append(dirs, arm.Dir)
	}
	arms, game, err := ReadArms(ctx, "", dirs...)
	if err != nil {
		return Comparison{}, err
	}
	for i := range arms {
		arms[i].Name = named[i].Name
	}
	options := eval.Options{Games: DefaultGames, Seed: 1}.WithFairOpenings(game)
	if options.Seats, err = TrainedSeats(arms, game); err != nil {
		return Comparison{}, err
	}
	var opponents []*agents.Agent
	for _, name := range baselines.Usual(game) {
		opponent, err := agents.New(name, game)
		if err != nil {
			return Comparison{}, err
		}
		opponents = append(opponents, opponent)
	}
	return Compare(ctx, arms, game, opponents, 0, options)
}
