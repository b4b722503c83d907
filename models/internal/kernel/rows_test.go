package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSumRowsMatchesTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, set := range available {
		for _, cols := range []int{16, 48, 64, 144, 256} {
			matrix, scales, start := noise(rng, 9*cols), noise(rng, 5), noise(rng, cols)
			terms := []Term{{4, int32(8 * cols)}, {0, 0}, {2, int32(3 * cols)}, {2, int32(3 * cols)}}
			for _, relu := range []bool{false, true} {
				sums := slices.Clone(start)
				with(set, func() { SumRows(sums, sums, scales, matrix, terms, relu) })
				for col, got := range sums {
					want := float64(start[col])
					for _, term := range terms {
						want += float64(scales[term.A]) * float64(matrix[int(term.B)+col])
					}
					if relu {
						want = max(want, 0)
					}
					if math.Abs(float64(got)-want) > 1e-5 {
						t.Fatalf("%s, column %d of %d: got %v, want %v", set.name, col, cols, got, want)
					}
				}
			}
		}
	}
}

func TestDifferingListsTheWantedChanges(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for _, set := range available {
		for _, changes := range []int{0, 3, 500} {
			a, wanted := noise(rng, 5*Lanes), []uint16{0xffff, 0, 0x8001, uint16(rng.Uint32()), 0xffff}
			b := slices.Clone(a)
			for range changes {
				b[rng.IntN(len(b))]++
			}
			var want []int32
			for i := range a {
				if a[i] != b[i] && wanted[i/Lanes]>>(i%Lanes)&1 != 0 {
					want = append(want, int32(i))
				}
			}
			with(set, func() {
				if got := Differing(make([]int32, len(a)), a, b, wanted); !slices.Equal(got, want) {
					t.Errorf("%s: got %v, want %v", set.name, got, want)
				}
			})
		}
	}
}
