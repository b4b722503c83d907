// Package circlecat is Circle the Cat: Taro Ito's Chat Noir, a hexagonal Quadraphage.
// Importing it registers the game "circlecat" and its baselines.
package circlecat

import (
	"math"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
	"github.com/pounce/pounce/env/spec"
)

const (
	blockerSeat env.Seat = iota
	catSeat
)

var seatNames = [2]string{blockerSeat: "blocker", catSeat: "cat"}

const rules = `The cat tries to reach the edge of a board of hexagons, and the blocker tries to shut it in.
They take turns. The blocker blocks any free cell but the cat's, edge cells included.
The cat steps to a free neighbour. Rows 2, 4, 6, ... sit half a cell to the right,
so c3 touches b2, c2, b3, d3, b4 and c4.

The cat wins on reaching an edge cell. The blocker wins as soon as no path leads from
the cat to an edge cell, even if the cat can still move.

Write either move as its cell: a column letter and a row number, such as c4.

With several cats, the cat seat moves one of them a turn, written e6-e5, and two never share
a cell. It wins when any reaches the edge, and loses when all are cut off.
With eats, a cat may step on to a blocked cell that many times a game, and the cell is free
from then on. A cat is cut off only when every way out needs more eats than are left.`

func init() {
	env.Register(env.Definition{
		Name:  "circlecat",
		Title: "Circle the Cat",
		Goal:  "The blocker wins by fencing the cat in, and the cat by reaching the edge.",
		Options: []spec.Option{
			{Name: "rows", Default: "11", Help: "rows of the board, 3 to 26"},
			{Name: "cols", Default: "11", Help: "columns of the board, 3 to 26"},
			{Name: "blocks", Default: "8", Help: "cells blocked at random at the start, or a range such as 4-25; at most half the cells"},
			{Name: "blocked", Cells: true, Count: "blocks", Help: "an exact layout in place of blocks, such as b2+d3+c4"},
			{Name: "cat", Cells: true, Help: "the cat's cell, not on the edge, or up to 8 cats such as e6+g6; the centre unless given"},
			{Name: "eats", Default: "0", Help: "times a game that a cat may step on to a blocked cell, 0 to 9"},
			{Name: "first", Default: "blocker", Help: "the seat that moves first: blocker or cat"},
		},
		Rules:     rules,
		Baselines: baselines,
		New:       newGame,
	})
}

func newGame(options *spec.Values) (*env.Game, error) {
	b := newBoard(options.Int("rows", minSide, maxSide), options.Int("cols", minSide, maxSide))
	setup, err := readSetup(b, options)
	if err != nil {
		return nil, err
	}
	game := &env.Game{
		Seats:              seatNames,
		Rows:               b.rows,
		Cols:               b.cols,
		Planes:             b.planeNames(),
		Start:              setup.start,
		RandomStart:        setup.mostBlocks > 0,
		ObservationVersion: 1,
		Encoders:           []env.Encoder{b.rawEncoder()},
		Grid:               b.grid(),
		Exact:              b.exact(),
		// The cats' cells, the eats left, the seat to move, and every other cell blocked or free.
		Positions: gamekit.Choose(b.cells, b.cats) * math.Ldexp(float64(b.startEats+1), b.cells+1-b.cats),
	}
	for _, m := range b.moves {
		game.Moves = append(game.Moves, strings.Join(b.cellsOf(m), "-"))
	}
	if !options.Has("blocked") {
		game.Handicap = &env.Handicap{Seat: blockerSeat, Start: setup.helpedStart}
	}
	// With an even number of rows, the flip would swap the shifted rows for the others.
	if b.rows%2 == 1 {
		game.Symmetries = []env.Symmetry{b.topBottomFlip()}
	}
	return game, nil
}
