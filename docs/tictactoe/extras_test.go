package main

import (
	"fmt"
	"os"
	"strings"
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
	_, rest, _ := strings.Cut(string(must(os.ReadFile("../own-game.md"))), "```go\nvar threats")
	code, _, _ := strings.Cut(rest, "```")
	if code == "" || !strings.Contains(string(must(os.ReadFile("extras_test.go"))), code) {
		t.Error("the encoder in own-game.md differs from the one that is tested")
	}
}

func Example_position() {
	game := must(env.Make("tictactoe"))
	start := must(game.ParsePosition("xx.oo...."))
	turn := must(game.Replay(start, "c1"))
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
