package tune

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval/study"
)

// regret is 0 at one point of a space with a log range, a linear one, whole numbers and choices.
func regret(values study.Values) float64 {
	number := func(key string) float64 { return must(strconv.ParseFloat(values[key], 64)) }
	distance := math.Abs(math.Log10(number("optimizer.learning_rate")/0.003))/4 +
		math.Abs(number("search.lambda")-0.8) + math.Abs(number("network.depth")-3)/9
	if values["network.kind"] != "mlp" {
		distance += 0.2
	}
	return distance
}

func leastRegret(plan configs.Study, sampler string, seed uint64) float64 {
	plan.Tune.Sampler, plan.Base.Seed = sampler, seed
	sample, least := newSampler(plan), math.Inf(1)
	var ended []study.Trial
	for number := 1; number <= plan.Tune.Trials; number++ {
		values := sample(number, ended, nil)
		least = min(least, regret(values))
		ended = append(ended, study.Trial{
			Number: number, Settings: values, Outcome: study.Outcome{Status: study.Finished, Score: study.Score{Score: -regret(values)}},
		})
	}
	return least
}

func TestTPEBeatsRandomSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	const seeds = 50
	plan := lambdaStudy("tune.trials=40", "tune.startup=8", "tune.space.optimizer.learning_rate={min: 1e-5, max: 0.1, log: true}",
		"tune.space.network.depth={min: 1, max: 10}", "tune.space.network.kind=auto,mlp,resnet")
	var wins int
	var tpe, random float64
	for seed := range uint64(seeds) {
		a, b := leastRegret(plan, configs.TPE, seed), leastRegret(plan, configs.Random, seed)
		if tpe, random = tpe+a/seeds, random+b/seeds; a < b {
			wins++
		}
	}
	t.Logf("TPE won on %d of %d seeds, with a mean regret of %.3f against %.3f", wins, seeds, tpe, random)
	if wins < 38 || tpe > 0.7*random {
		t.Error("want three seeds in four, and 30% less regret")
	}
}

func TestGridVisitsEachPointOnce(t *testing.T) {
	plan := lambdaStudy("tune.sampler=grid", "tune.trials=99", "tune.space.search.lambda.steps=3",
		"tune.space.network.depth={min: 1, max: 4}", "tune.space.network.kind=mlp,resnet")
	sample, seen := newSampler(plan), map[string]bool{}
	for number := 1; number <= plan.Tune.Trials; number++ {
		seen[fmt.Sprint(sample(number, nil, nil))] = true
	}
	if plan.Tune.Trials != 24 || len(seen) != 24 || !seen["map[network.depth:4 network.kind:resnet search.lambda:1]"] {
		t.Errorf("%d trials visited %v", plan.Tune.Trials, seen)
	}
}
