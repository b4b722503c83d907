package dots

import (
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gametest"
)

func TestEveryPositionIsReadAndShown(t *testing.T) {
	for _, options := range []string{"rows=1,cols=1", "rows=1,cols=3", "rows=2,cols=2"} {
		gametest.EveryPosition(t, "dots:"+options)
	}
}

func TestBadPositionsAreRefused(t *testing.T) {
	gametest.RefusedPositions(t, "dots:rows=1,cols=2", map[string]string{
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

func TestBoxesOfAReadPositionHaveNoOwner(t *testing.T) {
	game := gametest.Make(t, "dots:rows=1,cols=2")
	start, err := game.ParsePosition("score=0-1 to_move=first lines=a1-b1+a2-b2+a1-a2+b1-b2+c1-c2")
	if err != nil {
		t.Fatal(err)
	}
	turn, err := game.Replay(start, "b1-c1", "b2-c2")
	if err != nil {
		t.Fatal(err)
	}
	if end := turn.State; !strings.Contains(end.String(), "| # | S |") || end.Outcome() != env.Win(1) {
		t.Errorf("got\n%swant one box with no owner, and second to win with both", end)
	}
}

func TestRawPlanes(t *testing.T) {
	gametest.RawPlanes(t, "dots:rows=1,cols=2", "score=0-1 to_move=first lines=a1-b1+a2-b2+a1-a2+b1-b2+b2-c2", map[string]string{
		"top": "1 0", "bottom": "1 1", "left": "1 1", "right": "1 0",
		"box": "1", "first_to_move": "1", "own_score": "0", "enemy_score": "0.5",
	})
}
