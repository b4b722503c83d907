package dots

import (
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
)

var (
	_ env.Scored    = (*state)(nil)
	_ env.Evaluated = (*state)(nil)
	_ env.Explained = (*state)(nil)
)

// after plays moves from the start.
func after(tb testing.TB, options, moves string) (*env.Game, *state) {
	tb.Helper()
	game := makeGame(tb, "dots:"+options)
	s := game.Start(nil).(*state)
	for move := range strings.FieldsSeq(moves) {
		action, err := game.ParseMove(s, move)
		if err != nil {
			tb.Fatal(err)
		}
		s.Play(action)
	}
	return game, s
}

func TestConformance(t *testing.T) {
	// On 5×5 the tally straddles two words, and from 5×6 the lines do.
	for _, options := range []string{
		"", "rows=1,cols=1", "rows=2,cols=2", "rows=1,cols=12", "rows=4,cols=2",
		"rows=5,cols=5", "rows=5,cols=6", "rows=6,cols=6",
	} {
		t.Run(options, func(t *testing.T) {
			game := makeGame(t, "dots:"+options)
			if testing.Short() && len(game.Moves) > 40 {
				t.Skip("the board is large")
			}
			t.Parallel()
			if err := envtest.Check(game); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestSizesOutOfRangeAreRefused(t *testing.T) {
	for _, spec := range []string{"dots:rows=0", "dots:cols=13"} {
		if _, err := env.Make(spec); err == nil {
			t.Errorf("%s is accepted", spec)
		}
	}
}

func TestActionsAreHorizontalThenVertical(t *testing.T) {
	game, _ := after(t, "rows=1,cols=2", "")
	if want := strings.Fields("a1-b1 b1-c1 a2-b2 b2-c2 a1-a2 b1-b2 c1-c2"); !slices.Equal(game.Moves, want) {
		t.Errorf("got %v, want %v", game.Moves, want)
	}
}

func TestOneLineTakesTwoBoxesAndKeepsTheTurn(t *testing.T) {
	_, s := after(t, "rows=1,cols=3", "a1-b1 b1-c1 a2-b2 b2-c2 a1-a2 c1-c2 b1-b2")
	if s.Lead() != 2 || s.ToMove() != 0 || s.Outcome() != env.Ongoing {
		t.Errorf("want the first seat two boxes up and to move: %s", s.Position())
	}
}

func TestEqualScoresDraw(t *testing.T) {
	_, s := after(t, "rows=1,cols=2", "a1-b1 a2-b2 a1-a2 b1-b2 b1-c1 b2-c2 c1-c2")
	if s.Lead() != -2 {
		t.Errorf("want both boxes for the second seat: %s", s.Position())
	}
	_, s = after(t, "rows=1,cols=2", "a1-b1 a2-b2 a1-a2 b1-c1 b1-b2 b2-c2 c1-c2")
	if s.Outcome() != env.Draw {
		t.Errorf("want a draw: %s", s.Position())
	}
}

// margin is what the mover gains from here under perfect play.
func margin(s *state, folder *env.Folder, known map[uint64]int) int {
	key, _ := folder.Fold(s.RestKey)
	folded := key[0]
	best, ok := known[folded]
	if ok || s.Outcome() != env.Ongoing {
		return best
	}
	best = -maxBoxes
	for _, action := range s.Legal(nil) {
		next := *s
		next.Play(action)
		value := margin(&next, folder, known)
		if next.toMove != s.toMove {
			value = -value
		}
		best = max(best, value+s.boxesLeft()-next.boxesLeft())
	}
	known[folded] = best
	return best
}

func TestFoldedRestKeysGiveTheKnownMargins(t *testing.T) {
	for options, want := range map[string]int{
		"rows=1,cols=1": -1, "rows=1,cols=2": 0, "rows=1,cols=3": -1, "rows=2,cols=2": 2, "rows=2,cols=3": -2,
	} {
		game, s := after(t, options, "")
		if got := margin(s, env.NewFolder(game), map[uint64]int{}); got != want {
			t.Errorf("%s: the margin is %d, want %d", options, got, want)
		}
	}
}

func TestKeysAreShort(t *testing.T) {
	for options, want := range map[string][2]int{"rows=4,cols=5": {1, 1}, "rows=5,cols=5": {2, 1}, "rows=12,cols=12": {6, 5}} {
		_, s := after(t, options, "")
		if got := [2]int{len(s.Key(nil, 0)), len(s.RestKey(nil, 0))}; got != want {
			t.Errorf("%s: the key and the rest key have %v words, want %v", options, got, want)
		}
	}
}

func TestKeysOfTheLargestBoard(t *testing.T) {
	game, s := after(t, "rows=12,cols=12", "")
	decoded := newState(s.grid)
	for s.Outcome() == env.Ongoing {
		action := s.Legal(nil)[0]
		// The first seat draws every line, to reach the highest score that a key must hold.
		s.toMove = 0
		s.Play(action)
		if decoded.SetKey(s.Key(nil, 0)); decoded.Position() != s.Position() {
			t.Fatalf("after %s, got %s", game.Moves[action], decoded.Position())
		}
	}
	if s.Lead() != maxBoxes {
		t.Errorf("the lead is %d, want %d", s.Lead(), maxBoxes)
	}
}

func TestText(t *testing.T) {
	_, s := after(t, "rows=1,cols=2", "b1-a1 a2b2 A2-A1 b1-b2 c1-c2")
	const drawing = "   a   b   c\n 1 +---+   +\n   | S |   |\n 2 +---+   +\nfirst 0, second 1\n"
	if s.String() != drawing {
		t.Errorf("got\n%swant\n%s", s, drawing)
	}
	if got, want := s.Position(), "score=0-1 to_move=first lines=a1-b1+a2-b2+a1-a2+b1-b2+c1-c2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	s.SetKey(s.Key(nil, 0))
	if want := strings.Replace(drawing, "S", "#", 1); s.String() != want {
		t.Errorf("from a key, got\n%swant\n%s", s, want)
	}
}

func TestBadMovesAreExplained(t *testing.T) {
	game, s := after(t, "", "d3-d4")
	for move, want := range map[string]string{
		"d4-d3": "d3-d4 is already drawn",
		"d1-e1": "e1 is not on the board: the dots run from a1 to d4",
		"a0-a1": "a0 is not on the board",
		"a1-b2": "a1 and b2 are not neighbours",
		"a1-c1": "not neighbours",
		"a1-a1": "not neighbours",
		"a1":    "is not a move",
		"":      "is not a move",
	} {
		if _, err := game.ParseMove(s, move); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", move, err, want)
		}
	}
}

// makeGame builds a game or ends the test.
func makeGame(tb testing.TB, spec string) *env.Game {
	tb.Helper()
	game, err := env.Make(spec)
	if err != nil {
		tb.Fatal(err)
	}
	return game
}

func TestBoxesOfAReadPositionHaveNoOwner(t *testing.T) {
	game := makeGame(t, "dots:rows=1,cols=2")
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
