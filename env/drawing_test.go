package env_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	_ "github.com/pounce/pounce/docs/pig/rules"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
)

// shown lists a picture's pieces, each as its role, its place and its text.
func shown(picture env.Picture) string {
	var pieces []string
	for _, s := range picture.Shapes {
		if s.Role != env.Ground && s.Role != env.Shaded {
			pieces = append(pieces, fmt.Sprintf("%s@%.2g,%.2g%s", s.Role, s.At.X, s.At.Y, strings.TrimSuffix("="+s.Text, "=")))
		}
	}
	return strings.Join(pieces, " ")
}

func pictureAfter(t *testing.T, game *env.Game, moves string) env.Picture {
	t.Helper()
	turn, err := game.SetUp(0, "", strings.Fields(moves)...)
	if err != nil {
		t.Fatal(err)
	}
	return game.Picture(turn.State)
}

// pawns step forward on 4x3, and are shown to a network in any way.
type pawns struct {
	cells   [12]uint8
	toMove  env.Seat
	steps   [][2]int
	observe func(s *pawns, dst []float32)
}

func (s *pawns) ToMove() env.Seat         { return s.toMove }
func (s *pawns) Clone() env.State         { return new(*s) }
func (s *pawns) CopyFrom(other env.State) { *s = *other.(*pawns) }
func (s *pawns) String() string           { return fmt.Sprint(s.cells) }
func (s *pawns) Observe(dst []float32)    { s.observe(s, dst) }

func (s *pawns) has(seat env.Seat, cell int) float32 {
	return map[bool]float32{true: 1}[s.cells[cell] == uint8(seat)+1]
}

func (s *pawns) Outcome() env.Outcome {
	if len(s.Legal(nil)) == 0 {
		return env.Draw
	}
	return env.Ongoing
}

func (s *pawns) Legal(dst []env.Action) []env.Action {
	for action, step := range s.steps {
		if s.has(s.toMove, step[0]) == 1 && s.cells[step[1]] == 0 && (step[1] > step[0]) == (s.toMove == 0) {
			dst = append(dst, env.Action(action))
		}
	}
	return dst
}

func (s *pawns) Play(action env.Action) {
	step := s.steps[action]
	s.cells[step[0]], s.cells[step[1]], s.toMove = 0, s.cells[step[0]], s.toMove.Other()
}

func newPawns(mirrors env.Mirrors, observe func(*pawns, []float32), planes ...string) (*env.Game, error) {
	board := env.NewBoard(4, 3, mirrors)
	moves, steps := board.FromTo([2]int{1, -1}, [2]int{1, 0}, [2]int{1, 1}, [2]int{-1, -1}, [2]int{-1, 0}, [2]int{-1, 1})
	return board.Complete(&env.Game{
		Seats: [2]string{"white", "black"}, Moves: moves, Planes: planes,
		Start: func(*rand.Rand) env.State {
			return &pawns{cells: [12]uint8{1: 1, 10: 2}, steps: steps, observe: observe}
		},
	})
}

func eachCell(values func(s *pawns, cell int) []float32) func(*pawns, []float32) {
	return func(s *pawns, dst []float32) {
		for cell := range s.cells {
			dst = dst[copy(dst, values(s, cell)):]
		}
	}
}

func relative(s *pawns, cell int) []float32 {
	return []float32{s.has(s.toMove, cell), s.has(s.toMove.Other(), cell)}
}

func TestColoursAndPlacesFollowTheSeats(t *testing.T) {
	absolute := func(s *pawns, cell int) []float32 { return []float32{s.has(0, cell), s.has(1, cell)} }
	for planes, values := range map[string]func(*pawns, int) []float32{
		"mover,opponent": relative, "p,q": relative, "white,black": absolute, "red,blue": absolute,
		"mine,theirs": func(s *pawns, cell int) []float32 { return relative(s, []int{cell, 11 - cell}[s.toMove]) },
		"board":       func(s *pawns, cell int) []float32 { return []float32{relative(s, cell)[0] - relative(s, cell)[1]} },
		"turn,own,enemy": func(s *pawns, cell int) []float32 {
			return append([]float32{float32(s.toMove)}, relative(s, cell)...)
		},
	} {
		game, err := newPawns(env.NoMirrors, eachCell(values), strings.Split(planes, ",")...)
		if err != nil {
			t.Fatal(err)
		}
		for moves, want := range map[string]string{"b1-a2": "seat0@0,1 seat1@1,3", "a2 b3": "seat0@0,1 seat1@1,2"} {
			picture := pictureAfter(t, game, moves)
			if got := shown(picture); got != want || picture.Text != "" || len(picture.Clicks) == 0 {
				t.Errorf("%s after %s: got %s, want %s, with clicks and no text: %+v", planes, moves, got, want, picture)
			}
			for action, spots := range picture.Clicks {
				if strings.Join(spots, "-") != game.Moves[action] {
					t.Errorf("%s: %s is tapped as %q", planes, game.Moves[action], spots)
				}
			}
		}
	}
}

func TestRowsMayCountUpwardsOnHexagons(t *testing.T) {
	game, _ := newPawns(env.NoMirrors, eachCell(func(s *pawns, cell int) []float32 { return relative(s, (3-cell/3)*3+cell%3) }), "mover", "opponent")
	game.Grid.Neighbourhood = env.Hex
	shapes := pictureAfter(t, game, "b1-a2").Shapes
	under := slices.IndexFunc(shapes, func(s env.Shape) bool { return s.Role == env.Owned(0) }) - 1
	if got := shapes[under]; got.Spot != "a2" || got.Form != env.HexagonForm || got.At != env.HexCentre(2, 0) {
		t.Errorf("the pawn stands on %+v", got)
	}
}

func TestABoardGivesSymmetriesAndAGrid(t *testing.T) {
	game, err := newPawns(env.LeftRight, eachCell(relative), "mover", "opponent")
	if err != nil {
		t.Fatal(err)
	}
	if image := game.Moves[game.Image(env.Action(slices.Index(game.Moves, "b1-a2")), 1)]; image != "b1-c2" || game.Grid.Kinds != 6 {
		t.Errorf("b1-a2 becomes %s, and there are %d kinds", image, game.Grid.Kinds)
	}
	for _, moves := range [][]string{{"a1"}, {"a", "b"}, {"pass", "pass"}} {
		if _, err := env.NewBoard(2, 2, env.AllMirrors).Complete(&env.Game{Moves: moves}); err == nil {
			t.Errorf("%q have no such symmetry", moves)
		}
	}
}

func TestKeysRoundTripUnderSymmetries(t *testing.T) {
	board, rng := env.NewBoard(5, 5, env.AllMirrors), env.Rand(1)
	game, _ := board.Complete(&env.Game{Moves: board.Cells()})
	for _, most := range []uint8{1, 2, 5, 255} {
		cells, got := make([]uint8, 25), make([]uint8, 25)
		for cell := range cells {
			cells[cell] = uint8(rng.IntN(int(most) + 1))
		}
		for i, symmetry := range game.Symmetries {
			rest := board.SetKey(append(board.Key(nil, i+1, cells, most), 7), got, most)
			for cell, image := range symmetry.Cells {
				if got[image] != cells[cell] || !slices.Equal(rest, []uint64{7}) {
					t.Fatalf("symmetry %d: %v became %v, then %v", i+1, cells, got, rest)
				}
			}
		}
	}
}

// kalah is Mancala. Each seat has six pits and then its store.
type kalah struct {
	pits   [2][7]int
	toMove env.Seat
}

func (s *kalah) ToMove() env.Seat         { return s.toMove }
func (s *kalah) Clone() env.State         { return new(*s) }
func (s *kalah) CopyFrom(other env.State) { *s = *other.(*kalah) }
func (s *kalah) String() string           { return fmt.Sprintln(s.pits) }

func (s *kalah) Outcome() env.Outcome {
	if [6]int(s.pits[0][:]) != [6]int{} && [6]int(s.pits[1][:]) != [6]int{} {
		return env.Ongoing
	}
	lead := 0
	for pit := range 7 {
		lead += s.pits[0][pit] - s.pits[1][pit]
	}
	return env.OutcomeOfLead(lead)
}

func (s *kalah) Legal(dst []env.Action) []env.Action {
	for pit, seeds := range s.pits[s.toMove][:6] {
		if seeds > 0 && s.Outcome() == env.Ongoing {
			dst = append(dst, env.Action(pit))
		}
	}
	return dst
}

func (s *kalah) Play(action env.Action) {
	own, other, at := &s.pits[s.toMove], &s.pits[s.toMove.Other()], int(action)
	seeds := own[at]
	for own[at] = 0; seeds > 0; seeds-- {
		if at = (at + 1) % 13; at < 7 {
			own[at]++
		} else {
			other[at-7]++
		}
	}
	if at < 6 && own[at] == 1 && other[5-at] > 0 {
		own[6], own[at], other[5-at] = own[6]+1+other[5-at], 0, 0
	}
	if at != 6 {
		s.toMove = s.toMove.Other()
	}
}

func (s *kalah) Observe(dst []float32) {
	for pit := range 7 {
		dst[pit] = float32(s.pits[s.toMove][pit]) / 48
		dst[7+pit] = float32(s.pits[s.toMove.Other()][pit]) / 48
	}
}

func newKalah() *env.Game {
	side := [7]int{4, 4, 4, 4, 4, 4, 0}
	game := &env.Game{
		Seats: [2]string{"south", "north"},
		Moves: []string{"1", "2", "3", "4", "5", "6"},
		Rows:  2, Cols: 7, Planes: []string{"seeds"},
		Start: func(*rand.Rand) env.State { return &kalah{pits: [2][7]int{side, side}} },
	}
	return game
}

func TestPitsShowTheirCountsAndAreTapped(t *testing.T) {
	game := newKalah()
	if err := envtest.Check(game); err != nil {
		t.Fatal(err)
	}
	for _, shape := range []struct {
		rows, cols int
		last, spot string
	}{{2, 7, "seat1@5,1=4", "b2"}, {1, 14, "seat1@12,0=4", "i1"}} {
		game.Rows, game.Cols = shape.rows, shape.cols
		picture := pictureAfter(t, game, "1")
		got := shown(picture)
		if !strings.HasPrefix(got, "seat0@1,0=5 ") || !strings.HasSuffix(got, shape.last) || len(picture.Clicks) != 6 || picture.Clicks[1][0] != shape.spot {
			t.Errorf("%+v: got %s, and the clicks %v", shape, got, picture.Clicks)
		}
	}
}

func TestAGameWithNoBoardIsItsText(t *testing.T) {
	game, _ := env.Make("pig")
	for _, moves := range []string{"", "roll"} {
		if picture := pictureAfter(t, game, moves); picture.Shapes != nil || picture.Clicks != nil || !strings.Contains(picture.Text, "this turn 0") {
			t.Errorf("after %q: %+v", moves, picture)
		}
	}
}

func ExampleGraph() {
	points := []env.Point{{X: 0, Y: 0}, {X: 2, Y: 0}, {X: 1, Y: 1.5}}
	shapes := env.Graph([]string{"a", "b", "c"}, points, [][2]int{{0, 1}, {1, 2}, {2, 0}})
	fmt.Println(len(shapes), shapes[1].To, shapes[5].Spot)
	// Output: 6 {1 1.5} c
}
