package env

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/pounce/pounce/env/internal/notation"
)

// maxCols is how many columns have a letter.
const maxCols = 26

// Mirrors is a set of a board's mirrors and turns, with a bit for each of [Transforms].
type Mirrors uint8

// The sets that games usually have. AllMirrors has three on a rectangle, and seven on a square.
const (
	LeftRight Mirrors = 1 << iota
	TopBottom
	HalfTurn
	NoMirrors  Mirrors = 0
	AllMirrors Mirrors = 1<<7 - 1
)

// Board is a rectangle of cells, numbered row by row from the top left. It names them, and works
// out a game's symmetries, grid and keys. It is read-only once made.
type Board struct {
	rows, cols int
	// images has each cell's image under each symmetry, the identity first.
	images [][]int
}

// NewBoard returns a board whose game is the same under those mirrors.
func NewBoard(rows, cols int, mirrors Mirrors) *Board {
	identity := Transform(func(row, col int) (int, int) { return row, col })
	b := &Board{rows, cols, [][]int{identity.Cells(rows, cols)}}
	for i, transform := range Transforms(rows, cols) {
		if mirrors>>i&1 == 1 {
			b.images = append(b.images, transform.Cells(rows, cols))
		}
	}
	return b
}

func columnName(col int) string { return string(rune('a' + col)) }

func (b *Board) name(cell int) string { return CellName(cell/b.cols, cell%b.cols) }

// Cells names every cell, in order: a1, b1 and so on.
func (b *Board) Cells() (names []string) {
	for cell := range b.rows * b.cols {
		names = append(names, b.name(cell))
	}
	return names
}

// FromTo lists the moves that go from any cell by any of the steps, each so many rows down and
// columns right, and stay on the board. For each it gives a name, such as c3-c4, and the two cells.
func (b *Board) FromTo(steps ...[2]int) (names []string, cells [][2]int) {
	for from := range b.rows * b.cols {
		for _, step := range steps {
			if row, col := from/b.cols+step[0], from%b.cols+step[1]; row >= 0 && row < b.rows && col >= 0 && col < b.cols {
				names, cells = append(names, b.name(from)+"-"+CellName(row, col)), append(cells, [2]int{from, row*b.cols + col})
			}
		}
	}
	return names, cells
}

// cellsIn lists the cells that a move names, or none if one is off the board.
func cellsIn(move string, rows, cols int) (cells []int) {
	for _, name := range notation.Cells(move) {
		row, col, err := notation.ParseCell(name, rows, cols)
		if err != nil {
			return nil
		}
		cells = append(cells, row*cols+col)
	}
	return cells
}

// column is the one that a move such as "c" names, or -1.
func (b *Board) column(move string) int {
	if len(move) != 1 || move[0] < 'a' || int(move[0]-'a') >= b.cols {
		return -1
	}
	return int(move[0] - 'a')
}

// Complete fills in a game's Rows, Cols and Symmetries, and its Grid if it has none, from the names
// of its moves: cells as in c3, xc3 or c3-c4, or a column's letter. Any other, such as pass, is its own image.
func (b *Board) Complete(game *Game) (*Game, error) {
	if b.rows < 1 || b.cols < 1 || b.cols > maxCols {
		return nil, fmt.Errorf("the board is %dx%d: it needs a row, and 1 to %d columns", b.rows, b.cols, maxCols)
	}
	game.Rows, game.Cols, game.Symmetries = b.rows, b.cols, nil
	if game.Grid == nil {
		game.Grid = b.grid(game.Moves)
	}
	actions := map[string]Action{}
	for action, move := range game.Moves {
		if _, taken := actions[move]; taken && len(b.images) > 1 {
			return nil, fmt.Errorf("two moves are named %s, so their mirror images cannot be told apart", move)
		}
		actions[move] = Action(action)
	}
	for _, images := range b.images[1:] {
		symmetry := Symmetry{Cells: images}
		for _, move := range game.Moves {
			name := b.image(move, images)
			action, found := actions[name]
			if !found {
				return nil, fmt.Errorf("the move %s has no mirror image (%s) in Moves: give NewBoard only the mirrors that the game has", move, name)
			}
			symmetry.Actions = append(symmetry.Actions, action)
		}
		game.Symmetries = append(game.Symmetries, symmetry)
	}
	return game, nil
}

// image returns the name of a move's image.
func (b *Board) image(move string, images []int) string {
	if col := b.column(move); col >= 0 {
		if images[col]%b.cols != images[(b.rows-1)*b.cols+col]%b.cols {
			return "a row"
		}
		return columnName(images[col] % b.cols)
	}
	var image strings.Builder
	for _, cell := range cellsIn(move, b.rows, b.cols) {
		var before string
		before, move, _ = strings.Cut(move, b.name(cell))
		image.WriteString(before + b.name(images[cell]))
	}
	return image.String() + move
}

// grid puts each move on its first cell, or at the top of its column. Moves are of one kind if they
// go the same way and are written alike.
func (b *Board) grid(moves []string) *Grid {
	kinds := map[string]int{}
	var places [][2]int
	for _, move := range moves {
		at, kind := 0, move
		if cells := cellsIn(move, b.rows, b.cols); cells != nil {
			at = cells[0]
			for _, cell := range cells {
				kind = strings.Replace(kind, b.name(cell), fmt.Sprintf("(%d %d)", cell/b.cols-at/b.cols, cell%b.cols-at%b.cols), 1)
			}
		} else if col := b.column(move); col >= 0 {
			at, kind = col, ""
		}
		if _, known := kinds[kind]; !known {
			kinds[kind] = len(kinds)
		}
		places = append(places, [2]int{at, kinds[kind]})
	}
	grid := &Grid{Neighbourhood: Square, Kinds: len(kinds)}
	for _, place := range places {
		grid.Slots = append(grid.Slots, place[0]*grid.Kinds+place[1])
	}
	return grid
}

// Key appends the key of some cells under a symmetry, numbered as for [Keyed.Key]. Each holds 0 to most.
func (b *Board) Key(dst []uint64, symmetry int, cells []uint8, most uint8) []uint64 {
	width, first := bits.Len8(most), len(dst)
	perWord := 64 / width
	for cell := 0; cell < len(cells); cell += perWord {
		dst = append(dst, 0)
	}
	for cell, image := range b.images[symmetry] {
		dst[first+image/perWord] |= uint64(cells[cell]) << (image % perWord * width)
	}
	return dst
}

// SetKey undoes [Board.Key], and returns the words that follow the cells'.
func (b *Board) SetKey(key []uint64, cells []uint8, most uint8) (rest []uint64) {
	width := bits.Len8(most)
	perWord := 64 / width
	for cell := range b.rows * b.cols {
		cells[cell] = uint8(key[cell/perWord] >> (cell % perWord * width) & (1<<width - 1))
	}
	return key[(len(cells)+perWord-1)/perWord:]
}

// Text draws the board with its coordinates, for [State.String]. A cell that holds n shows symbols[n].
func (b *Board) Text(cells []uint8, symbols string) string {
	return BoardText(b.rows, b.cols, Square, func(row, col int) byte { return symbols[cells[row*b.cols+col]] })
}

// BoardText writes one symbol a cell, with column letters above and row numbers on the left. On a
// board of hexagons, every second row is set half a cell to the right.
func BoardText(rows, cols int, neighbourhood Neighbourhood, symbol func(row, col int) byte) string {
	text := []byte("  ")
	for col := range cols {
		text = append(text, ' ', byte('a'+col))
	}
	for row := range rows {
		text = fmt.Appendf(text, "\n%2d", row+1)
		if neighbourhood == Hex && row%2 == 1 {
			text = append(text, ' ')
		}
		for col := range cols {
			text = append(text, ' ', symbol(row, col))
		}
	}
	return string(text) + "\n"
}
