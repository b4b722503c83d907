package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// int8Case is a dense product of m rows, k inputs each and n columns.
type int8Case struct {
	m, k, n      int
	a, b         []float32
	bias, addend []float32
}

func (c int8Case) run(set int8Set) []float32 {
	rows, terms := make([]Row, c.m), make([]int32, c.k/Lanes)
	for i := range rows {
		rows[i] = Row{A: int32(i * c.k), C: int32(i * c.n)}
	}
	for i := range terms {
		terms[i] = int32(i * Lanes)
	}
	defer func(before int8Set) { activeInt8 = before }(activeInt8)
	activeInt8 = set
	// The value past the end shows a tile that strays.
	product, out := NewInt8Product(rows, terms, len(c.a), c.n), slices.Repeat([]float32{-1}, c.m*c.n+1)
	product.SetWeights(slices.Collect(slices.Chunk(c.b, c.n)), c.bias)
	product.Run(out, c.a, c.addend)
	return out
}

func drawn(n int, draw func() float32) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = draw()
	}
	return values
}

func TestEveryInt8KernelGivesThePortableOnesBits(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	normal := func() float32 { return float32(rng.NormFloat64()) }
	always := func(value float32) func() float32 { return func() float32 { return value } }
	oneOf := func(values ...float32) func() float32 { return func() float32 { return values[rng.IntN(len(values))] } }
	for name, draw := range map[string][2]func() float32{
		"usual":    {func() float32 { return max(0, normal()) }, normal},
		"highest":  {always(3), always(1)},
		"lowest":   {always(3), always(-1)},
		"extremes": {oneOf(0, 1e15), oneOf(-1e15, 1e15)},
		"ties":     {oneOf(0.5, 1.5, 2.5, 126.5, 127), oneOf(-127, -0.5, 0.5, 1.5, 127)},
		"zeros":    {oneOf(0, float32(math.Copysign(0, -1))), always(0)},
		"tiny":     {oneOf(0, 1e-42, 1e-19), oneOf(1e-42, -1e-19, 1)},
	} {
		for _, shape := range [][3]int{{1, 16, 16}, {1, 256, 208}, {2, 32, 32}, {5, 48, 48}, {8, 112, 16}, {9, 16, 64}, {17, 2304, 80}} {
			c := int8Case{m: shape[0], k: shape[1], n: shape[2]}
			c.a, c.b, c.bias = drawn(c.m*c.k, draw[0]), drawn(c.k*c.n, draw[1]), drawn(c.n, oneOf(0, normal(), 1e4))
			for _, c.addend = range [][]float32{nil, drawn(c.m*c.n, normal)} {
				want := c.run(availableInt8[len(availableInt8)-1])
				for _, set := range availableInt8 {
					if !slices.EqualFunc(c.run(set), want, func(x, y float32) bool { return math.Float32bits(x) == math.Float32bits(y) }) {
						t.Errorf("%s differs on %s values, %v", set.name, name, shape)
					}
				}
			}
		}
	}
}

func TestInt8IsExactOnWholeNumbers(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	c := int8Case{m: 11, k: 48, n: 32}
	whole := func() float32 { return float32(rng.IntN(2*mostInt8) - mostInt8) }
	c.a, c.b = drawn(c.m*c.k, func() float32 { return max(0, whole()) }), drawn(c.k*c.n, whole)
	c.bias, c.addend = drawn(c.n, whole), drawn(c.m*c.n, whole)
	// With these every scale is 1.
	c.a[len(c.a)/2] = mostInt8
	copy(c.b, slices.Repeat([]float32{-mostInt8}, c.n))
	for _, set := range availableInt8 {
		for i, got := range c.run(set)[:c.m*c.n] {
			if want := byDefinition(&Operands{A: c.a, B: c.b, Bias: c.bias, Add: c.addend, ReLU: true}, c.k, c.n, i); float64(got) != want {
				t.Fatalf("%s: C[%d] = %v, want %v", set.name, i, got, want)
			}
		}
	}
}
