package store

import (
	"encoding/csv"
	"io"
	"strings"
)

// CSVText keeps a cell text in a spreadsheet: one that would be read as a formula gets an
// apostrophe before it.
func CSVText(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}

// WriteCSV writes rows whose cells all stay text. It may be called again for more rows.
func WriteCSV(out io.Writer, rows ...[]string) error {
	safe := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			safe[i] = append(safe[i], CSVText(cell))
		}
	}
	return csv.NewWriter(out).WriteAll(safe)
}
