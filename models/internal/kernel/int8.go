package kernel

// A processor multiplies four pairs of bytes in the time that it takes for one pair of floats. So a
// layer's weights are rounded to int8, with a scale for each column, and its input to 7 bits, with a
// scale that is found from each input as it comes. That needs no calibration, and suits any network.
// The eighth bit is left out because AVX2 adds two products in 16 bits.
//
// Sums of integers are exact, and each step in floats is rounded by itself, with no fused
// multiply-add. So every processor gives the same bits.

import (
	"math"
	"slices"
	"unsafe"
)

const (
	// mostInt8 is the largest input, and the largest weight of either sign.
	mostInt8 = 127
	// A quad is the four weights of one column that one instruction takes together.
	quad = 4
	// tallestInt8 bounds the height of a tile.
	tallestInt8 = 8
	// leastRange keeps the scales finite.
	leastRange = 1e-20
)

// int8Call is the arguments of each routine, where the assembly reads them.
type int8Call struct {
	// in has length values, and a is the same in bytes.
	in *float32
	a  *uint8
	// b has a quad for each column, and stride bytes later the next quad.
	b                    *int8
	c, bias, add, scales *float32
	rows, lastRow        *Row
	terms, lastTerm      *int32
	length, stride       int
	// largest is the greatest input, factor takes that to mostInt8, and scale undoes factor.
	largest, factor, scale float32
}

// int8Set is the code for one kind of processor.
type int8Set struct {
	name string
	// findLargest sets largest, and narrow fills a.
	findLargest, narrow func(*int8Call)
	// tiles are in order of falling width. The last, of Lanes columns, serves any product.
	tiles []int8Tile
}

// int8Tile computes some columns of all the rows, so many rows at a time.
type int8Tile struct {
	cols, height int
	run          func(*int8Call)
}

var (
	availableInt8 = append(vectorInt8Sets(), int8Set{"portable", portableLargest, portableNarrow, []int8Tile{{Lanes, 1, portableInt8Tile}}})
	activeInt8    = availableInt8[0]
)

// Int8Product is a [Product] with a bias and a ReLU, whose A is never negative. It serves one goroutine.
type Int8Product struct {
	// The last row is repeated, so that a tile may run past it.
	rows []Row
	// Each term locates Lanes inputs that lie side by side.
	terms        []int32
	weights      []int8
	scales, bias []float32
	narrowed     []uint8
	lastC        int
	call         int8Call
}

// NewInt8Product prepares a product whose A has so many inputs, a multiple of Lanes. Its weights are zero.
func NewInt8Product(rows []Row, terms []int32, inputs, cols int) *Int8Product {
	p := &Int8Product{
		rows: slices.Concat(rows, slices.Repeat(rows[len(rows)-1:], tallestInt8)), terms: terms,
		weights: make([]int8, len(terms)*Lanes*cols), scales: make([]float32, cols), bias: make([]float32, cols), narrowed: make([]uint8, inputs),
	}
	for _, row := range rows {
		// The tiles check no bounds.
		_, p.lastC = p.narrowed[row.A+slices.Max(terms)+Lanes-1], max(p.lastC, int(row.C)+cols-1)
	}
	p.call = int8Call{
		a: &p.narrowed[0], rows: &p.rows[0], lastRow: &p.rows[len(rows)-1], terms: &terms[0], lastTerm: &terms[len(terms)-1],
		length: inputs, stride: quad * cols,
	}
	return p
}

// SetWeights takes a row of weights for each input of each term, or nil for one of zeros.
func (p *Int8Product) SetWeights(weights [][]float32, bias []float32) {
	copy(p.bias, bias)
	clear(p.scales)
	for _, row := range weights {
		for col, weight := range row {
			p.scales[col] = max(p.scales[col], max(weight, -weight, leastRange)/mostInt8)
		}
	}
	for i, row := range weights {
		packed := p.weights[i/quad*p.call.stride+i%quad:]
		for col, weight := range row {
			packed[quad*col] = int8(nearest(weight / p.scales[col]))
		}
	}
}

// Run computes the product. Add may be nil, and must not be c.
func (p *Int8Product) Run(c, a, add []float32) {
	_, _ = a[len(p.narrowed)-1], c[p.lastC]
	if add != nil {
		_ = add[p.lastC]
	}
	call, set := &p.call, &activeInt8
	call.in = &a[0]
	set.findLargest(call)
	largest := max(call.largest, leastRange)
	call.factor, call.scale = mostInt8/largest, largest/mostInt8
	set.narrow(call)

	col, oneRow := 0, call.rows == call.lastRow
	for _, tile := range set.tiles {
		for suits := oneRow == (tile.height == 1) || tile.cols == Lanes; suits && col+tile.cols <= len(p.bias); col += tile.cols {
			call.b, call.c, call.bias, call.add, call.scales = &p.weights[quad*col], &c[col], &p.bias[col], at(add, col), &p.scales[col]
			tile.run(call)
		}
	}
}

func nearest(x float32) int32 { return int32(math.RoundToEven(float64(x))) }

// span is the slice from one element to a later one.
func span[T any](first, last *T) []T {
	return unsafe.Slice(first, (uintptr(unsafe.Pointer(last))-uintptr(unsafe.Pointer(first)))/unsafe.Sizeof(*first)+1)
}

func portableLargest(call *int8Call) {
	call.largest = max(0, slices.Max(unsafe.Slice(call.in, call.length)))
}

func portableNarrow(call *int8Call) {
	narrowed := unsafe.Slice(call.a, call.length)
	for i, input := range unsafe.Slice(call.in, call.length) {
		narrowed[i] = uint8(nearest(input * call.factor))
	}
}

func portableInt8Tile(call *int8Call) {
	lanes := func(base *float32, offset int32) *[Lanes]float32 {
		return (*[Lanes]float32)(unsafe.Add(unsafe.Pointer(base), 4*offset))
	}
	narrowed := unsafe.Slice(call.a, call.length)
	for _, row := range span(call.rows, call.lastRow) {
		var sums [Lanes]int32
		for t, term := range span(call.terms, call.lastTerm) {
			for q := range Lanes / quad {
				x := [quad]uint8(narrowed[int(row.A+term)+quad*q:])
				for j, w := range (*[Lanes][quad]int8)(unsafe.Add(unsafe.Pointer(call.b), (t*Lanes/quad+q)*call.stride)) {
					sums[j] += int32(x[0])*int32(w[0]) + int32(x[1])*int32(w[1]) + int32(x[2])*int32(w[2]) + int32(x[3])*int32(w[3])
				}
			}
		}
		for j, sum := range sums {
			// The conversion forbids the compiler to fuse the product with the sum.
			out := float32(float32(sum)*(lanes(call.scales, 0)[j]*call.scale)) + lanes(call.bias, 0)[j]
			if call.add != nil {
				out += lanes(call.add, row.C)[j]
			}
			lanes(call.c, row.C)[j] = max(out, 0)
		}
	}
}
