package inference

import (
	"errors"
	"fmt"
	"slices"
)

// Table holds a Q value for each legal action of each position that it has met.
type Table struct {
	// Unfolded says that symmetric positions have rows of their own.
	Unfolded bool

	index *Index
	// Row r is the entries from starts[r] up to starts[r+1], counted over all the pages.
	starts []uint32
	pages  []page
}

// page holds the entries of pageRows rows. One slice for all would take twice its memory to grow.
type page struct {
	actions []uint16
	values  []float32
}

const pageRows = 1 << 10

// NewTable returns an empty table whose keys are that many words long.
func NewTable(words int) *Table { return &Table{index: NewIndex(words), starts: []uint32{0}} }

// Len is the number of rows.
func (t *Table) Len() int { return t.index.Len() }

// Words is the length of a key.
func (t *Table) Words() int { return t.index.Words() }

func (t *Table) entries() int { return int(t.starts[len(t.starts)-1]) }

// Bytes is the memory in use.
func (t *Table) Bytes() int { return t.index.Bytes() + 4*len(t.starts) + 6*t.entries() }

// Find returns the row of a position, or -1.
func (t *Table) Find(key []uint64) int { return t.index.Find(key) }

// Key returns the position of a row.
func (t *Table) Key(row int) []uint64 { return t.index.Key(row) }

// Add makes a row of zeros for a position that has none.
func (t *Table) Add(key []uint64, actions []uint16) int {
	row := t.index.Add(key)
	if row%pageRows == 0 {
		t.pages = append(t.pages, page{})
	}
	last := &t.pages[row/pageRows]
	last.actions = append(last.actions, actions...)
	last.values = append(last.values, make([]float32, len(actions))...)
	if (row+1)%pageRows == 0 {
		// This gives back the room that append left.
		*last = page{slices.Clone(last.actions), slices.Clone(last.values)}
	}
	t.starts = append(t.starts, uint32(t.entries()+len(actions)))
	return row
}

// Row returns a row's actions and their values, which may be changed until the next Add.
func (t *Table) Row(row int) (actions []uint16, values []float32) {
	page, first := &t.pages[row/pageRows], t.starts[row&^(pageRows-1)]
	start, end := t.starts[row]-first, t.starts[row+1]-first
	return page.actions[start:end], page.values[start:end]
}

const tableKind Kind = "table"

func putTable(a *archive, table *Table) {
	a.metadata["architecture"] = fmt.Sprintf(`{"kind":%q}`, tableKind)
	var actions parts[uint16]
	var values parts[float32]
	for _, page := range table.pages {
		actions, values = append(actions, page.actions), append(values, page.values)
	}
	put(a, "keys", parts[uint64]{table.index.keys}, table.Len(), table.Words())
	put(a, "starts", parts[uint32]{table.starts}, len(table.starts))
	put(a, "actions", actions, table.entries())
	put(a, "values", values, table.entries())
}

// getTable makes no copy of what the archive has read.
func getTable(a *archive) *Table {
	const maxWords = 1024
	keys, shape := get[uint64](a, "keys", -1), a.tensors["keys"].Shape
	if len(shape) != 2 || shape[1] < 1 || shape[1] > maxWords {
		a.fail(errors.New("tensor keys has the wrong shape"))
		return nil
	}
	table := NewTable(int(shape[1]))
	table.index.keys = keys[:0]
	for key := range slices.Chunk(keys, table.Words()) {
		// Equal keys would crowd one slot of the index, and take hours to add.
		if table.Find(key) >= 0 {
			a.fail(errors.New("tensor keys lists a position twice"))
			return nil
		}
		table.index.Add(key)
	}
	table.starts = get[uint32](a, "starts", table.Len()+1)
	if a.err != nil || !slices.IsSorted(table.starts) {
		a.fail(errors.New("tensor starts is out of order"))
		return nil
	}
	actions, values := get[uint16](a, "actions", table.entries()), get[float32](a, "values", table.entries())
	if !finite(values) {
		a.fail(errors.New("its values are not all finite"))
	}
	for row := 0; row < table.Len() && a.err == nil; row += pageRows {
		start, end := table.starts[row], table.starts[min(row+pageRows, table.Len())]
		table.pages = append(table.pages, page{actions[start:end:end], values[start:end:end]})
	}
	return table
}
