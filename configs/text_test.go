package configs

import (
	"strings"
	"testing"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const (
		yaml = "game: \"dots:rows=2,cols=2\"\nalgorithm: dqn\nbudget:\n  games: 10000\n  time: 5m\nselfplay: {epsilon: 0.001}\n"
		json = `{"game": "dots:rows=2,cols=2", "algorithm": "dqn", "budget": {"games": 10000, "time": "5m"}, "selfplay": {"epsilon": 0.001}}`
		toml = "game = \"dots:rows=2,cols=2\"\nalgorithm = \"dqn\"\n[budget]\ngames = 10000\ntime = \"5m\"\n[selfplay]\nepsilon = 0.001\n"
	)
	want := mustLoad(t, writeFile(t, "clean.yaml", yaml))
	everywhere := [][]string{
		{"\n", "\r"}, {" ", "\u00a0"}, {"game", "\u200bgame"}, {"dqn", "ｄｑｎ"}, {"0.001", "1e\u22123"},
		{`"dots:rows=2,cols=2"`, "“DOTS:ROWS=2, cols=2”"}, {`"dots:rows=2,cols=2"`, "‘dots:rows=2,cols=2’"},
		{"5m", "5 m"}, {"5m", "5 Minutes"}, {"5m", "4 min 60 sec"}, {"10000", `"10,000"`}, {"0.001", `"0,001"`},
	}
	unquoted := [][]string{{"10000", "10,000"}, {"10000", "10\u202f000"}, {"0.001", "0,001"}, {"0.001", ".001"}}
	for name, file := range map[string]struct {
		text    string
		changes [][]string
	}{
		"a.yaml": {yaml, unquoted},
		"a.json": {json, append(unquoted, []string{`{"game"`, "\t{\n\t“game”"}, []string{"}}", "},\n}\n\t\n"})},
		"a.toml": {toml, nil},
	} {
		for _, change := range append(file.changes, everywhere...) {
			got, err := Load(writeFile(t, name, strings.NewReplacer(change...).Replace(file.text)))
			if err != nil || !same(got, want) {
				t.Errorf("%s with %q: got %+v, %v", name, change, got, err)
			}
		}
	}
}

func TestJSONsOwnEscapesAreRead(t *testing.T) {
	config := mustLoad(t, writeFile(t, "a.json", `{"game"`+"\n"+`: "dots", "start_from": "runs\/\ud83d\udc08", "seed": 18446744073709551615}`))
	if config.StartFrom != "runs/🐈" || config.Seed != 1<<64-1 {
		t.Errorf("got %q and %d", config.StartFrom, config.Seed)
	}
}

func TestTextInsideAValueIsKept(t *testing.T) {
	const path = "runs/Bob’s “best” run=10.000"
	got := mustLoad(t, writeFile(t, "a.yaml", "{game: dots:rows=1,cols=2, start_from: "+path+"}"))
	if got.StartFrom != path || got.Game != "dots:rows=1,cols=2" {
		t.Errorf("got %q and %q", got.StartFrom, got.Game)
	}
	if got := mustLoad(t, writeFile(t, "a.toml", "game = 'dots'\nstart_from = '"+path+"'")); got.StartFrom != path {
		t.Errorf("got %q", got.StartFrom)
	}
}

func TestSlipsAreNamed(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"a.yaml", "```yaml\ngame: dots\n```", "line 1, \"```yaml\": ``` is Markdown"},
		{"a.yaml", "game: dots\nbudget:\n\tgames: 5", `line 3, "\tgames: 5": a tab is in the indentation`},
		{"a.yaml", "game: dots\nbudget:\n  games:5", `budget: "games:5": a space must follow the colon`},
		{"a.yaml", "game: dots: rows=2", `line 1, "game: dots: rows=2": no space may follow the colon inside a spec`},
		{"a.yaml", "game: dots\nseed:1\nworkers: 1", `line 2, "seed:1": a space must follow the colon`},
		{"a.yaml", "game = dots", "unless the file's name ends in .toml"},
		{"a.yaml", "g\x00a\x00m\x00e\x00", "save it as UTF-8"},
		{"a.yaml", `start_from: "runs\new"`, `start_from is "runs\new": must be one line of text (a backslash`},
		{"a.yaml", "replay.reuse: 1,500", `replay.reuse is "1,500": must be a number, above 0, at most 100 (write it with no mark`},
		{"a.yaml", "budget.games: 1.500", "a point marks decimals"},
		{"a.yaml", "budget.games: 1,5", `budget.games is "1,5": must be a whole number`},
		{"a.yaml", "tune.space.selfplay.epsilon: [0,001]", "tune.space.selfplay.epsilon.choices: 0,001 is two choices"},
		{"a.yaml", strings.Repeat("a: 1\n", 501), "a section of 501 keys"},
		{"a.json", "{\n// one\n\"game\": \"dots\"}", `line 2, "// one": a comment begins with #`},
		{"a.toml", "[budget]\ngames = 10,000", `line 2, "games = 10,000"`},
		{"a.toml", "[budget]\ngames = 10.000 # ten?", `budget.games is "10.000"`},
	} {
		wantRefusal(t, test.want, writeFile(t, test.name, test.text))
	}
}
