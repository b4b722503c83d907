package solver

import (
	"math/bits"
	"slices"

	"github.com/pounce/pounce/env"
)

// bounds enclose a position's score.
type bounds struct{ lower, upper int }

// entry is what is known of one position.
type entry struct {
	bounds
	// hint is the move that last proved a lower bound, as seen in the folded position.
	hint env.Action
}

// An entry packs into one word that is never zero, which marks an empty slot.
const (
	scoreBits = 22
	scoreMask = 1<<scoreBits - 1
	scoreBias = 1 << (scoreBits - 1)
)

func (e entry) pack() uint64 {
	return uint64(e.lower+scoreBias) | uint64(e.upper+scoreBias)<<scoreBits | uint64(e.hint+1)<<(2*scoreBits)
}

func unpack(word uint64) entry {
	return entry{
		bounds{int(word&scoreMask) - scoreBias, int(word>>scoreBits&scoreMask) - scoreBias},
		env.Action(word>>(2*scoreBits)) - 1,
	}
}

// table is an open-addressed hash table within a memory limit. Unlike inference.Index it keeps
// key and entry side by side, for one cache miss a probe, and leaves little garbage as it grows.
type table struct {
	// words holds slots of one packed entry and one key each.
	words            []uint64
	stride           int
	slots, mostSlots int
	// growths is how many more times the table can quadruple.
	growths int
	used    int
}

func newTable(keyWords int, bytes int64) *table {
	const fewestSlots = 1024
	t := &table{stride: 1 + keyWords}
	// The outgrown tables add up to a third of the last, so the limit holds with no collection.
	t.mostSlots = int(bytes / 4 * 3 / int64(8*t.stride))
	for t.mostSlots>>(2*t.growths) >= 4*fewestSlots {
		t.growths++
	}
	t.allocate()
	return t
}

func (t *table) allocate() {
	t.slots = t.mostSlots >> (2 * t.growths)
	t.words = make([]uint64, t.slots*t.stride)
}

// room is how many positions fit in that many slots before probes get long.
func room(slots int) int { return slots / 4 * 3 }

func (t *table) capacity() int { return room(t.mostSlots) }

// slot returns the slot that holds key, or else the empty one where it belongs.
func (t *table) slot(key []uint64) []uint64 {
	var hash uint64
	for _, word := range key {
		hash = (hash ^ word) * 0x9e3779b97f4a7c15
		hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93
	}
	home, _ := bits.Mul64(hash, uint64(t.slots))
	for at := int(home) * t.stride; ; at += t.stride {
		if at == len(t.words) {
			at = 0
		}
		if slot := t.words[at:][:t.stride]; slot[0] == 0 || slices.Equal(slot[1:], key) {
			return slot
		}
	}
}

func (t *table) get(key []uint64) (e entry, found bool) {
	word := t.slot(key)[0]
	return unpack(word), word != 0
}

// put fails if the key is new and the table is full.
func (t *table) put(key []uint64, e entry) (stored bool) {
	slot := t.slot(key)
	if slot[0] == 0 {
		if t.used == room(t.slots) {
			if t.growths == 0 {
				return false
			}
			t.grow()
			slot = t.slot(key)
		}
		t.used++
		copy(slot[1:], key)
	}
	slot[0] = e.pack()
	return true
}

func (t *table) grow() {
	old := t.words
	t.growths--
	t.allocate()
	for slot := range slices.Chunk(old, t.stride) {
		if slot[0] != 0 {
			copy(t.slot(slot[1:]), slot)
		}
	}
}

func (t *table) clear() {
	clear(t.words)
	t.used = 0
}
