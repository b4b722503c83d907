package inference

// Table holds a Q value for each legal action of each position that it has met.
type Table struct {
	index *Index
	// Row r is actions and values from starts[r] up to starts[r+1].
	starts  []uint32
	actions []uint16
	values  []float32
}

// NewTable returns an empty table whose keys are that many words long.
func NewTable(words int) *Table { return &Table{index: NewIndex(words), starts: []uint32{0}} }

// Len is the number of rows.
func (t *Table) Len() int { return t.index.Len() }

// Words is the length of a key.
func (t *Table) Words() int { return t.index.Words() }

// Bytes is the memory in use.
func (t *Table) Bytes() int { return t.index.Bytes() + 4*len(t.starts) + 6*len(t.values) }

// Find returns the row of a position, or -1.
func (t *Table) Find(key []uint64) int { return t.index.Find(key) }

// Key returns the position of a row.
func (t *Table) Key(row int) []uint64 { return t.index.Key(row) }

// Add makes a row of zeros for a position that has none.
func (t *Table) Add(key []uint64, actions []uint16) int {
	t.actions = append(t.actions, actions...)
	t.values = append(t.values, make([]float32, len(actions))...)
	t.starts = append(t.starts, uint32(len(t.values)))
	return t.index.Add(key)
}

// Row returns a row's actions and their values, which may be changed until the next Add.
func (t *Table) Row(row int) (actions []uint16, values []float32) {
	start, end := t.starts[row], t.starts[row+1]
	return t.actions[start:end], t.values[start:end]
}
