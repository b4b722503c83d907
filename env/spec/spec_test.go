package spec_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/pounce/pounce/env/spec"
)

var declared = []spec.Option{
	{Name: "rows", Default: "5"},
	{Name: "first", Default: "x"},
	{Name: "protect", Default: "true"},
}

type settings struct {
	rows, first int
	protect     bool
}

func read(options string) (settings, error) {
	values, err := spec.Parse(options, declared)
	if err != nil {
		return settings{}, err
	}
	s := settings{values.Int("rows", 3, 8), values.Choice("first", "x", "o"), values.Bool("protect")}
	return s, values.Err()
}

func TestSplit(t *testing.T) {
	for text, want := range map[string][2]string{
		"dara":                 {"dara", ""},
		" Dara :rows=4":        {"dara", "rows=4"},
		"exec:Bot.py --at a:b": {"exec", "Bot.py --at a:b"},
	} {
		if name, options := spec.Split(text); [2]string{name, options} != want {
			t.Errorf("%q splits into %q and %q, want %q", text, name, options, want)
		}
	}
}

func TestValues(t *testing.T) {
	for options, want := range map[string]settings{
		"":                             {5, 0, true},
		"rows=8,first=o,protect=false": {8, 1, false},
		" ROWS = 3 ,, First=O,":        {3, 1, true}, //nolint:gocritic // The stray spaces are what is tested.
		"rows=\u00a0４,ｆｉｒｓｔ=o":         {4, 1, true},
	} {
		if got, err := read(options); err != nil || got != want {
			t.Errorf("%q gives %v, %v; want %v", options, got, err, want)
		}
	}
}

func TestMistakesNameTheCause(t *testing.T) {
	for options, want := range map[string]string{
		"row=4":                   `unknown option "row": did you mean "rows"?`,
		"rows":                    "write rows=VALUE",
		"rows=4,rows=4":           "given twice",
		"rows=9":                  "rows=9: must be a whole number from 3 to 8",
		"rows=1,000":              `"000" is not an option, and a comma separates options`,
		"rows=4\n5":               "rows=4 5: must be",
		"rows=4.5":                "must be a whole number",
		"first=y":                 "must be x or o",
		"protect=maybe":           "must be true or false",
		"protect=maybe,rows=2":    "rows=2",
		strings.Repeat("a", 5000): "the limit is",
	} {
		_, err := read(options)
		if !errors.As(err, new(spec.Error)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want a spec.Error with %q", options, err, want)
		}
	}
}

func TestUnknown(t *testing.T) {
	for _, test := range []struct {
		name  string
		valid []string
		want  string
	}{
		{"GREDY", []string{"guard", "greedy"}, `unknown agent "GREDY": did you mean "greedy"? (valid: guard, greedy)`},
		{"qq", strings.Split("abcdefghijklmnopq", ""), `unknown agent "qq": did you mean "q"?`},
		{"кот", []string{"cat"}, `unknown agent "кот" (valid: cat)`},
		{"az", []string{"alphazero", "auto", "td"}, `unknown agent "az": did you mean "alphazero"? (valid: alphazero, auto, td)`},
		{"tree", []string{"td"}, `unknown agent "tree": the nearest is "td" (valid: td)`},
		{"any", nil, `unknown agent "any": there are none`},
	} {
		if got := spec.Unknown("agent", test.name, test.valid).Error(); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}
