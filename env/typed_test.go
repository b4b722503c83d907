package env_test

import (
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
)

func TestParseTypedMove(t *testing.T) {
	const (
		dara = "dara:rows=4,cols=4,pieces=3"
		cats = "circlecat:rows=5,cols=5,blocks=0,cat=c2+c4,first=cat"
	)
	for _, c := range []struct{ game, lines, want string }{
		{"catsmouse:size=4", "b1 c2", "b1-c2"},
		{"catsmouse:size=4", "B1C2", "b1-c2"},
		{"catsmouse:size=4", " C2 ", "b1-c2"},
		{"catsmouse:size=4", "c2,b3", "several moves end on b3: write a4-b3 or c4-b3"},
		{"catsmouse:size=4", "b1 d3", "d3 is not one diagonal step from b1"},
		{dara, "a3,d3,c1,d1,a1,b4,a3 a2", "a3-a2"},
		{dara, "a3,d3,c1,d1,a1,b4,c2", "c1-c2"},
		{cats, "c2 d1", "c2-d1"},
		{cats, "d1", "c2-d1"},
		{"dots", "b1 a1", "a1-b1"},
		{"dots", "b1", `"b1" is not a move: write two neighbouring dots, such as a1-b1`},
	} {
		game, err := env.Make(c.game)
		if err != nil {
			t.Fatal(err)
		}
		state, got := game.Start(env.Rand(1)), ""
		for line := range strings.SplitSeq(c.lines, ",") {
			action, err := game.ParseTypedMove(state, line)
			if err != nil {
				got = err.Error()
				break
			}
			state.Play(action)
			got = game.Moves[action]
		}
		if got != c.want {
			t.Errorf("%s, %q: got %q, want %q", c.game, c.lines, got, c.want)
		}
	}
}
