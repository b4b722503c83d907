// Package ops holds the layers of a network as products for the kernel, and the blueprint that
// joins them. It needs no Gorgonia: package graph puts the same layers on Gorgonia's tape.
//
// Every tensor is a matrix with a row for each place of each sample and a column for each
// channel. A dense layer is the case of one place.
package ops

import "github.com/pounce/pounce/models/internal/kernel"

// Grid lays a board out among places that always hold zero, so that each neighbour of a cell
// is at a constant distance from it and no cell is a special case.
type Grid struct {
	// Places holds the place of each cell, and Span is the number of places in a sample.
	Places []int
	Span   int
	// Taps are the distances to a cell's neighbours and itself, in reading order.
	Taps []int
}

// Point is the grid of a dense layer.
var Point = Grid{Places: []int{0}, Span: 1, Taps: []int{0}}

// HexGrid has six neighbours, with the odd rows, counted from 0, half a cell to the right.
func HexGrid(rows, cols int) Grid {
	// Drawing every second row back by one turns offset coordinates into axial ones.
	pitch := cols + 2
	return newGrid(rows, cols, func(row int) int { return row*pitch - row/2 },
		-pitch, -pitch+1, -1, 0, 1, pitch-1, pitch)
}

// SquareGrid has eight neighbours.
func SquareGrid(rows, cols int) Grid {
	pitch := cols + 1
	return newGrid(rows, cols, func(row int) int { return row * pitch },
		-pitch-1, -pitch, -pitch+1, -1, 0, 1, pitch-1, pitch, pitch+1)
}

// CrossGrid has four neighbours.
func CrossGrid(rows, cols int) Grid {
	pitch := cols + 1
	return newGrid(rows, cols, func(row int) int { return row * pitch }, -pitch, -1, 0, 1, pitch)
}

func newGrid(rows, cols int, rowStart func(row int) int, taps ...int) Grid {
	margin := -taps[0]
	grid := Grid{Taps: taps}
	for row := range rows {
		for col := range cols {
			grid.Places = append(grid.Places, margin+rowStart(row)+col)
		}
	}
	grid.Span = grid.Places[rows*cols-1] + 1 + margin
	return grid
}

// Pointwise returns the grid with no neighbours, for a 1×1 convolution.
func (g Grid) Pointwise() Grid { return Grid{Places: g.Places, Span: g.Span, Taps: Point.Taps} }

// CellRows returns a row for each cell of each sample, reading from its first tap on.
func (g Grid) CellRows(samples, inStride, outStride int) []kernel.Row {
	rows := make([]kernel.Row, 0, samples*len(g.Places))
	for sample := range samples {
		for _, place := range g.Places {
			place += sample * g.Span
			rows = append(rows, kernel.Row{A: int32((place + g.Taps[0]) * inStride), C: int32(place * outStride)})
		}
	}
	return rows
}

// TapTerms returns a term for each channel of each tap.
func (g Grid) TapTerms(channels, inStride, outStride int) []kernel.Term {
	terms := make([]kernel.Term, 0, len(g.Taps)*channels)
	for _, tap := range g.Taps {
		for channel := range channels {
			terms = append(terms, kernel.Term{A: int32((tap-g.Taps[0])*inStride + channel), B: int32(len(terms) * outStride)})
		}
	}
	return terms
}
