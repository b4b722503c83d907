package kernel

import (
	"math"
	"unsafe"
)

// instructionSet is the code for one kind of processor.
type instructionSet struct {
	name string
	// tiles are in order of falling width, down to Lanes. A set of height 1 serves single rows only.
	tiles []tileSet
	// square, if set, computes Lanes rows that lie side by side in A. The narrowest tiles then take runs too.
	square    tileFunc
	adam      func(weights, gradient, mean, variance *float32, count int, step *AdamStep)
	differing func(dst *int32, a, b *float32, wanted *uint16, length int) (count int)
	// wholeRow, unless nil, does all the columns of SumRows, where a call for each tile would cost too much.
	wholeRow func(a, b, c, bias *float32, terms *Term, count, cols int, floor float32)
}

// available lists what this processor can run, fastest first.
var available = append(vectorSets(), instructionSet{
	name:  "portable",
	tiles: []tileSet{{cols: Lanes, byHeight: []tileFunc{portableTile(1), portableTile(2)}}},
	adam:  portableAdam, differing: portableDiffering,
})

var active = available[0]

// eight views eight values at an offset from base. Product.Run has checked the bounds.
func eight(base *float32, offset int32) *[8]float32 {
	return (*[8]float32)(unsafe.Add(unsafe.Pointer(base), 4*int(offset)))
}

func portableTile(height int) tileFunc {
	return func(a, b, c, bias, add, gate *float32, rows *Row, terms *Term, count int, floor float32) {
		for _, row := range unsafe.Slice(rows, height) {
			for col := int32(0); col < Lanes; col += 8 {
				var sums [8]float32
				if bias != nil {
					sums = *eight(bias, col)
				}
				if add != nil {
					for j, value := range eight(add, row.C+col) {
						sums[j] += value
					}
				}
				accumulate(&sums, a, b, row.A, col, unsafe.Slice(terms, count))
				for j, sum := range sums {
					if sum < floor || gate != nil && eight(gate, row.C+col)[j] <= 0 {
						sums[j] = 0
					}
				}
				*eight(c, row.C+col) = sums
			}
		}
	}
}

// accumulate names each sum so that the compiler keeps it in a register.
func accumulate(sums *[8]float32, a, b *float32, row, col int32, terms []Term) {
	s0, s1, s2, s3, s4, s5, s6, s7 := sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]
	for _, term := range terms {
		x, w := *(*float32)(unsafe.Add(unsafe.Pointer(a), 4*int(row+term.A))), eight(b, term.B+col)
		s0, s1, s2, s3 = s0+x*w[0], s1+x*w[1], s2+x*w[2], s3+x*w[3]
		s4, s5, s6, s7 = s4+x*w[4], s5+x*w[5], s6+x*w[6], s7+x*w[7]
	}
	*sums = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
}

func portableAdam(weights, gradient, mean, variance *float32, count int, step *AdamStep) {
	w, m, v := unsafe.Slice(weights, count), unsafe.Slice(mean, count), unsafe.Slice(variance, count)
	for i, g := range unsafe.Slice(gradient, count) {
		m[i] = m[i] + step.meanGain*(g-m[i]) + step.flush - step.flush
		v[i] = v[i] + step.varianceGain*(g*g-v[i]) + step.flush - step.flush
		w[i] = w[i]*step.keep - step.rate*m[i]/(float32(math.Sqrt(float64(v[i])))+step.epsilon)
	}
}
