package baselines_test

import (
	"testing"

	"github.com/pounce/pounce/agents/baselines"
	_ "github.com/pounce/pounce/agents/pretrained/circlecat"
	_ "github.com/pounce/pounce/agents/pretrained/dots"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dots"
)

func TestDefault(t *testing.T) {
	for text, want := range map[string]string{
		"circlecat":                 "pretrained:sims=200",
		"dots":                      "pretrained:sims=200",
		"circlecat:rows=9,cols=9":   "alphabeta:depth=4",
		"circlecat:rows=26,cols=26": "alphabeta:depth=2",
		"dots:rows=12,cols=12":      "alphabeta:depth=2",
		"dots:rows=1,cols=1":        "alphabeta:depth=4",
	} {
		game, err := env.Make(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := baselines.Default(game); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
