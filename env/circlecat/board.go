package circlecat

import (
	"iter"
	"math/bits"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/notation"
)

const (
	minSide, maxSide = 3, 26
	maxCats, maxEats = 8, 9
	maxWords         = (maxSide*maxSide + maxSide/2 + 63) / 64
	maxSpots         = maxWords * 64
)

// spot is a cell's place in a bitboard. Rows lie cols+½ spots apart on average, which puts
// the six neighbours of every inner cell at ±1, ±cols and ±(cols+1) and fits 11×11 in two
// words. From an edge cell those offsets may wrap round, but never on to an inner cell.
// Paths end at the edge, so no mask is needed.
type spot int

// cellSet is a bitboard of which only the first board.words words are in use.
type cellSet [maxWords]uint64

func (c *cellSet) has(at spot) bool { return c[at>>6]>>(at&63)&1 != 0 }
func (c *cellSet) add(at spot)      { c[at>>6] |= 1 << (at & 63) }
func (c *cellSet) remove(at spot)   { c[at>>6] &^= 1 << (at & 63) }

// board is what all the positions of one game share. Cells are numbered row by row.
type board struct {
	rows, cols, cells int
	words             int
	all, edge         cellSet
	// steps are the offsets to the neighbours of an inner cell, in ascending order.
	steps [6]spot
	// spots is indexed by cell; cell and flippedCell, by spot.
	spots             []spot
	cell, flippedCell [maxSpots]uint16

	// These depend on the variant.
	cats      int
	hasEats   bool
	startEats int
	startCats cellSet
	startSeat env.Seat
	planes    int
	blank     blankObservations
	moveTable
}

func newBoard(rows, cols int) *board {
	b := &board{rows: rows, cols: cols, cells: rows * cols}
	down := spot(cols)
	b.steps = [6]spot{-down - 1, -down, -1, 1, down, down + 1}
	for cell := range b.cells {
		row, col := cell/cols, cell%cols
		at := spot(cell + (row+1)/2)
		b.spots = append(b.spots, at)
		b.cell[at], b.flippedCell[at] = uint16(cell), uint16((rows-1-row)*cols+col)
		b.all.add(at)
		if row == 0 || row == rows-1 || col == 0 || col == cols-1 {
			b.edge.add(at)
		}
		b.words = int(at)/64 + 1
	}
	return b
}

// setVariant completes a board, once it has served to read the cats' cells.
func (b *board) setVariant(cats, eats int) {
	b.cats, b.hasEats, b.startEats = cats, eats > 0, eats
	b.planes = len(b.planeNames())
	b.blank = newBlankObservations(b)
	b.numberMoves()
}

func (b *board) name(at spot) string {
	cell := int(b.cell[at])
	return env.CellName(cell/b.cols, cell%b.cols)
}

func (b *board) parse(name string) (spot, error) {
	row, col, err := notation.ParseCell(name, b.rows, b.cols)
	return b.spots[row*b.cols+col], err
}

// parseList reads cells as options and positions list them, such as b2+d3.
func (b *board) parseList(list string) (cells cellSet, err error) {
	spots, err := notation.List(list, b.parse)
	for _, at := range spots {
		cells.add(at)
	}
	return cells, err
}

func (b *board) list(cells cellSet) string { return notation.Join(b.each(&cells), b.name) }

// each yields the members of a set in ascending order. It is not gamekit.Members, with which
// random play measured a few percent slower.
func (b *board) each(set *cellSet) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for i, word := range set[:b.words] {
			for ; word != 0; word &= word - 1 {
				if !yield(spot(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// first returns the lowest member of a set, which must have one.
func (b *board) first(set *cellSet) (at spot) {
	for at = range b.each(set) {
		break
	}
	return at
}

// countShared counts the cells that are in both sets.
func (b *board) countShared(x, y *cellSet) int {
	count := 0
	for i := range b.words {
		count += bits.OnesCount64(x[i] & y[i])
	}
	return count
}

// overlap says whether any cell is in both sets.
func (b *board) overlap(x, y *cellSet) bool {
	var shared uint64
	for i := range b.words {
		shared |= x[i] & y[i]
	}
	return shared != 0
}

// unite adds the cells of src to dst.
func (b *board) unite(dst, src *cellSet) {
	for i := range b.words {
		dst[i] |= src[i]
	}
}

// intersect keeps in dst only the cells that are also in src.
func (b *board) intersect(dst, src *cellSet) {
	for i := range b.words {
		dst[i] &= src[i]
	}
}

// subtract takes the cells of src out of dst.
func (b *board) subtract(dst, src *cellSet) {
	for i := range b.words {
		dst[i] &^= src[i]
	}
}
