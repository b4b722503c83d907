package circlecat

import (
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

// after returns a 5x5 game and its position after some moves.
func after(t *testing.T, options, moves string) (*env.Game, *state) {
	t.Helper()
	game := makeGame(t, "circlecat:rows=5,cols=5,"+options)
	s := game.Start(env.Rand(1)).(*state)
	for move := range strings.FieldsSeq(moves) {
		action, err := game.ParseMove(s, move)
		if err != nil {
			t.Fatalf("%s: %s: %v\n%s", options, move, err, s)
		}
		s.Play(action)
	}
	return game, s
}

func TestCornerCases(t *testing.T) {
	const (
		walledIn = "first=cat,blocked=b2+c2+b3+d3+b4+c4"
		// Of the cells behind that wall, only e3 is free.
		oneGap = walledIn + "+b1+c1+d1+a2+d2+a3+a4+d4+b5+c5+d5,eats=1"
	)
	for _, test := range []struct{ why, options, moves, winner, legal string }{
		{"a cat waits behind another", "first=cat,cat=b3+c3,blocked=a2+b2+c2+a4+b4+c4+d3", "", "", "b3-a3"},
		{"and is cut off with it", "cat=b3+c3,blocked=a2+b2+c2+a4+b4+c4+d3", "a3", "blocker", ""},
		{"one cat out is enough", "first=cat,cat=b3+c3,blocks=0", "b3-a3", "cat", ""},
		{"a walled-in cat can eat", walledIn + ",eats=1", "", "", "b2 c2 b3 d3 b4 c4"},
		{"the last eat opens the way", oneGap, "d3 a1", "", "c3 e3"},
		{"a wasted eat loses", oneGap, "b3", "blocker", ""},
		{"an eaten cell can be blocked again", walledIn + ",eats=1", "d3 a1 c3 d3", "blocker", ""},
		{"the cats share the eats", "first=cat,cat=b3+d3,eats=1,blocked=a2+a3+a4+b2+b4+c3+c2+c4+d2+d4", "b3-c3 e3", "blocker", ""},
		{"an edge cell can be eaten", "first=cat,cat=b3,eats=1,blocked=a3", "a3", "cat", ""},
	} {
		game, s := after(t, test.options, test.moves)
		legal := strings.Join(game.MoveNames(s.Legal(nil)), " ")
		if winner := game.OutcomeName(s.outcome); winner != test.winner || legal != test.legal {
			t.Errorf("%s: winner %q and moves %q, want %q and %q\n%s", test.why, winner, legal, test.winner, test.legal, s)
		}
	}
}

func TestBlockerHasAMoveOnAFullBoard(t *testing.T) {
	_, empty := after(t, "blocks=0", "")
	game, s := after(t, "first=cat,eats=2,blocked="+empty.board.list(empty.free()), "d3")
	if legal := game.MoveNames(s.Legal(nil)); !slices.Equal(legal, []string{"c3"}) {
		t.Errorf("the blocker's moves are %v, want the cell that the cat left", legal)
	}
}

func TestSpellingsOfOneGame(t *testing.T) {
	for options, same := range map[string]string{"cat=b3+c2+d4": "cat= D4 + b3+C2", "": "eats=0"} {
		game, s := after(t, options, "")
		other, twin := after(t, same, "")
		if !slices.Equal(game.Moves, other.Moves) || !slices.Equal(game.Planes, other.Planes) ||
			s.Position() != twin.Position() || !slices.Equal(s.Key(nil, 0), twin.Key(nil, 0)) {
			t.Errorf("%q and %q are different games", options, same)
		}
	}
}

func TestVariantsExplainIllegalMoves(t *testing.T) {
	const cats = "cat=b3+c3,blocked=c2+a1"
	for _, test := range []struct{ options, moves, move, want string }{
		{cats, "", "b3", "a cat is on b3"},
		{cats, "", "b3-a3", "it is the blocker's turn: write one cell to block"},
		{cats, "e5", "d3", "name the cat's cell too, as in c3-d3"},
		{cats, "e5", "e1", "e1 is not next to a cat"},
		{cats, "e5", "d3-e3", "there is no cat on d3"},
		{cats, "e5", "b3-c3", "a cat is on c3"},
		{cats, "e5", "b3-d3", "d3 is not next to the cat on b3"},
		{cats, "e5", "c3-c2", "c2 is blocked"},
		{cats, "e5", "c3-c9", "c9 is not on the 5x5 board"},
		{cats, "e5", "c3-", `"c3-" is not a move: write one like b3-a2`},
		{"eats=1,blocked=c2+b2", "", "c2", "c2 is blocked"},
		{"eats=1,blocked=c2+b2", "e5", "e5", "e5 is not next to the cat on c3"},
		{"eats=1,blocked=c2+b2", "e5 c2 e4", "b2", "b2 is blocked, and no eats are left"},
	} {
		game, s := after(t, test.options, test.moves)
		if _, err := game.ParseMove(s, test.move); err == nil || err.Error() != test.want {
			t.Errorf("%s after %q: %s gives %v, want %q", test.options, test.moves, test.move, err, test.want)
		}
	}
}

func TestVariantsAreShown(t *testing.T) {
	game, s := after(t, "cat=c3+b3,eats=2,first=cat,blocked=c2+a1", "c3-c2 e5")
	const drawing = "   a b c d e\n 1 # . . . .\n 2  . . C . .\n 3 . C . . .\n 4  . . . . .\n 5 . . . . #\neats left: 1\n"
	if s.String() != drawing {
		t.Errorf("got\n%swant\n%s", s, drawing)
	}
	picture := s.Picture()
	cats := slices.DeleteFunc(picture.Shapes, func(shape env.Shape) bool { return shape.Form != env.CatForm })
	clicks := picture.Clicks[env.Action(slices.Index(game.Moves, "b3-a3"))]
	if len(cats) != 2 || picture.Caption != "eats left: 1" || !slices.Equal(clicks, []string{"b3", "a3"}) {
		t.Errorf("the picture has %d cats, the caption %q and the clicks %q for b3-a3", len(cats), picture.Caption, clicks)
	}
}

func TestStepsAreNumberedByTheirEnd(t *testing.T) {
	game := makeGame(t, "circlecat:rows=3,cols=4,cat=b2+c2")
	const want = "a1 b1 b2-b1 c1 b2-c1 c2-c1 d1 c2-d1 a2 b2-a2 b2 c2-b2 c2 b2-c2 d2 c2-d2 a3 b3 b2-b3 c3 b2-c3 c2-c3 d3 c2-d3"
	if got := strings.Join(game.Moves, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
