package inference

import "slices"

// Index numbers keys of a fixed length, in the order in which they were added.
// Goroutines may share one that none of them adds to.
type Index struct {
	words int
	keys  []uint64
	// slots is an open-addressed hash table of numbers plus one, at most half full.
	slots []uint32
}

// NewIndex returns an empty index of keys that are that many words long.
func NewIndex(words int) *Index { return &Index{words: words, slots: make([]uint32, 16)} }

// Len is the number of keys.
func (x *Index) Len() int { return len(x.keys) / x.words }

// Words is the length of a key.
func (x *Index) Words() int { return x.words }

// Bytes is the memory in use.
func (x *Index) Bytes() int { return 8*len(x.keys) + 4*len(x.slots) }

// Key returns the key of that number.
func (x *Index) Key(number int) []uint64 { return x.keys[number*x.words:][:x.words] }

// Find returns a key's number, or -1.
func (x *Index) Find(key []uint64) int {
	for slot := x.home(key); ; slot = (slot + 1) & (len(x.slots) - 1) {
		number := int(x.slots[slot]) - 1
		if number < 0 || slices.Equal(x.Key(number), key) {
			return number
		}
	}
}

// Add numbers a key that is not yet there.
func (x *Index) Add(key []uint64) int {
	number := x.Len()
	if 2*number >= len(x.slots) {
		x.slots = make([]uint32, 2*len(x.slots))
		for earlier := range number {
			x.enter(earlier)
		}
	}
	x.keys = append(x.keys, key...)
	x.enter(number)
	return number
}

// Clear removes every key, and keeps the memory.
func (x *Index) Clear() {
	x.keys = x.keys[:0]
	clear(x.slots)
}

func (x *Index) enter(number int) {
	slot := x.home(x.Key(number))
	for x.slots[slot] != 0 {
		slot = (slot + 1) & (len(x.slots) - 1)
	}
	x.slots[slot] = uint32(number + 1)
}

func (x *Index) home(key []uint64) int {
	var hash uint64
	for _, word := range key {
		hash = (hash ^ word) * 0x9e3779b97f4a7c15
		hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93
		hash ^= hash >> 32
	}
	return int(hash & uint64(len(x.slots)-1))
}
