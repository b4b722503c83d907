package models

import "github.com/pounce/pounce/models/inference"

// Table holds a Q value for each legal action of each position that it has met.
type Table inference.Table

// NewTable returns an empty table whose keys are that many words long.
func NewTable(words int) *Table { return (*Table)(inference.NewTable(words)) }

func (t *Table) core() *inference.Table { return (*inference.Table)(t) }

// Len is the number of rows.
func (t *Table) Len() int { return t.core().Len() }

// Words is the length of a key.
func (t *Table) Words() int { return t.core().Words() }

// Bytes is the memory in use.
func (t *Table) Bytes() int { return t.core().Bytes() }

// Find returns the row of a position, or -1.
func (t *Table) Find(key []uint64) int { return t.core().Find(key) }

// Key returns the position of a row.
func (t *Table) Key(row int) []uint64 { return t.core().Key(row) }

// Add makes a row of zeros for a position that has none.
func (t *Table) Add(key []uint64, actions []uint16) int { return t.core().Add(key, actions) }

// Row returns a row's actions and their values, which may be changed until the next Add.
func (t *Table) Row(row int) (actions []uint16, values []float32) { return t.core().Row(row) }

// Index is [inference.Index].
type Index inference.Index

// NewIndex returns an empty index of keys that are that many words long.
func NewIndex(words int) *Index { return (*Index)(inference.NewIndex(words)) }

func (x *Index) core() *inference.Index { return (*inference.Index)(x) }

// Len is the number of keys.
func (x *Index) Len() int { return x.core().Len() }

// Words is the length of a key.
func (x *Index) Words() int { return x.core().Words() }

// Bytes is the memory in use.
func (x *Index) Bytes() int { return x.core().Bytes() }

// Key returns the key of that number.
func (x *Index) Key(number int) []uint64 { return x.core().Key(number) }

// Find returns a key's number, or -1.
func (x *Index) Find(key []uint64) int { return x.core().Find(key) }

// Add numbers a key that is not yet there.
func (x *Index) Add(key []uint64) int { return x.core().Add(key) }

// Clear removes every key, and keeps the memory.
func (x *Index) Clear() { x.core().Clear() }
