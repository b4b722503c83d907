package configs

import (
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/env/spec"
)

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustLoad(t *testing.T, source string, overrides ...string) Config {
	t.Helper()
	config, err := Load(source, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func wantRefusal(t *testing.T, want, source string, overrides ...string) {
	t.Helper()
	_, err := Load(source, overrides...)
	if _, ok := errors.AsType[spec.Error](err); !ok || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want a one-line spec.Error with %q", err, want)
	}
}

// Reading the YAML back also holds every default to its range.
func TestPresetsSurviveYAML(t *testing.T) {
	changes := []string{"seed=18446744073709551615", "budget.time=90s", "evaluation.against=[MCTS, random]", "selfplay.discount=1e-7"}
	for _, preset := range Presets() {
		if preset.Summary == "" || strings.HasPrefix(preset.Summary, "game:") {
			t.Errorf("%s does not begin with a summary", preset.Name)
		}
		if _, err := LoadStudy(preset.Name); err == nil {
			continue
		}
		for _, overrides := range [][]string{nil, changes} {
			want := mustLoad(t, strings.ToUpper(preset.Name), overrides...)
			text, err := want.YAML()
			if err != nil {
				t.Fatal(err)
			}
			if got := mustLoad(t, writeFile(t, "config.yaml", string(text))); !same(got, want) {
				t.Errorf("%s: got %+v, want %+v", preset.Name, got, want)
			}
		}
	}
}

func TestFormsOfOneFile(t *testing.T) {
	game, err := env.Make("circlecat:rows=7")
	if err != nil {
		t.Fatal(err)
	}
	want := defaults(QLearning, game, "")
	want.Seed, want.Budget.Games, want.SelfPlay.Epsilon = math.MaxInt64, 100_000, 0.5
	want.Evaluation.Against = []string{"greedy"}

	const plain = "game: circlecat:rows=7\nalgorithm: qlearning\nseed: 9223372036854775807\nbudget:\n  games: 100000\n" +
		"selfplay: {epsilon: 0.5}\nevaluation:\n  against: [greedy]\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"plain.yaml":    plain,
		"windows.YML":   "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"utf16.yaml":    wide,
		"upper.yaml":    strings.Replace(strings.ToUpper(plain), "GREEDY", "greedy", 1),
		"exponent.yaml": strings.Replace(plain, "100000", "1e5", 1),
		"grouped.yaml":  strings.Replace(plain, "100000", "100_000", 1),
		"padded.yaml":   strings.Replace(plain, "100000", "0100000", 1),
		"dotted.yaml":   strings.Replace(plain, "budget:\n  games", "budget.games", 1),
		"loose.yaml":    "---\n" + strings.NewReplacer("[greedy]", "greedy", "0.5", ".50").Replace(plain) + "network:\n---\n",
		"tabs.json": "{\n\t\"game\":\"circlecat:rows=7\",\n\t\"algorithm\": \"qlearning\", \"seed\": 9223372036854775807,\n" +
			`"budget": {"games": 1e5}, "selfplay": {"epsilon": 5e-1}, "evaluation": {"against": ["greedy"]}}`,
		"plain.toml": "game = 'circlecat:rows=7'\nalgorithm = 'qlearning'\nseed = 9223372036854775807\n" +
			"[budget]\ngames = 1e5\n[selfplay]\nepsilon = 0.5\n[evaluation]\nagainst = ['greedy']\n",
	} {
		if got := mustLoad(t, writeFile(t, name, text)); !same(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestPrecedence(t *testing.T) {
	file := writeFile(t, "a.yaml", "game: circlecat\nalgorithm: alphazero\nseed: 2\nworkers: 2\nsearch: {simulations: 2}\nbudget: {time: 1m}")
	t.Setenv("POUNCE_SEED", "3")
	t.Setenv("POUNCE_WORKERS", "3")
	t.Setenv("POUNCE_SEARCH_SIMULATIONS", "")
	t.Setenv("POUNCE_HOME", "elsewhere")
	got := mustLoad(t, file, "seed=9", "SEED = 4")
	if got.Seed != 4 || got.Workers != 3 || got.describe()["search.simulations"] != "2" || got.Budget.Time != time.Minute || got.Algorithm != AlphaZero {
		t.Errorf("got %+v", got)
	}
	if got := mustLoad(t, file, "budget.games=5").Budget; got != (Budget{Games: 5}) {
		t.Errorf("games over a file's time: got %+v", got)
	}
	t.Setenv("POUNCE_BUDGET_GAMES", "6")
	if got := mustLoad(t, file, "budget.time=2s").Budget; got != (Budget{Games: 6, Time: 2 * time.Second}) {
		t.Errorf("time over a variable's games: got %+v", got)
	}
}

func TestBadSettings(t *testing.T) {
	for line, want := range map[string]string{
		"sede: 1":                      `unknown key "sede": did you mean "seed"?`,
		"learning_rate: 1":             `did you mean "optimizer.learning_rate"?`,
		"budgt: {games: 1}":            `unknown key "budgt.games": did you mean "budget.games"?`,
		"extras: {}":                   `unknown key "extras"`,
		"extras:":                      `unknown key "extras"`,
		"budget: 100":                  "budget is a section",
		"seed:":                        "seed has no value",
		"seed: -1":                     `seed is "-1": must be a whole number from 0`,
		"seed: 18446744073709551616":   "must be a whole number from 0",
		"seed: [1]":                    "seed is a list",
		"seed: {a: 1}":                 "seed is a section",
		"seed: 1\nseed: 2":             `"seed" already defined at line 2`,
		"seed: 1\nSeed: 2":             "seed is given twice",
		"workers: true":                `workers is "true": must be a whole number from 0 to 1024`,
		"budget.games: 1.5":            `budget.games is "1.5"`,
		"budget.games: 10.000":         `budget.games is "10.000"`,
		"budget.games: 0":              `budget.games is "0": must be a whole number from 1 to`,
		"budget.time: 60":              "with its unit",
		"budget.time: -1s":             `budget.time is "-1s"`,
		"selfplay.discount: 0":         "must be a number, above 0, at most 1",
		"selfplay.epsilon: NaN":        `selfplay.epsilon is "NaN"`,
		"selfplay.curriculum: 2":       "from 0 to 1",
		"network.kind: cnn":            "one of auto, mlp, resnet",
		"algorithm: alpha0":            `did you mean "alphazero"?`,
		"evaluation.against: [{a: b}]": "must be a list of names",
		"---\nseed: 1":                 "second document",
		"\tseed: 1":                    "line 2",
		"budget: &loop {games: *loop}": "contains itself",
	} {
		wantRefusal(t, want, writeFile(t, "bad.yaml", "game: circlecat\n"+line))
	}
}

func TestBadSources(t *testing.T) {
	wantRefusal(t, `did you mean "quickstart"?`, "quikstart")
	wantRefusal(t, "does not exist", "none.yaml")
	wantRefusal(t, "is a directory", t.TempDir())
	wantRefusal(t, "must end in .yaml", writeFile(t, "a.txt", "game: circlecat"))
	wantRefusal(t, "game is not set", writeFile(t, "a.yaml", ""))
	wantRefusal(t, "expected settings", writeFile(t, "a.yaml", "circlecat"))
	wantRefusal(t, "the limit", writeFile(t, "a.yaml", strings.Repeat("#", maxFileSize+1)))
	wantRefusal(t, "already defined", writeFile(t, "a.json", `{"game": "circlecat", "seed": 1, "seed": 2}`))
	wantRefusal(t, "line 2", writeFile(t, "a.toml", "seed = 1\ngame = circlecat"))
	wantRefusal(t, "write key=value", "quickstart", "seed")
	wantRefusal(t, `did you mean "budget.games"?`, "quickstart", "budget.gmaes=1")
	wantRefusal(t, `did you mean "budget.games"?`, "quickstart", "budget.game=5")
	wantRefusal(t, `did you mean "budget.games" or "evaluation.games"?`, "quickstart", "games=5")
	wantRefusal(t, `did you mean "evaluation.games"?`, "quickstart", "evaluation.game=5")
	wantRefusal(t, `did you mean "search.simulations"?`, "quickstart", "simulation=5")
	wantRefusal(t, `did you mean "evaluation.seed" or "seed"?`, "quickstart", "budget.seed=5")
	wantRefusal(t, `did you mean "tune.trials"?`, "quickstart", "trials=5")
	wantRefusal(t, `did you mean "cols"?`, "circlecat:col=5")
	wantRefusal(t, `did you mean "circlecat"?`, "quickstart", "game=circlcat")
	wantRefusal(t, `did you mean "rows"?`, "quickstart", "game=circlecat:row=5")
}

func TestBadVariables(t *testing.T) {
	for name, want := range map[string]string{
		"POUNCE_SEED":          `POUNCE_SEED: seed is "x"`,
		"POUNCE_GAMES":         `did you mean "POUNCE_BUDGET_GAMES"?`,
		"POUNCE_SEEDS":         `did you mean "POUNCE_SEED"?`,
		"POUNCE_BUDGET_GMAES":  `did you mean "POUNCE_BUDGET_GAMES"?`,
		"POUNCE_LEARNING_RATE": `did you mean "POUNCE_OPTIMIZER_LEARNING_RATE"?`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(name, "x")
			wantRefusal(t, want, "quickstart")
		})
	}
}

func TestListKeepsOptionsWithTheirSpec(t *testing.T) {
	want := []string{"a:x=1,y=2", "b", "runs/c:sims=8"}
	if got := parseList(`["a:x=1,y=2", b, runs/c:sims=8]`); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func same(a, b Config) bool { return maps.Equal(a.describe(), b.describe()) }

func TestAGamesSpecNeedsNoFile(t *testing.T) {
	got := mustLoad(t, "CircleCat:cols=5,rows=5")
	if got.Game != "circlecat:rows=5,cols=5" || got.Algorithm != Auto || got.Budget.Work == 0 {
		t.Errorf("got %+v", got)
	}
	if got := mustLoad(t, "circlecat"); got.Algorithm != AlphaZero {
		t.Errorf("the preset of that name does not come first: %+v", got)
	}
	if got := string(must(Commented("dots:rows=2", "seed=3"))); got != "game: dots:rows=2\nseed: 3\n" {
		t.Errorf("it is printed as %q", got)
	}
}

func TestAHigherSourcesBudgetReplacesALowerOnes(t *testing.T) {
	for override, want := range map[string]Budget{
		"budget.games=5": {Games: 5}, "budget.work=2s": {Games: 10000, Work: 2 * time.Second}, "seed=2": {Games: 10000, Work: time.Hour, Time: time.Minute},
	} {
		if got := mustLoad(t, writeFile(t, "a.yaml", "game: dots\nbudget: {work: 1h, time: 1m}"), override).Budget; got != want {
			t.Errorf("%s gives %+v, want %+v", override, got, want)
		}
	}
}

func TestAutoKeepsWhatItWasGivenForTheLearnerThatItBecomes(t *testing.T) {
	config := mustLoad(t, "dots:rows=2", "td.lambda=0.5", "optimizer.batch_size=64", "evaluation.against=mcts:sims=5,random")
	config.Seed, config.Replay.Reuse = 9, 7
	got := must(must(Parse(must(config.YAML()))).As(TD))
	if texts := got.describe(); texts["td.lambda"] != "0.5" || got.Optimizer.BatchSize != 64 || got.Seed != 9 || got.Replay.Reuse != 7 ||
		len(got.Evaluation.Against) != 2 || got.Budget.Work != config.Budget.Work || got.Network.Width != 64 {
		t.Errorf("got %v", texts)
	}
}
