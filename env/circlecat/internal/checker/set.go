package checker

import "math/bits"

// set has a bit for each cell.
type set [4]uint64

func (s set) has(cell uint8) bool { return s[cell/64]>>(cell%64)&1 == 1 }

func (s set) with(cells ...uint8) set {
	for _, cell := range cells {
		s[cell/64] |= 1 << (cell % 64)
	}
	return s
}

func (s set) and(t set) set   { return set{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]} }
func (s set) minus(t set) set { return set{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]} }

func (s set) count() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}
