package dara

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

// scene is a position with x to move, and the moves that follow it.
type scene struct {
	options, board string
	phase          phase
	quiet          int
	moves          string
}

func (c scene) play(t *testing.T) (*env.Game, *state) {
	t.Helper()
	rows := strings.Split(c.board, "/")
	game := makeGame(t, fmt.Sprintf("dara:rows=%d,cols=%d,%s", len(rows), len(rows[0]), c.options))
	s := game.Start(nil).(*state)
	for row, symbols := range rows {
		for col, symbol := range symbols {
			if seat := slices.Index(seatNames[:], string(symbol)); seat >= 0 {
				s.placed[seat] |= only(spotAt(row, col))
			}
		}
	}
	s.phase, s.quiet = c.phase, c.quiet
	s.judge()
	for move := range strings.FieldsSeq(c.moves) {
		action, err := game.ParseMove(s, move)
		if err != nil {
			t.Fatalf("%s: %v\n%s", move, err, s)
		}
		s.Play(action)
	}
	return game, s
}

func TestRules(t *testing.T) {
	for name, c := range map[string]struct {
		scene
		status, outcome string
	}{
		"x slides first": {
			scene{"pieces=3", "xx../oo../....", dropping, 0, "a3 d3"}, "to_move=x phase=slide quiet=0", ""},
		"no drop loses": {
			scene{"", "x.x/.o./xox/oxo/oxo", dropping, 0, ""}, "to_move=x phase=drop quiet=0", "o"},
		"a three earns a capture": {
			scene{"", "xx.x/..../oo.o", sliding, 7, "d1-c1"}, "to_move=x phase=capture quiet=0", ""},
		"a standing three earns nothing": {
			scene{"", "xxx./...x/oo.o", sliding, 7, "d2-c2"}, "to_move=o phase=slide quiet=8", ""},
		"the cell left behind does not count": {
			scene{"", "xx../...x/oo.o", sliding, 0, "b1-c1"}, "to_move=o phase=slide quiet=1", ""},
		"lines do not wrap round": {
			scene{"", "......xx/.x....../oo.o....", sliding, 0, "b2-a2"}, "to_move=o phase=slide quiet=1", ""},
		"two lines take one piece": {
			scene{"", "xx.x/o.xo/o.xo", sliding, 0, "d1-c1 xa2"}, "to_move=o phase=slide quiet=0", ""},
		"out and back captures again": {
			scene{"", "xxx./..../oo.o/o...", sliding, 0, "c1-d1 a4-b4 d1-c1"}, "to_move=x phase=capture quiet=0", ""},
		"all protected passes the turn": {
			scene{"", "xx.x/..../ooo.", sliding, 7, "d1-c1"}, "to_move=o phase=slide quiet=8", ""},
		"two pieces lose, with no protection": {
			scene{"protect=false", "xx.x/..../ooo.", sliding, 0, "d1-c1 xb3"}, "to_move=o phase=slide quiet=0", "x"},
		"the quiet limit draws": {
			scene{"", "xx.x/..../oo.o", sliding, 59, "d1-d2"}, "to_move=o phase=slide quiet=60", "draw"},
		"a capture comes before the draw": {
			scene{"", "xx.x/..../oo.o", sliding, 59, "d1-c1"}, "to_move=x phase=capture quiet=0", ""},
		"being shut in comes before the draw": {
			scene{"", "oo.x/ox../x...", sliding, 59, "d1-c1"}, "to_move=o phase=slide quiet=60", "x"},
	} {
		t.Run(name, func(t *testing.T) {
			game, s := c.play(t)
			if outcome := game.OutcomeName(s.Outcome()); !strings.HasSuffix(s.Position(), c.status) || outcome != c.outcome {
				t.Errorf("got %s with outcome %q, want %s with %q", s.Position(), outcome, c.status, c.outcome)
			}
		})
	}
}

func TestIllegalMovesAreExplained(t *testing.T) {
	drops := scene{board: "xx.../o..../o....", phase: dropping}
	slides := scene{board: "xx.x./..x../oo.o.", phase: sliding}
	captures := scene{board: "xx.x./....o/ooo..", phase: sliding, moves: "d1-c1"}
	for _, c := range []struct {
		scene
		move, want string
	}{
		{drops, "a2", "a2 is occupied"},
		{drops, "c1", "line of three or more"},
		{drops, "b1-b2", "not all pieces are down"},
		{drops, "xa2", "not all pieces are down"},
		{slides, "e1", "all pieces are down"},
		{slides, "xa3", "a capture must follow"},
		{slides, "a3-a2", "x has no piece on a3"},
		{slides, "a1-b1", "b1 is occupied"},
		{slides, "a1-b2", "not one step"},
		{slides, "a1-off", "cannot leave the board"},
		{slides, "a1-a0", "not on the 3x5 board"},
		{slides, "c2-c1", "line of four or more"},
		{slides, "a1-", "not a move"},
		{slides, "xa1-a2", "not a move"},
		{captures, "a1-a2", "must capture, such as xe2"},
		{captures, "xa1", "o has no piece on a1"},
		{captures, "xb3", "protected"},
	} {
		game, s := c.play(t)
		if _, err := game.ParseMove(s, c.move); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s in %s: got %v, want an error with %q", c.move, s.Position(), err, c.want)
		}
	}
}

func TestEvaluateCountsPieces(t *testing.T) {
	for c, want := range map[scene]int{
		{"", "..../..../....", dropping, 0, "a1"}:         0,
		{"", "xx.x/...o/oo.o", sliding, 0, ""}:            -1,
		{"", "xx.x/...o/oo.o", sliding, 0, "d1-c1"}:       0,
		{"", "xx.x/...o/oo.o", sliding, 0, "d1-c1 xa3"}:   0,
		{"", "xx.x/...o/oo.o", sliding, 0, "a1-a2 d3-c3"}: -2,
	} {
		if _, s := c.play(t); s.Evaluate() != want {
			t.Errorf("%s: got %d, want %d", s.Position(), s.Evaluate(), want)
		}
	}
}

func TestText(t *testing.T) {
	_, s := scene{"", "xx.x/..../oo.o", sliding, 2, "d1-d2"}.play(t)
	const drawing = "   a b c d\n 1 x x . .\n 2 . . . x\n 3 o o . o\nquiet slides: 3 of 60\n"
	if s.String() != drawing {
		t.Errorf("got\n%swant\n%s", s, drawing)
	}
	if got, want := s.Position(), "board=xx../...x/oo.o to_move=o phase=slide quiet=3"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
