package tune

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/study"
)

func TestTPEBeatsRandomSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	// With 50 workers every trial could begin at once.
	for _, workers := range []int{1, 12, 50} {
		of := func(name string) logRegret {
			return measure(mixed, workers, 30, func(seed uint64) chooser { return mixed.sampler(name, seed) })
		}
		if tpe, random := of(configs.TPE), of(configs.Random); !tpe.beats(random) {
			t.Errorf("with %d workers tpe has a regret of %v, and random of %v", workers, tpe, random)
		}
	}
}

func TestAStudyEndsWhenItsSpaceIsUsedUp(t *testing.T) {
	const space = "\ntune: {trials: 30, startup: 2, confirm: 0, leaders: 1, repeats: 1, space: {search.lambda: [0.1, 0.9], network.depth: {min: 1, max: 3}}}"
	for _, sampler := range []string{configs.TPE, configs.Random, configs.Grid} {
		for base, want := range map[string]int{"0.9": 6, "0.5": 7} {
			plan := studyOf(t, "network.depth: 2\nsearch.lambda: "+base+space, "tune.sampler="+sampler, "workers=3")
			dir, news := t.TempDir(), ""
			summary := must(conduct(t.Context(), plan, dir, Options{Notify: func(line string) { news += line }}, byLambda))
			tried := map[string]bool{}
			for _, s := range summary.Trials {
				tried[fmt.Sprint(s.Settings)] = true
			}
			record := must(study.Read(dir))
			if len(summary.Trials) != want || len(tried) != want || !summary.Exhausted || !record.Finished() {
				t.Errorf("%s from %s: %d trials tried %v, want %d", sampler, base, len(summary.Trials), tried, want)
			}
			if first := record.Trials[0].Settings; !maps.Equal(first, study.Values{"network.depth": "2", "search.lambda": base}) {
				t.Errorf("%s from %s began with %v", sampler, base, first)
			}
			if sampler != configs.Grid && !strings.Contains(news, fmt.Sprintf("no new settings after %d trials", want)) {
				t.Errorf("%s from %s said %q", sampler, base, news)
			}
			if again := must(conduct(t.Context(), plan, dir, Options{}, nil)); len(again.Trials) != want {
				t.Errorf("%s from %s went on to %d trials", sampler, base, len(again.Trials))
			}
		}
	}
}

func TestAKeyThatALearnerDoesNotReadMakesNoNewSetting(t *testing.T) {
	for _, sampler := range []string{configs.TPE, configs.Grid} {
		plan := studyOf(t, "algorithm: alphazero\ntune: {confirm: 0, space: {algorithm: [alphazero, dqn], dqn.steps: [1, 2, 5]}}", "tune.sampler="+sampler)
		var got []string
		for _, s := range must(conduct(t.Context(), plan, t.TempDir(), Options{}, byLambda)).Trials {
			got = append(got, s.Settings["algorithm"])
		}
		slices.Sort(got)
		if want := []string{"alphazero", "dqn", "dqn", "dqn"}; !slices.Equal(got, want) {
			t.Errorf("%s tried %v, want %v", sampler, got, want)
		}
	}
}

func TestNoSettingComesTwiceInALongStudy(t *testing.T) {
	const trials = 1000
	// The first has fewer short values than there are trials, and the second has some that are rarely drawn.
	for _, d := range []configs.Dimension{{Key: "x", Max: 1}, {Key: "x", Min: 1, Max: trials, Whole: true, Log: true}} {
		f := testFunction{space: []configs.Dimension{d}, regret: func(values study.Values) float64 { return d.Share(values["x"]) }}
		tried := map[string]bool{}
		for _, ended := range simulate(f, f.sampler(configs.TPE, 1), trials, 12, 1) {
			tried[ended.Settings["x"]] = true
		}
		if len(tried) != trials {
			t.Errorf("%v: %d settings differ", d, len(tried))
		}
	}
}

func TestGridVisitsEachPointOnce(t *testing.T) {
	plan := lambdaStudy("tune.sampler=grid", "tune.trials=99", "tune.space.search.lambda.steps=3",
		"tune.space.network.depth={min: 1, max: 4}", "tune.space.network.kind=mlp,resnet")
	sampler, seen := newSampler(plan, nil), map[string]bool{}
	for number := 1; number <= plan.Tune.Trials; number++ {
		seen[fmt.Sprint(sampler.next(number, nil))] = true
	}
	if plan.Tune.Trials != 24 || len(seen) != 24 || !seen["map[network.depth:4 network.kind:resnet search.lambda:1]"] {
		t.Errorf("%d trials visited %v", plan.Tune.Trials, seen)
	}
}

// tpe crowds its trials together, which the F test does not expect.
func TestKeysThatMatterAreFoundAmongThoseOfTPE(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	const studies = 200
	f := onBox("", 4, 0, 1, nil)
	found, alarms := 0, 0
	for seed := range uint64(studies) {
		luck := env.Rand(env.Seed(seed, 1))
		f.regret = func(values study.Values) float64 {
			return square(f.space[0].Share(values["x0"])-0.7) + 0.03*luck.NormFloat64()
		}
		record := study.Study{Trials: simulate(f, f.sampler(configs.TPE, seed), 30, 2, seed)}
		for _, d := range f.space {
			record.Space = append(record.Space, study.Axis{Key: d.Key})
		}
		keys := record.Importance().Keys
		if keys[0].Key == "x0" && keys[0].Matters {
			found++
		}
		if slices.ContainsFunc(keys, func(e study.Effect) bool { return e.Key != "x0" && e.Matters }) {
			alarms++
		}
	}
	t.Logf("of %d studies, %d found the key and %d named an idle one", studies, found, alarms)
	if found < studies*9/10 || alarms > studies/10 {
		t.Error("want nine in ten, and at most one in ten")
	}
}
