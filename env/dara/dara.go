// Package dara is Dara, the three-in-a-row capture game of Niger and Nigeria.
// Importing it registers the game "dara" and its baseline.
package dara

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
	"github.com/pounce/pounce/env/spec"
)

const (
	xSeat env.Seat = iota
	oSeat
)

var seatNames = [2]string{xSeat: "x", oSeat: "o"}

const (
	minSide, maxSide = 3, 8
	// minPieces is the fewest that can make a line. A seat left with fewer has lost.
	minPieces     = 3
	maxQuietLimit = 10_000
)

const rules = `Make lines of exactly three, across or down, to capture the other seat's pieces.

First the seats take turns to drop a piece on an empty cell, written c3, until all are down.
A drop may not make a line of three or more. With drop_three=true it may make one of three.

Then, x first, they slide a piece one step up, down, left or right to an empty cell, written
c3-c4. A slide may not make a line of four or more. If the piece now stands in a line of three,
the same seat removes one enemy piece, written xd2. Unless protect=false, a piece in a line of
three cannot be taken, and if none can be taken the turn passes. With reverse=false, a seat may
not slide the piece that it last slid straight back.

A seat loses when it is down to two pieces, or has no legal move. Too many slides in a row
without a capture (the option quiet) draw the game.`

func init() {
	env.Register(env.Definition{
		Name:  "dara",
		Title: "Dara",
		Goal:  "Drop your pieces, then slide them into lines of three to capture, until the other side has only two.",
		Options: []spec.Option{
			{Name: "rows", Default: "5", Help: "rows of the board, 3 to 8"},
			{Name: "cols", Default: "6", Help: "columns of the board, 3 to 8"},
			{Name: "pieces", Default: "12", Help: "pieces a seat, at least 3; one cell must stay empty, so the default shrinks to fit"},
			{Name: "protect", Default: "true", Help: "a piece in a line of three cannot be captured"},
			{Name: "quiet", Default: "60", Help: "slides in a row without a capture that draw the game, 1 to 10000"},
			{Name: "drop_three", Default: "false", Help: "a drop may make a line of exactly three, which captures nothing"},
			{Name: "reverse", Default: "true", Help: "a seat may slide the piece that it last slid straight back"},
		},
		Rules: rules,
		Baselines: []env.Baseline{{
			Name: "greedy",
			Help: "captures when it can, else avoids allowing a capture, else plays at random",
			New:  func(*env.Game, *spec.Values) env.Player { return new(greedy) },
		}},
		New: newGame,
	})
}

// variant is what all the positions of one game share.
type variant struct {
	rows, cols int
	pieces     int
	protect    bool
	dropThree  bool
	reverse    bool
	quietLimit int
	all        cellSet
	// spots is indexed by cell.
	spots []spot
	keys  keyCode
}

func readVariant(options *spec.Values) (*variant, error) {
	v := &variant{
		rows:       options.Int("rows", minSide, maxSide),
		cols:       options.Int("cols", minSide, maxSide),
		pieces:     options.Int("pieces", minPieces, mostPieces(maxSide*maxSide)),
		protect:    options.Bool("protect"),
		dropThree:  options.Bool("drop_three"),
		reverse:    options.Bool("reverse"),
		quietLimit: options.Int("quiet", 1, maxQuietLimit),
	}
	most := mostPieces(v.rows * v.cols)
	if v.pieces > most && options.Has("pieces") {
		return nil, fmt.Errorf("pieces=%d: too many: at most %d, to leave a cell of the %dx%d board empty", v.pieces, most, v.rows, v.cols)
	}
	v.pieces = min(v.pieces, most)
	if !options.Has("pieces") {
		options.Settle("pieces", strconv.Itoa(v.pieces))
	}
	for cell := range v.rows * v.cols {
		at := spotAt(cell/v.cols, cell%v.cols)
		v.spots = append(v.spots, at)
		v.all |= only(at)
	}
	return v, nil
}

func mostPieces(cells int) int { return (cells - 1) / 2 }

func newGame(options *spec.Values) (*env.Game, error) {
	v, err := readVariant(options)
	if err != nil {
		return nil, err
	}
	game := &env.Game{
		Seats:              seatNames,
		Moves:              v.moveNames(),
		Rows:               v.rows,
		Cols:               v.cols,
		Planes:             planeNames[:],
		Start:              func(*rand.Rand) env.State { return &state{variant: v} },
		ObservationVersion: 1,
		Encoders:           []env.Encoder{v.rawEncoder()},
		Grid:               &env.Grid{Neighbourhood: env.Cross, Kinds: actionKinds},
		Positions:          v.positions(),
	}
	for _, image := range env.Transforms(v.rows, v.cols) {
		game.Symmetries = append(game.Symmetries, v.symmetry(image))
	}
	v.keys = newKeyCode(v, game.Symmetries)
	return game, nil
}

// positions counts the ways to place the pieces, each with every status that it could have.
func (v *variant) positions() (total float64) {
	cells := len(v.spots)
	for xs := range v.pieces + 1 {
		for os := range v.pieces + 1 {
			boards := gamekit.Choose(cells, xs) * gamekit.Choose(cells-xs, os)
			if min(xs, os) >= minPieces {
				boards *= float64(v.statuses())
				if !v.reverse {
					boards *= float64(xs * os)
				}
			}
			total += boards
		}
	}
	return total
}
