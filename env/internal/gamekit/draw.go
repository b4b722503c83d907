package gamekit

import (
	"fmt"
	"strconv"

	"github.com/pounce/pounce/env"
)

// Draw writes one symbol a cell, with column letters above and row numbers on the left. On a
// board of hexagons, every second row is set half a cell to the right.
func Draw(rows, cols int, neighbourhood env.Neighbourhood, symbol func(row, col int) byte) string {
	text := []byte("  ")
	for col := range cols {
		text = append(text, ' ', byte('a'+col))
	}
	for row := range rows {
		text = fmt.Appendf(text, "\n%2d", row+1)
		if neighbourhood == env.Hex && row%2 == 1 {
			text = append(text, ' ')
		}
		for col := range cols {
			text = append(text, ' ', symbol(row, col))
		}
	}
	return string(text) + "\n"
}

// Centre is where a picture of a square grid has a cell.
func Centre(row, col int) env.Point { return env.Point{X: float64(col), Y: float64(row)} }

// Labels puts column letters above a picture and row numbers on its left, a gap away from the
// centres of the first row and column.
func Labels(rows, cols int, gap float64, centre func(row, col int) env.Point) (labels []env.Label) {
	corner := centre(0, 0)
	for col := range cols {
		labels = append(labels, env.Label{At: env.Point{X: centre(0, col).X, Y: corner.Y - gap}, Text: string(rune('a' + col))})
	}
	for row := range rows {
		labels = append(labels, env.Label{At: env.Point{X: corner.X - gap, Y: centre(row, 0).Y}, Text: strconv.Itoa(row + 1)})
	}
	return labels
}
