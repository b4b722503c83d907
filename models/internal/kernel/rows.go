package kernel

import (
	"math"
	"math/bits"
	"unsafe"
)

// SumRows is a product of one row, whose terms change from call to call:
//
//	sums[j] = start[j] + Σ over terms t of scales[t.A] × matrix[t.B+j]
//
// Start may be nil, or sums itself. There must be a term, and none is checked against the bounds.
func SumRows(sums, start, scales, matrix []float32, terms []Term, relu bool) {
	floor := float32(math.Inf(-1))
	if relu {
		floor = 0
	}
	if active.wholeRow != nil {
		active.wholeRow(&scales[0], &matrix[0], &sums[0], at(start, 0), &terms[0], len(terms), len(sums), floor)
		return
	}
	col := 0
	for i := range active.tiles {
		for set := &active.tiles[i]; col+set.cols <= len(sums); col += set.cols {
			set.byHeight[0](&scales[0], &matrix[col], &sums[col], at(start, col), nil, nil, &firstRow, &terms[0], len(terms), floor)
		}
	}
}

var firstRow Row

// Differing lists the indexes at which a and b hold other bits, among those that are wanted. Each entry of
// wanted has a bit for each of Lanes values, the first the lowest. Dst must have room for them all.
func Differing(dst []int32, a, b []float32, wanted []uint16) []int32 {
	last := Lanes*len(wanted) - 1
	_, _, _ = dst[last], a[last], b[last]
	return dst[:active.differing(&dst[0], &a[0], &b[0], &wanted[0], last+1)]
}

func portableDiffering(dst *int32, a, b *float32, wanted *uint16, length int) (count int) {
	found, x, y := unsafe.Slice(dst, length), unsafe.Slice(a, length), unsafe.Slice(b, length)
	for block, left := range unsafe.Slice(wanted, length/Lanes) {
		for ; left != 0; left &= left - 1 {
			if i := Lanes*block + bits.TrailingZeros16(left); math.Float32bits(x[i]) != math.Float32bits(y[i]) {
				found[count] = int32(i)
				count++
			}
		}
	}
	return count
}
