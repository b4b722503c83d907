package main

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
)

var threats = env.Encoder{
	Name:    "threats",
	Version: 1,
	Planes:  []string{"mover", "opponent", "wins"},
	Observe: func(position env.State, dst []float32) {
		s := position.(*state)
		clear(dst)
		for cell := range cells {
			dst[3*cell] = float32(s.marks[s.toMove] >> cell & 1)
			dst[3*cell+1] = float32(s.marks[s.toMove.Other()] >> cell & 1)
			after := *s
			after.marks[s.toMove] |= 1 << cell
			if dst[3*cell]+dst[3*cell+1] == 0 && after.hasLine(s.toMove) {
				dst[3*cell+2] = 1
			}
		}
	},
}

func TestTheEncoderOfThePage(t *testing.T) {
	game := must(env.Make("tictactoe"))
	game.Encoders = []env.Encoder{threats}
	if err := envtest.Check(game); err != nil {
		t.Fatal(err)
	}
}

func (s *state) Picture() env.Picture {
	picture := env.Picture{Clicks: map[env.Action][]string{}}
	for cell := range cells {
		at, name := env.Point{X: float64(cell % 3), Y: float64(cell / 3)}, env.CellName(cell/3, cell%3)
		picture.Shapes = append(picture.Shapes, env.Shape{Form: env.SquareForm, Role: env.Ground, At: at, Size: 0.94, Spot: name})
		for seat := range env.Seat(2) {
			if s.marks[seat]>>cell&1 == 1 {
				picture.Shapes = append(picture.Shapes, env.Shape{Form: env.DiscForm, Role: env.Owned(seat), At: at, Size: 0.7})
			}
		}
		if slices.Contains(s.Legal(nil), env.Action(cell)) {
			picture.Clicks[env.Action(cell)] = []string{name}
		}
	}
	return picture
}

// TestKeepsTheContracts checks the picture's spots too.
func TestThePictureOfThePage(t *testing.T) {
	start := must(must(env.Make("tictactoe")).ParsePosition("xx.oo...."))
	if picture := start.(env.Pictured).Picture(); len(picture.Shapes) != 9+4 || len(picture.Clicks) != 5 {
		t.Errorf("want nine squares, four discs and five clicks, got %+v", picture)
	}
}

func TestWithNoPictureTheSameBoardIsDrawn(t *testing.T) {
	game := must(env.Make("tictactoe"))
	s := must(game.ParsePosition("xx..o....")).(*state)
	got, want := game.Picture(struct{ env.State }{s}), s.Picture()
	alike := func(a, b env.Shape) bool { return a.Role == b.Role && a.At == b.At && a.Spot == b.Spot }
	if !slices.EqualFunc(got.Shapes, want.Shapes, alike) || !maps.EqualFunc(got.Clicks, want.Clicks, slices.Equal) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func Example_position() {
	game := must(env.Make("tictactoe"))
	start, _ := game.ParsePosition("xx.oo....")
	turn, _ := game.Replay(start, "c1")
	fmt.Print(turn.State)
	fmt.Println(game.OutcomeName(turn.State.Outcome()), "wins")
	_, err := game.ParsePosition("xxx......")
	fmt.Println(err)
	// Output:
	//   abc
	// 1 xxx
	// 2 oo.
	// 3 ...
	// x wins
	// position: x moves first, so it has as many marks as o, or one more; a position is written like "........."
}

func TestOnlyTheReachableBoardsAreRead(t *testing.T) {
	game, read := must(env.Make("tictactoe")), 0
	var try func(line string)
	try = func(line string) {
		if _, err := game.ParsePosition(line); err == nil {
			read++
		}
		if len(line) < cells {
			try(line + ".")
			try(line + "x")
			try(line + "o")
		}
	}
	try("")
	try("....?....")
	if read != 5478 {
		t.Errorf("%d boards are read, want the 5478 that can be reached", read)
	}
}
