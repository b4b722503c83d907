package circlecat

import (
	"testing"

	"github.com/pounce/pounce/env/internal/gametest"
)

func TestEveryPositionIsReadAndShown(t *testing.T) {
	for _, options := range []string{
		"rows=3,cols=4,blocks=0", "rows=3,cols=3,eats=2,blocked=a1+b1+c2", "rows=4,cols=4,cat=b2+c3,eats=2,blocked=a1+b1+c1+d1+a2+c2+d2+a3+d3+a4+b4+c4+d4",
		"rows=4,cols=5,cat=b2+c3,blocked=a1+b1+c1+d1+a2+a3+a4+b4+c4+d4+e4",
	} {
		gametest.EveryPosition(t, "circlecat:"+options)
	}
}

func TestBadPositionsAreRefused(t *testing.T) {
	gametest.RefusedPositions(t, "circlecat:rows=5,cols=5", map[string]string{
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
	gametest.RefusedPositions(t, "circlecat:rows=3,cols=4,cat=b2+c2,eats=2", map[string]string{
		"cat=b2+c2 to_move=cat blocked=":            "eats is missing",
		"cat=b2+c2 eats=3 to_move=cat blocked=":     "from 0 to 2",
		"cat=b2+c2 eats=-1 to_move=cat blocked=":    "from 0 to 2",
		"cat=b2+b2 eats=1 to_move=cat blocked=":     "b2 is listed twice",
		"cat=a1+b1 eats=1 to_move=blocker blocked=": "several cats are on the edge",

		"cat=b2+c2 eats=1 to_move=blocker blocked=a1+b1+c1+d1+a2+d2+a3+b3+c3+d3": "no cell is free",
	})
}

func TestRawPlanes(t *testing.T) {
	gametest.RawPlanes(t, "circlecat:rows=3,cols=3", "cat=b2 to_move=blocker blocked=a1+c2", map[string]string{
		"free": "0 1 1  1 0 0  1 1 1", "blocked": "1 0 0  0 0 1  0 0 0", "cat": "0 0 0  0 1 0  0 0 0", "cat_to_move": "0",
	})
	gametest.RawPlanes(t, "circlecat:rows=3,cols=4,cat=b2+c2,eats=3", "cat=b2+c2 eats=2 to_move=cat blocked=d3", map[string]string{
		"free": "1 1 1 1  1 0 0 1  1 1 1 0", "blocked": "0 0 0 0  0 0 0 0  0 0 0 1", "cat": "0 0 0 0  0 1 1 0  0 0 0 0",
		"cat_to_move": "1", "eats_left": "0.75",
	})
}
