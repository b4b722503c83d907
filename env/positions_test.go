package env_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

func TestEveryPositionIsReadAndShown(t *testing.T) {
	for _, options := range []string{"size=4", "size=4,mouse=d1", "size=6"} {
		checkEveryPosition(t, "catsmouse:"+options)
	}

	for _, options := range []string{
		"rows=3,cols=4,blocks=0", "rows=3,cols=3,eats=2,blocked=a1+b1+c2", "rows=4,cols=4,cat=b2+c3,eats=2,blocked=a1+b1+c1+d1+a2+c2+d2+a3+d3+a4+b4+c4+d4",
		"rows=4,cols=5,cat=b2+c3,blocked=a1+b1+c1+d1+a2+a3+a4+b4+c4+d4+e4",
	} {
		checkEveryPosition(t, "circlecat:"+options)
	}

	for _, options := range []string{"rows=3,cols=3,quiet=1", "rows=3,cols=3,pieces=3,quiet=2,protect=false"} {
		checkEveryPosition(t, "dara:"+options)
	}

	for _, options := range []string{"rows=1,cols=1", "rows=1,cols=3", "rows=2,cols=2"} {
		checkEveryPosition(t, "dots:"+options)
	}
}

func TestBadPositionsAreRefused(t *testing.T) {
	checkRefused(t, "catsmouse:size=4", map[string]string{
		"mouse=a1 to_move=mouse cats=a4+c4":    "mouse: a1 is a light square",
		"mouse=f1 to_move=mouse cats=a4+c4":    "mouse: f1 is not on the 4x4 board",
		"mouse=b1+d1 to_move=mouse cats=a4+c4": "is not a cell",
		"mouse=b1 to_move=cat cats=a4+c4":      "must be mouse or cats",
		"mouse=b1 to_move=mouse cats=a4+b4":    "cats: b4 is a light square",
		"mouse=b1 to_move=mouse cats=a4+a4":    "a4 is listed twice",
		"mouse=b1 to_move=mouse cats=":         "cats: 0 listed, but this game has 2",
		"mouse=b1 to_move=mouse cats=a4+c4+b3": "cats: 3 listed",
		"mouse=b3 to_move=mouse cats=a4+b3":    "both on b3",
	})

	checkRefused(t, "circlecat:rows=5,cols=5", map[string]string{
		"cat=c3 to_move=cat":                 "blocked is missing",
		"cat=c3 to_move=cat blocked= eats=1": `no field "eats"`,
		"cat= to_move=cat blocked=":          "cat: 0 listed, but this game has 1",
		"cat=c3+b2 to_move=cat blocked=":     "cat: 2 listed, but this game has 1",
		"cat=f6 to_move=cat blocked=":        "cat: f6 is not on the 5x5 board",
		"cat=c3 to_move=dog blocked=":        "must be blocker or cat",
		"cat=c3 to_move=cat blocked=a1+a1":   "blocked: a1 is listed twice",
		"cat=c3 to_move=cat blocked=a1+":     "is not a cell",
		"cat=c3 to_move=cat blocked=a1+c3":   "c3 is both blocked and the cat's cell",
	})
	checkRefused(t, "circlecat:rows=3,cols=4,cat=b2+c2,eats=2", map[string]string{
		"cat=b2+c2 to_move=cat blocked=":            "eats is missing",
		"cat=b2+c2 eats=3 to_move=cat blocked=":     "from 0 to 2",
		"cat=b2+c2 eats=-1 to_move=cat blocked=":    "from 0 to 2",
		"cat=b2+b2 eats=1 to_move=cat blocked=":     "b2 is listed twice",
		"cat=a1+b1 eats=1 to_move=blocker blocked=": "several cats are on the edge",

		"cat=b2+c2 eats=1 to_move=blocker blocked=a1+b1+c1+d1+a2+d2+a3+b3+c3+d3": "no cell is free",
	})

	checkRefused(t, "dara:rows=4,cols=4,pieces=4,quiet=20", map[string]string{
		"board=..../.... to_move=x phase=drop quiet=0":              "want 4 rows joined by /, not 2",
		"board=..../.../..../.... to_move=x phase=drop quiet=0":     "want 4 cells in row 2, not 3",
		"board=..../.é../..../.... to_move=x phase=drop quiet=0":    "b2 is 'é'",
		"board=..../..../..../.... to_move=y phase=drop quiet=0":    "must be x or o",
		"board=..../..../..../.... to_move=x phase=jump quiet=0":    "must be drop or capture or slide",
		"board=..../..../..../.... to_move=x phase=drop quiet=1":    "quiet must be 0",
		"board=..../..../..../.... to_move=o phase=drop quiet=0":    "o cannot be to move",
		"board=xx../..../..../.... to_move=o phase=drop quiet=0":    "x has 2 down and o has 0",
		"board=xx.x/x.../oo.o/o... to_move=x phase=drop quiet=0":    "all the pieces are down",
		"board=xxx./..../oo../.... to_move=o phase=drop quiet=0":    "line of three",
		"board=xx.x/x..x/oo.o/.... to_move=x phase=slide quiet=0":   "x has 5 pieces",
		"board=xxxx/..../oo.o/.... to_move=x phase=slide quiet=0":   "x has a line of four",
		"board=xx.o/...o/x..o/...o to_move=x phase=slide quiet=0":   "o has a line of four",
		"board=xx.x/..../oo.o/.... to_move=x phase=slide quiet=21":  "from 0 to 20",
		"board=xx.x/..../oo../.... to_move=x phase=slide quiet=0":   "o has fewer than 3",
		"board=xx.x/..../o.../.... to_move=o phase=slide quiet=0":   "o has fewer than 2",
		"board=xx.x/..../oo.o/.... to_move=x phase=capture quiet=0": "x has no line of three",
		"board=xxx./..../ooo./.... to_move=x phase=capture quiet=0": "every piece of o is protected",
		"board=xxx./..../oo.o/.... to_move=x phase=capture quiet=1": "quiet must be 0",
	})

	checkRefused(t, "dots:rows=1,cols=2", map[string]string{
		"score=0-0 to_move=third lines=":                         "must be first or second",
		"score=0 to_move=first lines=":                           "two counts of boxes",
		"score=1--1 to_move=first lines=":                        "two counts of boxes",
		"score=256-0 to_move=first lines=":                       "must add up to 0",
		"score=0-0 to_move=second lines=a1-b1+a2-b2+a1-a2+b1-b2": "must add up to 1",
		"score=0-0 to_move=first lines=a1-b1+b1-a1":              "b1-a1 is listed twice",
		"score=0-0 to_move=first lines=a1-b2":                    "not neighbours",
		"score=0-0 to_move=first lines=c1-d1":                    "d1 is not on the board",
	})
}

func TestRawPlanes(t *testing.T) {
	const dark = "0 1 0 1  1 0 1 0  0 1 0 1  1 0 1 0"
	checkRawPlanes(t, "catsmouse:size=4", "mouse=c2 to_move=cats cats=a4+c4", map[string]string{
		"mouse": "0 0 0 0  0 0 1 0  0 0 0 0  0 0 0 0", "cats": "0 0 0 0  0 0 0 0  0 0 0 0  1 0 1 0",
		"dark": dark, "cats_to_move": dark,
	})

	checkRawPlanes(t, "circlecat:rows=3,cols=3", "cat=b2 to_move=blocker blocked=a1+c2", map[string]string{
		"free": "0 1 1  1 0 0  1 1 1", "blocked": "1 0 0  0 0 1  0 0 0", "cat": "0 0 0  0 1 0  0 0 0", "cat_to_move": "0",
	})
	checkRawPlanes(t, "circlecat:rows=3,cols=4,cat=b2+c2,eats=3", "cat=b2+c2 eats=2 to_move=cat blocked=d3", map[string]string{
		"free": "1 1 1 1  1 0 0 1  1 1 1 0", "blocked": "0 0 0 0  0 0 0 0  0 0 0 1", "cat": "0 0 0 0  0 1 1 0  0 0 0 0",
		"cat_to_move": "1", "eats_left": "0.75",
	})

	const spec = "dara:rows=3,cols=3,quiet=4"
	checkRawPlanes(t, spec, "board=x../.../... to_move=o phase=drop quiet=0", map[string]string{
		"own": "0", "enemy": "1 0 0  0 0 0  0 0 0", "empty": "0 1 1  1 1 1  1 1 1",
		"x_to_move": "0", "dropping": "1", "drops_left": "0.875", "capture_pending": "0", "quiet": "0",
	})
	checkRawPlanes(t, spec, "board=xx./o.x/oo. to_move=x phase=slide quiet=3", map[string]string{
		"own": "1 1 0  0 0 1  0 0 0", "enemy": "0 0 0  1 0 0  1 1 0", "empty": "0 0 1  0 1 0  0 0 1",
		"x_to_move": "1", "dropping": "0", "drops_left": "0", "capture_pending": "0", "quiet": "0.75",
	})
	checkRawPlanes(t, spec, "board=xxx/o../oo. to_move=x phase=capture quiet=0", map[string]string{
		"own": "1 1 1  0 0 0  0 0 0", "enemy": "0 0 0  1 0 0  1 1 0", "empty": "0 0 0  0 1 1  0 0 1",
		"x_to_move": "1", "dropping": "0", "drops_left": "0", "capture_pending": "1", "quiet": "0",
	})

	checkRawPlanes(t, "dots:rows=1,cols=2", "score=0-1 to_move=first lines=a1-b1+a2-b2+a1-a2+b1-b2+b2-c2", map[string]string{
		"top": "1 0", "bottom": "1 1", "left": "1 1", "right": "1 0",
		"box": "1", "first_to_move": "1", "own_score": "0", "enemy_score": "0.5",
	})
}

// checkEveryPosition visits all the positions that can follow one start of a small board. Each must
// be read back from its line, and no two may look alike to the raw encoder.
func checkEveryPosition(t *testing.T, spec string) {
	game := rawGame(t, spec)
	// One state reads every line, so that whatever SetPosition leaves behind shows.
	read := game.Start(env.Rand(1)).(env.Readable)
	observation := make([]float32, game.ObservationSize())
	visited, shownAs := map[string]bool{}, map[string]string{}
	var visit func(state env.Keyed)
	visit = func(state env.Keyed) {
		line := state.Position()
		if visited[line] {
			return
		}
		visited[line] = true
		if err := read.SetPosition(line); err != nil {
			t.Fatalf("%s: %s: %v", spec, line, err)
		}
		legal := state.Legal(nil)
		if !slices.Equal(read.Key(nil, 0), state.Key(nil, 0)) || read.Outcome() != state.Outcome() || !slices.Equal(read.Legal(nil), legal) {
			t.Fatalf("%s: %s is read as another position", spec, line)
		}
		game.Observe(state, observation)
		planes, err := binary.Append(nil, binary.LittleEndian, observation)
		if err != nil {
			t.Fatal(err)
		}
		if other, ok := shownAs[string(planes)]; ok {
			t.Fatalf("%s: %s and %s have the same raw planes", spec, line, other)
		}
		shownAs[string(planes)] = line
		for _, action := range legal {
			next := state.Clone().(env.Keyed)
			next.Play(action)
			visit(next)
		}
	}
	visit(game.Start(env.Rand(0)).(env.Keyed))
	t.Logf("%s: %d positions", spec, len(visited))
}

// checkRefused checks that each line is refused for its cause, and leaves the state unchanged.
func checkRefused(t *testing.T, spec string, causes map[string]string) {
	t.Helper()
	state := makeGame(t, spec).Start(env.Rand(0)).(env.Readable)
	before := state.Position()
	for line, cause := range causes {
		if err := state.SetPosition(line); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %q: got %v, want an error with %q", spec, line, err, cause)
		}
		if after := state.Position(); after != before {
			t.Fatalf("%s: %q changed the state to %s", spec, line, after)
		}
	}
}

// rawGame makes a game that is shown through its raw encoder.
func rawGame(tb testing.TB, spec string) *env.Game {
	tb.Helper()
	game, err := makeGame(tb, spec).WithEncoder(env.RawEncoder)
	if err != nil {
		tb.Fatal(err)
	}
	return game
}

// checkRawPlanes checks every raw plane of a position. A plane is written cell by cell, as "0 1 0.5 0",
// or as one value if all its cells have it.
func checkRawPlanes(t *testing.T, spec, line string, want map[string]string) {
	t.Helper()
	game := rawGame(t, spec)
	state, err := game.ParsePosition(line)
	if err != nil {
		t.Fatal(err)
	}
	if len(game.Planes) != len(want) {
		t.Errorf("%s: got the planes %v, want %d", spec, game.Planes, len(want))
	}
	observation := make([]float32, game.ObservationSize())
	game.Observe(state, observation)
	for plane, name := range game.Planes {
		var values []string
		for i := plane; i < len(observation); i += len(game.Planes) {
			values = append(values, fmt.Sprint(observation[i]))
		}
		wanted := strings.Fields(want[name])
		if len(wanted) == 1 {
			wanted = slices.Repeat(wanted, len(values))
		}
		if !slices.Equal(values, wanted) {
			t.Errorf("%s: plane %s is %v, want %v", line, name, values, wanted)
		}
	}
}
