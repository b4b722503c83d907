package env

// Transform takes a zero-based row and column to their image.
type Transform func(row, col int) (int, int)

// Transforms returns the flips and turns of a rectangle, without the identity: the left-right
// flip, the top-bottom flip and the half turn; then, on a square, the flips in the main and
// the other diagonal and the clockwise and anticlockwise quarter turns. The maps are affine,
// so they also hold for points beyond the rectangle.
func Transforms(rows, cols int) []Transform {
	bottom, right := rows-1, cols-1
	maps := []Transform{
		func(row, col int) (int, int) { return row, right - col },
		func(row, col int) (int, int) { return bottom - row, col },
		func(row, col int) (int, int) { return bottom - row, right - col },
	}
	if rows != cols {
		return maps
	}
	return append(maps,
		func(row, col int) (int, int) { return col, row },
		func(row, col int) (int, int) { return right - col, bottom - row },
		func(row, col int) (int, int) { return col, bottom - row },
		func(row, col int) (int, int) { return right - col, row },
	)
}

// Cells returns the number of each cell's image, with cells numbered row by row.
func (m Transform) Cells(rows, cols int) []int {
	images := make([]int, rows*cols)
	for cell := range images {
		row, col := m(cell/cols, cell%cols)
		images[cell] = row*cols + col
	}
	return images
}

// Step returns the image of a displacement.
func (m Transform) Step(down, right int) (int, int) {
	fromRow, fromCol := m(0, 0)
	toRow, toCol := m(down, right)
	return toRow - fromRow, toCol - fromCol
}
