package prover

import "math/bits"

// MaxCells is one more than the highest number of a cell.
const MaxCells = 192

// Set is a set of cells. It is a struct, which unlike an array can live in registers.
type Set struct{ a, b, c uint64 }

// SetOf makes a set from the words of a bitboard.
func SetOf(words [3]uint64) Set { return Set{words[0], words[1], words[2]} }

// Words is the inverse of [SetOf].
func (s Set) Words() [3]uint64 { return [3]uint64{s.a, s.b, s.c} }

// only is the set of one cell. A shift by 64 or more gives zero.
func only(cell uint8) Set { return Set{1 << cell, 1 << (cell - 64), 1 << (cell - 128)} }

func (s Set) or(t Set) Set           { return Set{s.a | t.a, s.b | t.b, s.c | t.c} }
func (s Set) and(t Set) Set          { return Set{s.a & t.a, s.b & t.b, s.c & t.c} }
func (s Set) minus(t Set) Set        { return Set{s.a &^ t.a, s.b &^ t.b, s.c &^ t.c} }
func (s Set) with(cell uint8) Set    { return s.or(only(cell)) }
func (s Set) without(cell uint8) Set { return s.minus(only(cell)) }
func (s Set) empty() bool            { return s.a|s.b|s.c == 0 }
func (s Set) meets(t Set) bool       { return !s.and(t).empty() }
func (s Set) has(cell uint8) bool    { return s.meets(only(cell)) }

func (s Set) count() int {
	return bits.OnesCount64(s.a) + bits.OnesCount64(s.b) + bits.OnesCount64(s.c)
}

// first returns the lowest cell of a set that has one.
func (s Set) first() uint8 {
	switch {
	case s.a != 0:
		return uint8(bits.TrailingZeros64(s.a))
	case s.b != 0:
		return uint8(64 + bits.TrailingZeros64(s.b))
	default:
		return uint8(128 + bits.TrailingZeros64(s.c))
	}
}

// each yields the cells in ascending order.
func (s Set) each(yield func(uint8) bool) {
	for i, word := range s.Words() {
		for ; word != 0; word &= word - 1 {
			if !yield(uint8(64*i + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

// up and down add n to the number of every cell, or take it away, for n from 1 to 63.
func (s Set) up(n uint) Set {
	n, carry := n&63, (64-n)&63
	return Set{s.a << n, s.b<<n | s.a>>carry, s.c<<n | s.b>>carry}
}

func (s Set) down(n uint) Set {
	n, carry := n&63, (64-n)&63
	return Set{s.a>>n | s.b<<carry, s.b>>n | s.c<<carry, s.c >> n}
}
