package catsmouse

import (
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
	"github.com/pounce/pounce/env/internal/notation"
)

var (
	_ env.Keyed     = (*state)(nil)
	_ env.Evaluated = (*state)(nil)
	_ env.Explained = (*state)(nil)
)

// position sets up the default board.
func position(t *testing.T, mouse, cats string, toMove env.Seat) (*env.Game, *state) {
	t.Helper()
	game := makeGame(t, "catsmouse")
	s := game.Start(nil).(*state)
	parse := func(names string) (all squares) {
		for name := range strings.FieldsSeq(names) {
			row, col, err := notation.ParseCell(name, game.Rows, game.Cols)
			if err != nil || s.grid.at(row, col) == 0 {
				t.Fatalf("%s is not a dark square", name)
			}
			all |= s.grid.at(row, col)
		}
		return all
	}
	s.mouse, s.cats, s.toMove = parse(mouse).first(), parse(cats), toMove
	s.outcome = s.judge()
	return game, s
}

func TestConformance(t *testing.T) {
	for _, options := range []string{"", "mouse=h1", "size=4", "size=4,mouse=d1", "size=6", "size=10", "size=10,mouse=j1"} {
		t.Run(options, func(t *testing.T) {
			game := makeGame(t, "catsmouse:"+options)
			if testing.Short() && game.Rows > 8 {
				t.Skip("the board is large")
			}
			if err := envtest.Check(game); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestOptions(t *testing.T) {
	for options, want := range map[string]string{
		"size=4":          "mouse=b1 to_move=mouse cats=a4+c4",
		"size=6":          "mouse=d1 to_move=mouse cats=a6+c6+e6",
		"":                "mouse=d1 to_move=mouse cats=a8+c8+e8+g8",
		"size=10":         "mouse=f1 to_move=mouse cats=a10+c10+e10+g10+i10",
		"size=6,mouse=F1": "mouse=f1 to_move=mouse cats=a6+c6+e6",
	} {
		if got := makeGame(t, "catsmouse:"+options).Start(nil).(*state).Position(); got != want {
			t.Errorf("%q: got %q, want %q", options, got, want)
		}
	}
	for _, options := range []string{"size=7", "size=12", "mouse=a1", "mouse=c2", "size=6,mouse=h1"} {
		if _, err := env.Make("catsmouse:" + options); err == nil {
			t.Errorf("%s is accepted", options)
		}
	}
}

func TestReachablePositions(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	game := makeGame(t, "catsmouse")
	s := game.Start(nil).(*state)
	keys, seen := s.Key(nil, 0), map[uint64]bool{}
	var legal []env.Action
	for len(keys) > 0 {
		key := keys[len(keys)-1:]
		keys = keys[:len(keys)-1]
		if seen[key[0]] {
			continue
		}
		seen[key[0]] = true
		s.SetKey(key)
		legal = s.Legal(legal[:0])
		for _, action := range legal {
			next := *s
			next.Play(action)
			keys = next.Key(keys, 0)
		}
	}
	if len(seen) != 895_280 || float64(len(seen)) > game.Positions {
		t.Errorf("%d positions with a bound of %v, want 895280", len(seen), game.Positions)
	}
}

func TestEndings(t *testing.T) {
	for _, test := range []struct {
		why, mouse, cats string
		toMove           env.Seat
		want             string
	}{
		{"the mouse is on the last row", "a8", "b3 d3 f3 h3", catsSeat, "mouse"},
		{"the mouse cannot move", "h1", "g2 a8 c8 e8", mouseSeat, "cats"},
		{"the cats must move first, and may have to free it", "h1", "g2 b1 d1 a2", catsSeat, ""},
		{"the cats cannot move", "e4", "b1 d1 f1 h1", catsSeat, "mouse"},
		{"the mouse blocks the cats' only move", "b1", "a2 d1 f1 h1", catsSeat, "mouse"},
	} {
		game, s := position(t, test.mouse, test.cats, test.toMove)
		if got := game.OutcomeName(s.Outcome()); got != test.want {
			t.Errorf("%s: the winner is %q, want %q", test.why, got, test.want)
		}
	}
}

func TestEvaluationFavoursAShortWayOut(t *testing.T) {
	var values []int
	for _, pieces := range [][2]string{
		{"d1", "b5 d5 f5 h5"}, {"e4", "b5 d5 f5 h5"}, {"d1", "b5 d5 e4 h5"}, {"f5", "b5 d5 e4 h5"},
	} {
		_, s := position(t, pieces[0], pieces[1], mouseSeat)
		values = append(values, s.Evaluate())
	}
	if !slices.IsSorted(values) || !slices.Equal(values[2:], []int{-7, -3}) {
		t.Errorf("got %v, want them rising and ending -7, -3", values)
	}
}

func TestPlanes(t *testing.T) {
	game, s := position(t, "b1", "a2 c2 e4 h5", catsSeat)
	observation := make([]float32, game.ObservationSize())
	s.Observe(observation)
	for plane, want := range map[int]string{
		mousePlane:      "b1",
		catsPlane:       "a2 c2 e4 h5",
		mouseReachPlane: "b1",
		wayOutPlane:     "",
		catsReachPlane:  "b1 d1 f1 h1 c2 e2 g2 d3 f3 h3 g4",
		behindCatsPlane: "b5 d5 f5 a6 c6 e6 g6 b7 d7 f7 h7 a8 c8 e8 g8",
	} {
		var marked []string
		for cell := range game.Rows * game.Cols {
			if observation[cell*planeCount+plane] != 0 {
				marked = append(marked, env.CellName(cell/game.Cols, cell%game.Cols))
			}
		}
		if got := strings.Join(marked, " "); got != want {
			t.Errorf("%s marks %q, want %q", planeNames[plane], got, want)
		}
	}
	const b7 = 6*8 + 1
	if got := observation[b7*planeCount+goalDistancePlane]; got != fade {
		t.Errorf("goal_distance is %v on b7, want %v", got, fade)
	}
}

func TestDrawing(t *testing.T) {
	const want = "   a b c d\n 1   M   .\n 2 .   .  \n 3   .   .\n 4 C   C  \n"
	if got := makeGame(t, "catsmouse:size=4").Start(nil).String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestBadMovesAreExplained(t *testing.T) {
	for _, test := range []struct {
		toMove     env.Seat
		move, want string
	}{
		{mouseSeat, "d5-c4", "it is on e4"},
		{mouseSeat, "e4-e5", "not one diagonal step"},
		{mouseSeat, "e4-g2", "not one diagonal step"},
		{mouseSeat, "e4-d5", "d5 is occupied"},
		{mouseSeat, "e4", "is not a move"},
		{catsSeat, "e4-d3", "none is on e4"},
		{catsSeat, "d5-c6", "only toward row 1"},
		{catsSeat, "d5-e4", "e4 is occupied"},
		{catsSeat, "h5-i4", "not on the 8x8 board"},
	} {
		game, s := position(t, "e4", "b5 d5 f5 h5", test.toMove)
		if _, err := game.ParseMove(s, test.move); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.move, err, test.want)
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
