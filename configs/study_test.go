package configs

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env/spec"
)

const plainStudy = `game: circlecat
optimizer.learning_rate: 0.5
tune:
  trials: 7
  space:
    optimizer.learning_rate: {min: 0.001, max: 0.1, log: true}
    network.depth: {min: 1, max: 5}
    network.kind: [mlp, resnet]
`

func mustLoadStudy(t *testing.T, source string, overrides ...string) Study {
	t.Helper()
	study, err := LoadStudy(source, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return study
}

func TestFormsOfOneStudy(t *testing.T) {
	want := []Dimension{
		{Key: "network.depth", Min: 1, Max: 5, Whole: true},
		{Key: "network.kind", Choices: []string{"mlp", "resnet"}},
		{Key: "optimizer.learning_rate", Min: 0.001, Max: 0.1, Log: true},
	}
	for name, text := range map[string]string{
		"plain.yaml": plainStudy,
		"upper.yaml": "\ufeff" + strings.ReplaceAll(strings.ToUpper(plainStudy), "\n", "\r\n"),
		"nested.json": `{"game": "circlecat", "tune": {"trials": 7, "space": {"network": {"depth": {"min": 1, "max": 5e0},
			"kind": {"choices": ["mlp", "resnet"]}}, "optimizer": {"learning_rate": {"min": 1e-3, "max": 0.1, "log": true}}}}}`,
		"plain.toml": "game = 'circlecat'\n[tune]\ntrials = 7\n[tune.space]\nnetwork.kind = ['mlp', 'resnet']\n" +
			"'network.depth' = {min = 1, max = 5}\n[tune.space.optimizer.learning_rate]\nmin = 1e-3\nmax = 0.1\nlog = true\n",
	} {
		if got := mustLoadStudy(t, writeFile(t, name, text)); !reflect.DeepEqual(got.Space, want) || got.Tune.Trials != 7 {
			t.Errorf("%s: got %+v, %+v", name, got.Tune, got.Space)
		}
	}
}

func TestOverridesOfAStudy(t *testing.T) {
	t.Setenv("POUNCE_NETWORK_KIND", "mlp")
	t.Setenv("POUNCE_TUNE_GAMES", "9")
	study := mustLoadStudy(t, writeFile(t, "a.yaml", plainStudy), "budget.games=50", "network.depth=9", "tune.against=Greedy,greedy",
		"tune.space.optimizer.learning_rate.max=1", "tune.space.search.lambda={min: 0, max: 1}", "tune.space.search.lambda=0.5,1")
	var space []string
	for _, d := range study.Space {
		space = append(space, d.Key+" "+d.String())
	}
	if want := []string{"optimizer.learning_rate 0.001 to 1, log", "search.lambda [0.5, 1]"}; !slices.Equal(space, want) {
		t.Errorf("got %q, want %q", space, want)
	}
	config, err := study.Config(map[string]string{"optimizer.learning_rate": "0.02"})
	if err != nil || config.Optimizer.LearningRate != 0.02 || config.Budget.Games != 50 || config.Network.Depth != 9 || config.Network.Kind != "mlp" {
		t.Errorf("got %+v, %v", config, err)
	}
	if study.Tune.Games != 9 || !slices.Equal(study.Tune.Against, []string{"Greedy", "greedy"}) {
		t.Errorf("got %+v", study.Tune)
	}
	// A variable for studies does not make one of a run.
	mustLoad(t, "quickstart")
}

func TestEachAlgorithmKeepsItsDefaults(t *testing.T) {
	study := mustLoadStudy(t, "quickstart", "tune.space.algorithm=alphazero,DQN")
	got, err := study.Config(map[string]string{"algorithm": study.Space[0].Choices[1]})
	if want := mustLoad(t, "quickstart", "algorithm=dqn"); err != nil || !same(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestASpaceHoldsOnlyKeysThatALearnerReads(t *testing.T) {
	for overrides, want := range map[string]string{
		"tune.space.dqn.steps=1,2":                                          "dqn.steps, which has no effect on alphazero: remove it, or use algorithm dqn",
		"algorithm=qlearning tune.space.network.width=8,16":                 "use algorithm alphazero or dqn or ppo or td",
		"algorithm=qlearning tune.space.selfplay.curriculum=0,0.1":          "no effect on qlearning",
		"tune.space.algorithm=alphazero,qlearning tune.space.dqn.steps=1,2": "no effect on alphazero or qlearning",
	} {
		if _, err := LoadStudy("quickstart", strings.Fields(overrides)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", overrides, err, want)
		}
	}
	mustLoadStudy(t, "quickstart", "tune.space.algorithm=alphazero,dqn", "tune.space.dqn.steps=1,2")
}

func TestReadSettingsOpensNothing(t *testing.T) {
	t.Setenv("POUNCE_SEED", "5")
	got, err := ReadSettings(writeFile(t, "config.yaml", "game: gone\nalgorithm: dqn\nselfplay: {opponents: [runs/gone]}\nsearch: {lambda: 1}"))
	if want := map[string]string{"game": "gone", "algorithm": "dqn", "selfplay.opponents": "runs/gone"}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestBadSpaces(t *testing.T) {
	for section, want := range map[string]string{
		"space: {optimizer.lerning_rate: {min: 1, max: 2}}":      `did you mean "optimizer.learning_rate"?`,
		"space: {learning_rate: [1]}":                            `did you mean "optimizer.learning_rate"?`,
		"space: {netwrk: {width: [1]}}":                          `did you mean "network.width"?`,
		"spaces: {network.width: [1]}":                           `unknown key "tune.spaces.network.width"`,
		"space: {network.width: {min: 9, max: 8}}":               "has min 9 above max 8",
		"space: {network.width: {min: 9}}":                       "needs both min and max",
		"space: {network.width: {low: 1, high: 2}}":              `unknown part "high"`,
		"space: {network.width: {min: 1.5, max: 8}}":             "must be a whole number",
		"space: {network.width: {min: 1, max: 5000}}":            "from 1 to 1024",
		"space: {network.width: {min: 1, max: 2, choices: [1]}}": "both choices and a range",
		"space: {network.width: {min: 1, max: 2, log: maybe}}":   "true or false",
		"space: {network.width: {min: 1, max: 2, steps: 1}}":     "from 2 to",
		"space: {network.width: [8, 0]}":                         `network.width is "0"`,
		"space: {network.width: [8, 8e0]}":                       "listed twice",
		"space: {network.width: []}":                             "has 0 entries",
		"space: {network.width: {}}":                             "is empty",
		"space: {network.width: [8], network: {width: [9]}}":     "given twice",
		"space: {network: [8]}":                                  "needs keys to search",
		"space: {network.kind: {min: mlp, max: resnet}}":         "has no range",
		"space: {search.lambda: {min: 0, max: 1, log: true}}":    "log range from 0",
		"space: {search.lambda: {min: 0, max: .inf}}":            "must be a number",
		"space: {algorithm: [dqn, alpha0]}":                      `did you mean "alphazero"?`,
		"space: {game: [dara]}":                                  "cannot have game",
		"space: {seed: [1, 2]}":                                  "cannot have seed",
		"space: {evaluation.games: [1, 2]}":                      "cannot have evaluation.games",
		"space: {tune.games: [1, 2]}":                            "cannot have tune.games",
		"space: {budget.games: [1, 2]}}\nbudget: {time: 1s":      "which budget.time replaces",
		"space: {}": "needs keys to search",
		"trials: 3": "no key left to search",
		"confirm: 1, space: {network.width: [8]}":                                                      "give 2 or more, or 0",
		"trials: 0, space: {network.width: [8]}":                                                       "from 1 to 10000",
		"sampler: grid, space: {search.lambda: {min: 0, max: 1}}":                                      "add steps",
		"sampler: grid, space: {network.width: {min: 1, max: 1000}, network.depth: {min: 1, max: 11}}": "more than 10000 points",
	} {
		_, err := LoadStudy(writeFile(t, "bad.yaml", "game: circlecat\ntune: {"+section+"}"))
		if _, ok := errors.AsType[spec.Error](err); !ok || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want a one-line spec.Error with %q", section, err, want)
		}
	}
}

func TestValuesOfADimension(t *testing.T) {
	for want, d := range map[string]Dimension{
		"0.001 0.01 0.1":      {Min: 0.001, Max: 0.1, Log: true, Steps: 3},
		"0 0.25 0.5 0.75 1":   {Max: 1, Steps: 5},
		"16 32 64":            {Min: 16, Max: 64, Whole: true, Log: true, Steps: 3},
		"1 2":                 {Min: 1, Max: 2, Whole: true, Steps: 9},
		"999999 1000000":      {Min: 999_999, Max: 1_000_000, Whole: true},
		"0.999 0.9995 0.9999": {Choices: []string{"0.999", "0.9995", "0.9999"}},
		"0.5":                 {Min: 0.5, Max: 0.5, Steps: 2},
	} {
		if got := strings.Join(d.Values(), " "); got != want {
			t.Errorf("%v: got %s, want %s", d, got, want)
		}
		for _, value := range d.Values() {
			if got := d.At(d.Share(value)); got != value {
				t.Errorf("%v: %s came back as %s", d, value, got)
			}
		}
	}
}

func TestRangesAreEvenAndInclusive(t *testing.T) {
	counts := map[string]int{}
	narrow := Dimension{Min: 0.9991, Max: 0.9999}
	for i := range 300 {
		share := (float64(i) + 0.5) / 300
		counts[Dimension{Min: 1, Max: 3, Whole: true}.At(share)]++
		if got := narrow.Share(narrow.At(share)); math.Abs(got-share) > 0.0021 {
			t.Errorf("%v came back as %v", share, got)
		}
	}
	if want := map[string]int{"1": 100, "2": 100, "3": 100}; !reflect.DeepEqual(counts, want) {
		t.Errorf("got %v, want %v", counts, want)
	}
	if got := (Dimension{Min: 1e-5, Max: 0.1, Log: true}).At(0.5); got != "0.001" {
		t.Errorf("the middle of a log range is %s", got)
	}
}

func TestUntunedValuesGiveTheBaseConfig(t *testing.T) {
	for _, preset := range []string{"quickstart", "tune-circlecat", "circlecat-q"} {
		study := mustLoadStudy(t, preset, "tune.space.budget.games=1000000000")
		want, _ := study.Config(nil)
		study.Space = slices.DeleteFunc(study.Space, func(d Dimension) bool { return d.Key != "budget.games" })
		for _, key := range keysWith("") {
			if whyUntunable(key) == "" && key != "budget.games" && want.Reads(key) {
				study.Space = append(study.Space, Dimension{Key: key})
			}
		}
		values, untunedErr := study.Untuned()
		got, err := study.Config(values)
		if err := errors.Join(untunedErr, err); err != nil || len(values) < 10 || len(got.Differences(want)) > 0 {
			t.Errorf("%s: %v changes %v (%v)", preset, values, got.Differences(want), err)
		}
	}
}

func TestTheBaseConfigCostsNoMoreThanTheSpaceAllows(t *testing.T) {
	for _, space := range []string{"20,300,100", "{min: 20, max: 300}"} {
		if got, err := mustLoadStudy(t, "quickstart", "tune.space.budget.games="+space).Untuned(); err != nil || got["budget.games"] != "300" {
			t.Errorf("%s: got %v, %v", space, got, err)
		}
	}
}
