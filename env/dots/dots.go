// Package dots is Dots and Boxes. Importing it registers the game "dots" and its baselines.
package dots

import (
	"math"
	"math/rand/v2"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

var seatNames = [2]string{"first", "second"}

const rules = `The players take turns to join two neighbouring dots, across or down. Whoever draws the
fourth side of a box scores it and must move again. One line can complete two boxes.

When every line is drawn, the player with more boxes wins. Equal scores are a draw.

Write a move as its two dots, each a column letter and a row number: a1-b1 or a1-a2.`

func init() {
	env.Register(env.Definition{
		Name:  "dots",
		Title: "Dots and Boxes",
		Goal:  "Draw the fourth side of a box to take it, and take the most boxes to win.",
		Options: []spec.Option{
			{Name: "rows", Default: "3", Help: "rows of boxes, 1 to 12"},
			{Name: "cols", Default: "3", Help: "columns of boxes, 1 to 12"},
		},
		Rules:     rules,
		Baselines: []env.Baseline{smartGuessBaseline, endgameBaseline},
		New:       newGame,
	})
}

func newGame(options *spec.Values) (*env.Game, error) {
	g := newGrid(options.Int("rows", 1, maxSide), options.Int("cols", 1, maxSide))
	game := &env.Game{
		Seats:              seatNames,
		Rows:               g.rows,
		Cols:               g.cols,
		Planes:             planeNames[:],
		Start:              func(*rand.Rand) env.State { return newState(g) },
		ObservationVersion: 1,
		Encoders:           []env.Encoder{g.rawEncoder()},
		Respell:            g.respell,
		Grid:               &env.Grid{Neighbourhood: env.Cross, Kinds: int(sideCount)},
		Symmetries:         g.symmetries,
		Exact:              g.exact(),
		// The solver leaves out the score and the seat, so only the sets of lines count.
		Positions: math.Ldexp(1, len(g.lines)),
	}
	for i := range g.lines {
		l := &g.lines[i]
		game.Moves = append(game.Moves, l.name)
		game.Grid.Slots = append(game.Grid.Slots, int(l.boxes[0])*int(sideCount)+int(l.side))
	}
	return game, nil
}
