package env

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// Picture returns a state's own picture if it is [Pictured], or else one drawn from the game's
// planes and the names of its moves. A game with no board gets only Text. While a roll is due there are no Clicks.
func (g *Game) Picture(state State) Picture {
	if pictured, ok := state.(Pictured); ok {
		picture := pictured.Picture()
		if Odds(state) != nil {
			picture.Clicks = nil
		}
		return picture
	}
	if g.reading == nil {
		return g.read().draw(state)
	}
	return g.reading().draw(state)
}

func (r *reading) draw(state State) (picture Picture) {
	g := r.game
	if len(r.layers) == 0 || g.Cols > maxCols {
		return Picture{Text: state.String()}
	}
	if r.partial {
		picture.Text = state.String()
	}
	ground, centre := Shape{Form: SquareForm, Size: 0.94}, Centre
	if g.Grid != nil && g.Grid.Neighbourhood == Hex {
		ground.Form, centre = HexagonForm, HexCentre
	}
	picture.Labels = r.labels(centre)
	for col, name := range r.columns {
		picture.Shapes = append(picture.Shapes, Shape{Form: BarForm, Role: Ground, At: centre(0, col), To: centre(g.Rows-1, col), Size: 0.96, Spot: name})
		ground = Shape{Form: DiscForm, Size: 0.8}
	}
	seen := r.see(state, Skip)
	for cell := range g.Rows * g.Cols {
		row, col := cell/g.Cols, cell%g.Cols
		ground.At, ground.Role = centre(row, col), Ground
		if r.columns != nil || r.shade >= 0 && r.value(seen, cell, r.shade) > 0 {
			ground.Role = Shaded
		}
		if r.upward {
			row = g.Rows - 1 - row
		}
		if r.columns == nil {
			ground.Spot = CellName(row, col)
		}
		picture.Shapes = append(append(picture.Shapes, ground), r.drawPieces(seen, cell, ground.At)...)
	}
	if Odds(state) == nil {
		picture.Clicks = r.clicks(state)
	}
	return picture
}

// labels names the places as the moves do.
func (r *reading) labels(centre func(row, col int) Point) []Label {
	g := r.game
	labels := Labels(g.Rows, g.Cols, 0.8, centre)
	switch {
	case r.columns != nil:
		for col, name := range r.columns {
			labels[col].Text = name
		}
		return labels[:g.Cols]
	case r.cells == nil:
		labels = nil
		for cell := range g.Rows * g.Cols {
			if sowers := r.sowers(cell); len(sowers) == 1 && g.Rows <= 2 {
				at := centre(cell/g.Cols, cell%g.Cols)
				at.Y += [...]float64{-0.8, 0.8}[cell/g.Cols]
				labels = append(labels, Label{At: at, Text: g.Moves[sowers[0].move]})
			}
		}
	case r.upward:
		for row := range g.Rows {
			labels[g.Cols+row].Text = strconv.Itoa(g.Rows - row)
		}
	}
	return labels
}

func (r *reading) drawPieces(seen sight, cell int, at Point) (pieces []Shape) {
	for _, l := range r.layers {
		count, owner := r.pieces(seen, cell, l)
		if count == 0 {
			continue
		}
		piece := Shape{Form: DiscForm, Role: Ink, At: at, Size: 0.72}
		if owner != nobody {
			piece.Role, piece.Text = Owned(owner), l.letter
		} else if sowers := r.sowers(cell); len(sowers) == 1 {
			piece.Role = Owned(sowers[0].seat)
		}
		if l.counted || count > 1 {
			piece.Text += strconv.Itoa(count)
		}
		// A king may be on its owner's plane of pieces too.
		if plain := slices.IndexFunc(pieces, func(p Shape) bool { return p.Role == piece.Role && p.Text == "" }); plain >= 0 {
			pieces[plain] = piece
		} else {
			pieces = append(pieces, piece)
		}
	}
	if n := float64(len(pieces)); n > 1 {
		slices.SortStableFunc(pieces, func(a, b Shape) int { return cmp.Compare(a.Role, b.Role) })
		for i := range pieces {
			pieces[i].Size, pieces[i].At.Y = 0.84/n, at.Y+0.88*((float64(i)+0.5)/n-0.5)
		}
	}
	return pieces
}

// Centre is where a picture of a square grid has a cell.
func Centre(row, col int) Point { return Point{X: float64(col), Y: float64(row)} }

// HexCentre is where a picture of a [Hex] grid has a cell.
func HexCentre(row, col int) Point {
	return Point{X: float64(col) + float64(row%2)/2, Y: float64(row) * math.Sqrt(3) / 2}
}

// Labels puts column letters above a picture and row numbers on its left, a gap away from the
// centres of the first row and column.
func Labels(rows, cols int, gap float64, centre func(row, col int) Point) (labels []Label) {
	corner := centre(0, 0)
	for col := range cols {
		labels = append(labels, Label{At: Point{X: centre(0, col).X, Y: corner.Y - gap}, Text: columnName(col)})
	}
	for row := range rows {
		labels = append(labels, Label{At: Point{X: corner.X - gap, Y: centre(row, 0).Y}, Text: strconv.Itoa(row + 1)})
	}
	return labels
}

// Graph returns the shapes of an empty board of points joined by lines. Each point is a spot of
// that name, and a line is the indices of its two ends.
func Graph(names []string, points []Point, lines [][2]int) (shapes []Shape) {
	for _, line := range lines {
		shapes = append(shapes, Shape{Form: LineForm, Role: Ink, At: points[line[0]], To: points[line[1]], Size: 0.05})
	}
	for i, at := range points {
		shapes = append(shapes, Shape{Form: DiscForm, Role: Shaded, At: at, Size: 0.8, Spot: names[i]})
	}
	return shapes
}
