package dara

import (
	"testing"

	"github.com/pounce/pounce/env/internal/gametest"
)

func TestEveryPositionIsReadAndShown(t *testing.T) {
	for _, options := range []string{"rows=3,cols=3,quiet=1", "rows=3,cols=3,pieces=3,quiet=2,protect=false"} {
		gametest.EveryPosition(t, "dara:"+options)
	}
}

func TestBadPositionsAreRefused(t *testing.T) {
	gametest.RefusedPositions(t, "dara:rows=4,cols=4,pieces=4,quiet=20", map[string]string{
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
}

func TestRawPlanes(t *testing.T) {
	const spec = "dara:rows=3,cols=3,quiet=4"
	gametest.RawPlanes(t, spec, "board=x../.../... to_move=o phase=drop quiet=0", map[string]string{
		"own": "0", "enemy": "1 0 0  0 0 0  0 0 0", "empty": "0 1 1  1 1 1  1 1 1",
		"x_to_move": "0", "dropping": "1", "drops_left": "0.875", "capture_pending": "0", "quiet": "0",
	})
	gametest.RawPlanes(t, spec, "board=xx./o.x/oo. to_move=x phase=slide quiet=3", map[string]string{
		"own": "1 1 0  0 0 1  0 0 0", "enemy": "0 0 0  1 0 0  1 1 0", "empty": "0 0 1  0 1 0  0 0 1",
		"x_to_move": "1", "dropping": "0", "drops_left": "0", "capture_pending": "0", "quiet": "0.75",
	})
	gametest.RawPlanes(t, spec, "board=xxx/o../oo. to_move=x phase=capture quiet=0", map[string]string{
		"own": "1 1 1  0 0 0  0 0 0", "enemy": "0 0 0  1 0 0  1 1 0", "empty": "0 0 0  0 1 1  0 0 1",
		"x_to_move": "1", "dropping": "0", "drops_left": "0", "capture_pending": "1", "quiet": "0",
	})
}
