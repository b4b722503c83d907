package ops

import (
	"math"
	"slices"

	"github.com/pounce/pounce/models/internal/kernel"
)

// A pattern network's first layer is a table of rows, of which a position picks a few and sums them.
// Each input has a row, scaled by its value. Each window, which is a few cells, has a row for every
// way of filling them: the cells' pieces are the digits of a number, and that number picks the row.
// An empty window picks none. These are the n-tuples of Lucas (2008), summed as in Stockfish's NNUE.
//
// The rows lie in this order, once for each seat to move: the inputs', then each window's.
//
// Positions that are a move apart differ in few rows, so all the work here is in differences: a
// [Diff] lists the rows to add and to take away to get from one position's sums to another's.

// Piece is a value that a plane can have on a cell.
type Piece struct {
	Plane int     `json:"plane"`
	Value float32 `json:"value"`
}

// Patterns is the layout of such a layer.
type Patterns struct {
	Planes, Width int
	Pieces        []Piece
	Windows       [][]int
	// InputRows gives the row of each input, or -1 for one that is not read. The first Inputs rows
	// are theirs, and Rows counts all those of one seat.
	InputRows    []int32
	Inputs, Rows int
	// WindowRows gives the row that each window's number counts from.
	WindowRows []int32
	// Wanted has a bit for each input that is read, as [kernel.Differing] takes them.
	Wanted []uint16

	// cellOf gives the cell of each input that can show a piece, or else -1.
	cellOf []int32
	// places lists the windows that each cell is in.
	places [][]place
}

// place is a window, and what a cell's digit is worth in its number.
type place struct{ window, worth int32 }

// NewPatterns lays out the rows. Reads says whether a plane of a cell has one, as those of the pieces must.
func NewPatterns(cells, planes, width int, reads func(cell, plane int) bool, pieces []Piece, windows [][]int) *Patterns {
	p := &Patterns{Planes: planes, Width: width, Pieces: pieces, Windows: windows, places: make([][]place, cells)}
	p.Wanted = make([]uint16, kernel.Pad(cells*planes)/kernel.Lanes)
	for input := range cells * planes {
		row, cell := -1, -1
		if reads(input/planes, input%planes) {
			row, p.Inputs = p.Inputs, p.Inputs+1
			p.Wanted[input/kernel.Lanes] |= 1 << (input % kernel.Lanes)
		}
		if slices.ContainsFunc(pieces, func(piece Piece) bool { return piece.Plane == input%planes }) {
			cell = input / planes
		}
		p.InputRows, p.cellOf = append(p.InputRows, int32(row)), append(p.cellOf, int32(cell))
	}
	p.Rows = p.Inputs
	for window, cells := range windows {
		worth := 1
		for _, cell := range cells {
			p.places[cell] = append(p.places[cell], place{int32(window), int32(worth)})
			worth *= len(pieces) + 1
		}
		p.WindowRows = append(p.WindowRows, int32(p.Rows-1))
		p.Rows += worth - 1
	}
	return p
}

// Position is an observation, with its digits by cell and its numbers by window.
type Position struct {
	Observation     []float32
	digits, numbers []int32
}

// NewPosition returns the position whose inputs are all zero, and which picks no row.
func (p *Patterns) NewPosition() *Position {
	return &Position{p.NewObservation(), make([]int32, len(p.places)), make([]int32, len(p.Windows))}
}

// NewObservation returns one that is padded for the kernel.
func (p *Patterns) NewObservation() []float32 { return make([]float32, kernel.Pad(len(p.InputRows))) }

// Clear makes it the position of [Patterns.NewPosition] again.
func (p *Position) Clear() {
	clear(p.Observation)
	clear(p.digits)
	clear(p.numbers)
}

// Diff is the rows that lie between two positions, as terms for [kernel.SumRows]. It serves one goroutine.
type Diff struct {
	*Patterns
	Terms  []kernel.Term
	Scales []float32

	changed []int32
	// touched lists the windows whose number changes, and by gives how much, by window.
	touched, by []int32
}

// The first Scales are those of a row that is added, taken away or left out.
const added, takenAway, leftOut, fixedScales = 0, 1, 2, 3

// NewDiff returns room for any two positions.
func (p *Patterns) NewDiff() *Diff {
	return &Diff{
		Patterns: p, Terms: make([]kernel.Term, p.Inputs+2*len(p.Windows)+1), Scales: append([]float32{1, -1, 0}, make([]float32, p.Inputs)...),
		changed: make([]int32, kernel.Pad(len(p.InputRows))), touched: make([]int32, len(p.Windows)+1), by: make([]int32, len(p.Windows)),
	}
}

// Between finds the rows from a position to an observation, with a seat to move. There is always a
// term. With move set, the position then becomes that of the observation.
func (d *Diff) Between(from *Position, to []float32, seat int, move bool) {
	changed := kernel.Differing(d.changed, to, from.Observation, d.Wanted)
	if len(changed) == 0 {
		d.Terms = append(d.Terms[:0], kernel.Term{A: leftOut})
		return
	}
	first, width := int32(seat*d.Rows), int32(d.Width)
	terms, scales, rows, was := d.Terms[:cap(d.Terms)], d.Scales[fixedScales:], d.InputRows, from.Observation
	for i, input := range changed {
		scales[i], terms[i] = to[input]-was[input], kernel.Term{A: int32(fixedScales + i), B: (first + rows[input]) * width}
	}
	touched := d.touch(from, to, changed, move)
	d.Terms = terms[:len(changed)+d.windowTerms(terms[len(changed):], from.numbers, touched, first)]
	if move {
		copy(from.Observation, to)
		for _, window := range touched {
			from.numbers[window] += d.by[window]
		}
	}
	for _, window := range touched {
		d.by[window] = 0
	}
}

// touch lists the windows whose numbers the changed inputs alter, and leaves how much in d.by.
func (d *Diff) touch(from *Position, to []float32, changed []int32, move bool) []int32 {
	touched, by, count, lastCell := d.touched, d.by, 0, int32(-1)
	for _, input := range changed {
		cell := d.cellOf[input]
		if cell < 0 || cell == lastCell {
			continue
		}
		lastCell = cell
		change := d.digit(to, cell) - from.digits[cell]
		if change == 0 {
			continue
		}
		if move {
			from.digits[cell] += change
		}
		count = spread(touched, count, by, d.places[cell], change)
	}
	return touched[:count]
}

// spread adds a change of a cell's digit to its windows, and lists those that are new. This loop and
// the next do without branches, which would be guessed wrongly half the time. Each is a function of
// its own, so that its variables fit in registers.
//
//go:noinline
func spread(touched []int32, count int, by []int32, places []place, change int32) int {
	for _, in := range places {
		before := by[in.window]
		touched[count], by[in.window] = in.window, before+change*in.worth
		count += isZero(before)
	}
	return count
}

// windowTerms writes the rows that the touched windows give up and take, and counts them.
func (d *Diff) windowTerms(terms []kernel.Term, numbers, touched []int32, first int32) (count int) {
	width, rows, by := int32(d.Width), d.WindowRows[:len(numbers)], d.by[:len(numbers)]
	for _, window := range touched {
		was, row := numbers[window], first+rows[window]
		is := was + by[window]
		terms[count] = kernel.Term{A: takenAway, B: (row + was) * width}
		count += 1 - isZero(was)
		terms[count] = kernel.Term{A: added, B: (row + is) * width}
		count += 1 - isZero(is)
	}
	return count
}

func isZero(x int32) int {
	if x == 0 {
		return 1
	}
	return 0
}

// digit is 0 for a cell with no piece, and otherwise counts the Pieces from 1, to the last that it shows.
func (p *Patterns) digit(observation []float32, cell int32) (digit int32) {
	planes := observation[int(cell)*p.Planes:]
	for i, piece := range p.Pieces {
		if math.Float32bits(planes[piece.Plane]) == math.Float32bits(piece.Value) {
			digit = int32(i + 1)
		}
	}
	return digit
}
