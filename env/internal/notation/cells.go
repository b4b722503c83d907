// Package notation reads what specs, positions and moves are written with: cells such as c4, lists
// such as a1+b2, and fields such as to_move=cat. It does without package regexp, which would add
// half a megabyte to the WebAssembly program.
package notation

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// Tidy puts typed text in lower case, with single spaces and no full-width letters.
func Tidy(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(width.Fold.String(text)), " "))
}

// leading returns the letter and the digits that text begins with, or nothing.
func leading(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return ""
	}
	if end := len(text) - len(strings.TrimLeft(text[1:], "0123456789")); end > 1 {
		return text[:end]
	}
	return ""
}

// IsCell says whether text is one name, such as c4, of a cell on any board.
func IsCell(text string) bool { return text != "" && leading(text) == text }

// Cells lists the names of cells in text.
func Cells(text string) (names []string) {
	for at := range len(text) {
		if name := leading(text[at:]); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// CellPair reads two names with nothing between them, or with the joint.
func CellPair(text, joint string) (names [2]string, ok bool) {
	names[0] = leading(text)
	names[1] = strings.TrimPrefix(text[len(names[0]):], joint)
	return names, names[0] != "" && IsCell(names[1])
}

// ParseCell returns the zero-based row and column of a cell, on a board of that size.
func ParseCell(name string, rows, cols int) (row, col int, err error) {
	if !IsCell(name) {
		return 0, 0, fmt.Errorf("%.20q is not a cell: write a column letter and a row number, such as b2", name)
	}
	number, err := strconv.Atoi(name[1:])
	row, col = number-1, int(name[0]-'a')
	if err != nil || row < 0 || row >= rows || col >= cols {
		return 0, 0, fmt.Errorf("%.20s is not on the %dx%d board", name, rows, cols)
	}
	return row, col, nil
}
