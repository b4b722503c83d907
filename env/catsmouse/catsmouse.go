// Package catsmouse is Cats and Mouse, also known as Fox and Hounds. Importing it registers
// the game "catsmouse" and its baseline.
package catsmouse

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
	"github.com/pounce/pounce/env/spec"
)

const (
	mouseSeat env.Seat = iota
	catsSeat
)

var seatNames = [2]string{mouseSeat: "mouse", catsSeat: "cats"}

const rules = `The mouse starts on row 1 and the cats on the last row. The mouse moves first. Every move is
one diagonal step to an empty square: the mouse in any direction, and one cat a turn, only
toward row 1. Nothing is captured.

The mouse wins on reaching the last row. A player who is to move and cannot loses.

Write a move as its two squares, each a column letter and a row number: d1-c2.`

func init() {
	env.Register(env.Definition{
		Name:  "catsmouse",
		Title: "Cats and Mouse",
		Goal:  "The mouse wins by slipping past the cats to the last row, and the cats by leaving it no move.",
		Options: []spec.Option{
			{Name: "size", Default: "8", Help: "rows and columns of the board: 4, 6, 8 or 10"},
			{Name: "mouse", Help: "the mouse's start on row 1: b1, d1, f1, ...; the middle one unless given"},
		},
		Rules:     rules,
		Baselines: baselines,
		New:       newGame,
	})
}

func newGame(options *spec.Values) (*env.Game, error) {
	g := newGrid(4 + 2*options.Choice("size", "4", "6", "8", "10"))
	mouse, err := readStart(g, options)
	if err != nil {
		return nil, err
	}
	cats, squares := g.size/2, g.dark.count()
	game := &env.Game{
		Seats:              seatNames,
		Rows:               g.size,
		Cols:               g.size,
		Planes:             planeNames[:],
		Start:              func(*rand.Rand) env.State { return &state{grid: g, cats: g.lastRow, mouse: mouse} },
		ObservationVersion: 1,
		Encoders:           []env.Encoder{rawEncoder()},
		Grid:               &env.Grid{Neighbourhood: env.Square, Kinds: int(directionCount), Focus: planeNames[mousePlane]},
		// Every move changes one row by one, so the pieces tell whose turn it is.
		Positions: gamekit.Choose(squares, cats) * float64(squares-cats),
	}
	for _, m := range g.moves {
		game.Moves = append(game.Moves, g.name(m.from)+"-"+g.name(m.to))
		game.Grid.Slots = append(game.Grid.Slots, g.cell(m.from)*int(directionCount)+int(m.direction))
	}
	return game, nil
}

func readStart(g *grid, options *spec.Values) (square, error) {
	if !options.Has("mouse") {
		return g.at(0, (g.size-2)/4*2+1).first(), nil
	}
	var names []string
	for col := 1; col < g.size; col += 2 {
		name := env.CellName(0, col)
		if name == options.Text("mouse") {
			return g.at(0, col).first(), nil
		}
		names = append(names, name)
	}
	return 0, fmt.Errorf("mouse=%.20s: want one of %s", options.Text("mouse"), strings.Join(names, ", "))
}
