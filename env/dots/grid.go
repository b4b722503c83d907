package dots

import (
	"math/bits"
	"slices"

	"github.com/pounce/pounce/env"
)

const (
	maxSide  = 12
	maxBoxes = maxSide * maxSide
	maxLines = 2 * maxSide * (maxSide + 1)
	// maxImages counts the symmetries of a square, with the identity.
	maxImages = 8
)

// box numbers the boxes row by row.
type box uint8

// outside stands for whatever lies beyond a line of the border.
const outside box = maxBoxes

type side uint8

const (
	top side = iota
	bottom
	left
	right
	sideCount
)

// outwards gives the step in rows and columns that crosses each side.
var outwards = [sideCount][2]int{top: {-1, 0}, bottom: {1, 0}, left: {0, -1}, right: {0, 1}}

// line describes one action.
type line struct {
	// images and boxMasks serve boards whose lines fit one word. They hold this line's bit
	// under each symmetry, and the lines round each of its boxes.
	images   [maxImages]uint64
	boxMasks [2]uint64
	// boxes lie on either hand. The first is never outside, and the line is that side of it.
	boxes [2]box
	side  side
	name  string
}

// grid is the geometry of a board, shared by all its states.
type grid struct {
	rows, cols, boxes int
	lines             []line
	all               lineSet
	// words holds the lines, and keyWords the lines and the tally.
	words, keyWords int
	around          [maxBoxes][sideCount]env.Action
	across          [maxBoxes][sideCount]box
	symmetries      []env.Symmetry
}

func newGrid(rows, cols int) *grid {
	g := &grid{rows: rows, cols: cols, boxes: rows * cols, lines: make([]line, 2*rows*cols+rows+cols)}
	g.words = wordsFor(len(g.lines))
	g.keyWords = wordsFor(len(g.lines) + 1 + bits.Len(uint(g.boxes)))
	for row := range rows {
		for col := range cols {
			g.addBox(row, col)
		}
	}
	for _, image := range env.Transforms(rows, cols) {
		g.symmetries = append(g.symmetries, g.symmetry(image))
	}
	if g.words == 1 {
		g.addMasks()
	}
	return g
}

// horizontal and vertical number the line that leaves a dot rightwards or downwards.
func (g *grid) horizontal(row, col int) env.Action { return env.Action(row*g.cols + col) }

func (g *grid) vertical(row, col int) env.Action {
	return env.Action((g.rows+1)*g.cols + row*(g.cols+1) + col)
}

func (g *grid) boxAt(row, col int) box {
	if row < 0 || row >= g.rows || col < 0 || col >= g.cols {
		return outside
	}
	return box(row*g.cols + col)
}

// addBox must go row by row: a shared line ends up as the top or left of the later box.
func (g *grid) addBox(row, col int) {
	b := g.boxAt(row, col)
	g.around[b] = [sideCount]env.Action{
		top: g.horizontal(row, col), bottom: g.horizontal(row+1, col),
		left: g.vertical(row, col), right: g.vertical(row, col+1),
	}
	topLeft, topRight := env.CellName(row, col), env.CellName(row, col+1)
	bottomLeft, bottomRight := env.CellName(row+1, col), env.CellName(row+1, col+1)
	names := [sideCount]string{
		top: topLeft + "-" + topRight, bottom: bottomLeft + "-" + bottomRight,
		left: topLeft + "-" + bottomLeft, right: topRight + "-" + bottomRight,
	}
	for which := range sideCount {
		action, neighbour := g.around[b][which], g.boxAt(row+outwards[which][0], col+outwards[which][1])
		g.across[b][which] = neighbour
		g.lines[action] = line{boxes: [2]box{b, neighbour}, side: which, name: names[which]}
		g.all.add(action)
	}
}

func (g *grid) symmetry(image env.Transform) env.Symmetry {
	s := env.Symmetry{Cells: image.Cells(g.rows, g.cols), Planes: make([]int, planeCount)}
	for plane := range s.Planes {
		s.Planes[plane] = plane
	}
	var turned [sideCount]int
	for which, step := range outwards {
		rows, cols := image.Step(step[0], step[1])
		turned[which] = slices.Index(outwards[:], [2]int{rows, cols})
		s.Planes[topPlane+which] = topPlane + turned[which]
	}
	for _, l := range g.lines {
		s.Actions = append(s.Actions, g.around[s.Cells[l.boxes[0]]][turned[l.side]])
	}
	return s
}

func (g *grid) addMasks() {
	for action := range g.lines {
		l := &g.lines[action]
		l.images[0] = 1 << action
		for i, symmetry := range g.symmetries {
			l.images[i+1] = 1 << symmetry.Actions[action]
		}
		for i, b := range l.boxes {
			if b == outside {
				// No board has exactly 64 lines, so this mask is never filled.
				l.boxMasks[i] = 1 << 63
				continue
			}
			for _, action := range g.around[b] {
				l.boxMasks[i] |= 1 << action
			}
		}
	}
}
