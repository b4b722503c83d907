package catsmouse

import (
	"testing"

	"github.com/pounce/pounce/env/internal/gametest"
)

func TestEveryPositionIsReadAndShown(t *testing.T) {
	for _, options := range []string{"size=4", "size=4,mouse=d1", "size=6"} {
		gametest.EveryPosition(t, "catsmouse:"+options)
	}
}

func TestBadPositionsAreRefused(t *testing.T) {
	gametest.RefusedPositions(t, "catsmouse:size=4", map[string]string{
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
}

func TestRawPlanes(t *testing.T) {
	const dark = "0 1 0 1  1 0 1 0  0 1 0 1  1 0 1 0"
	gametest.RawPlanes(t, "catsmouse:size=4", "mouse=c2 to_move=cats cats=a4+c4", map[string]string{
		"mouse": "0 0 0 0  0 0 1 0  0 0 0 0  0 0 0 0", "cats": "0 0 0 0  0 0 0 0  0 0 0 0  1 0 1 0",
		"dark": dark, "cats_to_move": dark,
	})
}
