package env_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
	"github.com/pounce/pounce/env/spec"
)

func TestMakeNamesTheNearest(t *testing.T) {
	for text, want := range map[string]string{
		"circlcat":          `unknown game "circlcat": did you mean "circlecat"?`,
		"circlecat:colls=5": `circlecat: unknown option "colls": did you mean "cols"?`,
		// A bad value is reported before whatever the game makes of its stand-in.
		"circlecat:rows=99,cat=f6": "circlecat: rows=99: must be",
	} {
		_, err := env.Make(text)
		if !errors.As(err, new(spec.Error)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a spec.Error with %q", text, err, want)
		}
	}
}

func TestSpecsAreTidy(t *testing.T) {
	game := makeGame(t, " CircleCat: cols=5, ROWS=7,blocks=0")
	for got, want := range map[string]string{
		game.Spec(): "circlecat:rows=7,cols=5,blocks=0",
		game.SpecWith(map[string]string{"rows": "", "first": "cat"}): "circlecat:cols=5,blocks=0,first=cat",
		makeGame(t, "circlecat:").Spec():                             "circlecat",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestParseSeat(t *testing.T) {
	game := makeGame(t, "circlecat")
	if seat, err := game.ParseSeat(" Cat"); seat != 1 || err != nil {
		t.Errorf("got seat %d, %v; want 1", seat, err)
	}
	if _, err := game.ParseSeat("bloker"); err == nil || !strings.Contains(err.Error(), `did you mean "blocker"`) {
		t.Errorf("got %v, want the nearest seat", err)
	}
}
