package learned

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// A pattern network must know which values of which planes are pieces, and which cells to look at
// together. A game need not say: both are found here, from some random games and the board's shape.

const (
	// A cell of more kinds of piece than mostPieces would give a window too many patterns to learn.
	mostPieces = 6
	// The usual windows are lines of up to longestLine cells, with at most mostPatterns each and mostWeights in all.
	longestLine, mostPatterns, mostWeights = 4, 350, 4 << 20
)

// NoWindows is the shape that asks for none.
const NoWindows = "none"

// FindWindows says how a pattern network of that width should read a game. Its windows have the
// shapes that are given, such as "1x4", "2x2" and "d4"; or else they are the game's own; or else they
// are lines and blocks that suit the board.
func FindWindows(game *env.Game, shapes []string, width int) (w *inference.Windows, err error) {
	s := newSurvey(game)
	w = s.planes()
	used := s.cellsWith(w.Pieces)
	switch {
	case len(shapes) > 0 || game.Windows != nil:
		if w.Cells = game.Windows; len(shapes) > 0 {
			w.Cells, err = lay(game, shapes, used)
		}
		if err == nil && len(w.Cells) > 0 && len(w.Pieces) == 0 {
			err = fmt.Errorf("the planes of %s show no pieces on cells, so it can have no windows", game.Spec())
		}
	case len(w.Pieces) > 0 && (game.Grid != nil || min(game.Rows, game.Cols) > 1):
		for length := longestLine; length > 1; length-- {
			w.Cells = usualWindows(game, length, used)
			if math.Pow(float64(len(w.Pieces)+1), float64(length)) <= mostPatterns && w.Weights(width) <= mostWeights {
				break
			}
			w.Cells = nil
		}
	}
	return w, err
}

// usualWindows has lines along each way that cells touch. A board with no diagonal lines gets blocks too.
func usualWindows(game *env.Game, length int, used []bool) (windows [][]int) {
	across, down := min(length, game.Cols), min(length, game.Rows)
	shapes := []string{fmt.Sprint("1x", across), fmt.Sprint(down, "x1"), fmt.Sprint("d", min(across, down))}
	switch neighbourhoodOf(game) {
	case env.Cross:
		shapes[2] = "2x2"
	case env.Hex:
		shapes[1] = "2x2"
	case env.Square:
	}
	for _, shape := range shapes {
		// A shape that does not fit the board gives none.
		laid, _ := lay(game, []string{shape}, used)
		windows = append(windows, slices.DeleteFunc(laid, func(cells []int) bool { return len(cells) < 2 || len(cells) > length })...)
	}
	return windows
}

func neighbourhoodOf(game *env.Game) env.Neighbourhood {
	if game.Grid == nil {
		return env.Square
	}
	return game.Grid.Neighbourhood
}

// parseShape reads "2x3", or "d4" as a height of zero. Package regexp would add much to the browser's download.
func parseShape(shape string) (high, wide int, ok bool) {
	side := func(text string) int {
		length, _ := strconv.ParseUint(strings.TrimSpace(text), 10, 7)
		return int(length)
	}
	shape = strings.ReplaceAll(strings.ToLower(shape), "×", "x")
	if length, diagonal := strings.CutPrefix(shape, "d"); diagonal {
		return 0, side(length), side(length) > 0
	}
	rows, cols, _ := strings.Cut(shape, "x")
	return side(rows), side(cols), side(rows) > 0 && side(cols) > 0
}

// lay puts each shape at every place where it fits. A window passes over the cells that never hold a piece.
func lay(game *env.Game, shapes []string, used []bool) (windows [][]int, err error) {
	if len(shapes) == 1 && strings.EqualFold(shapes[0], NoWindows) {
		return nil, nil
	}
	for _, shape := range shapes {
		high, wide, ok := parseShape(shape)
		if !ok {
			return nil, fmt.Errorf("%.20q is no shape: write rows by columns, such as 1x4 or 2x2; d4, for both diagonals; or %s alone", shape, NoWindows)
		}
		before := len(windows)
		for cell := range used {
			windows = append(windows, windowsAt(game, cell, high, wide, used)...)
		}
		if len(windows) == before {
			return nil, fmt.Errorf("%s fits nowhere on a board of %d rows and %d columns", shape, game.Rows, game.Cols)
		}
	}
	return windows, nil
}

// windowsAt returns those that begin at a cell. A height of zero stands for the two diagonals.
func windowsAt(game *env.Game, cell, high, wide int, used []bool) (windows [][]int) {
	top, left := cell/game.Cols, cell%game.Cols
	line := func(length, down, right int) {
		var cells []int
		for row, col := top, left; row < game.Rows && col >= 0 && col < game.Cols && len(cells) < length; row += down {
			if used[row*game.Cols+col] {
				cells = append(cells, row*game.Cols+col)
			}
			if col += right; high == 0 && neighbourhoodOf(game) == env.Hex {
				// Every second row sits half a cell to the right, so a slant changes column only every second step.
				col += row%2 - (right+1)/2
			}
		}
		if used[cell] && len(cells) == length {
			windows = append(windows, cells)
		}
	}
	switch {
	case high == 0:
		line(wide, 1, 1)
		line(wide, 1, -1)
	case high == 1:
		line(wide, 0, 1)
	case wide == 1:
		line(high, 1, 0)
	case top+high <= game.Rows && left+wide <= game.Cols:
		var cells []int
		for i := range high * wide {
			if at := cell + i/wide*game.Cols + i%wide; used[at] {
				cells = append(cells, at)
			}
		}
		if len(cells) > 1 {
			windows = append(windows, cells)
		}
	}
	return windows
}
