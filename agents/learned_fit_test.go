package agents_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/dara"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
)

// checkRefusal wants no error if want is empty.
func checkRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if want == "" && err == nil {
		return
	}
	if want == "" || !errors.As(err, new(spec.Error)) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func makeGame(t *testing.T, text string) *env.Game {
	t.Helper()
	game, err := env.Make(text)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestMisfitNamesBothGamesAndTheCause(t *testing.T) {
	for _, test := range []struct{ own, other, want string }{
		{"dots", "dara", "table was trained on dots and cannot play dara, which is another game"},
		{"dots", "dots:rows=2", "on dots (3x3) and cannot play dots:rows=2 (2x3), whose board has another size"},
		{"circlecat", "circlecat:blocks=3,eats=1", "cannot play circlecat:blocks=3,eats=1: the difference in eats changes the planes that it sees (23, not 19)"},
		{"circlecat:cat=c3+e5", "circlecat", "the difference in cat changes the list of moves (242, not 607)"},
		{"circlecat", "circlecat:cat=c3+e5,eats=2", "cat and eats changes the planes that it sees (23, not 19) and the list of moves"},
		{"dara", "dara:pieces=9,quiet=30", "the difference in quiet changes the keys"},
		{"dara", "dara:pieces=9,protect=false", ""},
		{"circlecat:cat=c3+e5,eats=1", "circlecat:cat=c3+e5+g7,eats=2,first=cat", ""},
		{"circlecat", "circlecat:first=cat", ""},
		{"catsmouse", "catsmouse:mouse=b1", ""},
	} {
		own := makeGame(t, test.own)
		table := models.NewTable(len(own.Start(env.Rand(0)).(env.Keyed).Key(nil, 0)))
		checkpoint := &models.Checkpoint{Game: test.own, ObservationVersion: own.ObservationVersion, Table: table}
		_, err := agents.FromCheckpoint("table", checkpoint, makeGame(t, test.other), 0)
		checkRefusal(t, err, test.want)
	}
}

func TestPretrainedFitsOrSaysWhyNot(t *testing.T) {
	for text, want := range map[string]string{
		"circlecat:blocks=20": "", "dara:quiet=9": "", "dots": "", "dots:rows=5,cols=5": "", "catsmouse": "",
		"dots:rows=4":                       "",
		"circlecat:rows=7,cols=7,cat=c3+e5": "the difference in cat changes the kinds of move on a cell",
		"circlecat:eats=1":                  "cannot play circlecat:eats=1: the difference in eats changes the planes",
		"circlecat:cat=c3+e5":               "the difference in cat changes the list of moves",
	} {
		_, err := agents.New("pretrained", makeGame(t, text))
		checkRefusal(t, err, want)
	}
}
