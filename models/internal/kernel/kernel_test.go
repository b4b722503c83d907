package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func noise(rng *rand.Rand, n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		if rng.IntN(3) > 0 {
			values[i] = float32(rng.NormFloat64())
		}
	}
	return values
}

// dense is the product of ordinary row-major matrices.
func dense(m, k, n int) *Product {
	rows, terms := make([]Row, m), make([]Term, k)
	for i := range rows {
		rows[i] = Row{A: int32(i * k), C: int32(i * n)}
	}
	for i := range terms {
		terms[i] = Term{A: int32(i), B: int32(i * n)}
	}
	return NewProduct(rows, terms, n)
}

func with(set instructionSet, run func()) {
	defer func() { active = available[0] }()
	active = set
	run()
}

func byDefinition(o *Operands, k, n, index int) float64 {
	var sum float64
	for i := range k {
		sum += float64(o.A[index/n*k+i]) * float64(o.B[i*n+index%n])
	}
	if o.Bias != nil {
		sum += float64(o.Bias[index%n])
	}
	if o.Add != nil {
		sum += float64(o.Add[index])
	}
	if o.ReLU && sum < 0 || o.Gate != nil && o.Gate[index] <= 0 {
		return 0
	}
	return sum
}

func TestEveryInstructionSetMatchesTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	sometimes := func(n int) []float32 {
		if rng.IntN(2) == 0 {
			return nil
		}
		return noise(rng, n)
	}
	longest := 900
	if testing.Short() {
		longest = 90
	}
	for m := 1; m <= 19; m++ {
		for _, n := range []int{16, 32, 48, 208} {
			for _, k := range []int{1, 7, longest} {
				o := Operands{
					A: noise(rng, m*k), B: noise(rng, k*n),
					Bias: sometimes(n), Add: sometimes(m * n), Gate: sometimes(m * n), ReLU: rng.IntN(2) == 0,
				}
				want := make([]float64, m*n)
				for i := range want {
					want[i] = byDefinition(&o, k, n, i)
				}
				var fastest []float32
				for _, set := range available {
					o.C = noise(rng, m*n)
					with(set, func() { dense(m, k, n).Run(&o) })
					for i, got := range o.C {
						if !(math.Abs(float64(got)-want[i]) < 2e-4) {
							t.Fatalf("%s %dx%dx%d: C[%d] = %v, want %v", set.name, m, k, n, i, got, want[i])
						}
					}
					if fastest == nil {
						fastest = o.C
					} else if set.name != "portable" && !slices.Equal(o.C, fastest) {
						t.Fatalf("%s and %s differ in their last bits", set.name, available[0].name)
					}
				}
			}
		}
	}
}

// The sums of a gradient have their rows side by side, and those of a convolution have gaps between their runs.
func TestSquaresAndRunsChangeNoBit(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	offsets := func(step int32, runs ...int) (list []int32) {
		for i, length := range runs {
			for j := range length {
				list = append(list, int32(500*i)+int32(j)*step)
			}
		}
		return list
	}
	for _, shape := range [][2][]int32{
		{offsets(1, 38, 16, 7), offsets(3, 150, 150, 150)},
		{offsets(19, 11, 11), offsets(1, 38, 57, 5, 16)},
	} {
		var rows []Row
		var terms []Term
		for i, at := range shape[0] {
			rows = append(rows, Row{at, int32(i * Lanes)})
		}
		for i, at := range shape[1] {
			terms = append(terms, Term{at, int32(i * Lanes)})
		}
		size := len(rows) * Lanes
		o := Operands{A: noise(rng, 4000), B: noise(rng, len(terms)*Lanes), Add: noise(rng, size), C: make([]float32, size)}
		NewProduct(rows, terms, Lanes).Run(&o)
		got, plain := o.C, available[0]
		o.C, plain.square = make([]float32, size), nil
		with(plain, func() { NewProduct(rows, terms, Lanes).Run(&o) })
		if !slices.Equal(got, o.C) {
			t.Errorf("%d rows by %d terms differ", len(rows), len(terms))
		}
	}
}

func TestShortOperandPanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("the product wrote past C")
		}
	}()
	dense(2, 2, 16).Run(&Operands{A: make([]float32, 4), B: make([]float32, 32), C: make([]float32, 31)})
}

func TestAdamMatchesThePaper(t *testing.T) {
	const rate, decay = 0.01, 0.1
	for _, set := range available {
		rng := rand.New(rand.NewPCG(2, 2))
		weights, mean, variance := noise(rng, 32), make([]float32, 32), make([]float32, 32)
		var w, m, v [32]float64
		for i := range w {
			w[i] = float64(weights[i])
		}
		for n := 1; n <= 20; n++ {
			gradient, step := noise(rng, 32), NewAdamStep(n, rate, decay)
			with(set, func() { step.Apply(weights, gradient, mean, variance) })
			for i, g := range gradient {
				m[i] = 0.9*m[i] + 0.1*float64(g)
				v[i] = 0.99*v[i] + 0.01*float64(g*g)
				unbiased := math.Sqrt(v[i] / (1 - math.Pow(0.99, float64(n))))
				w[i] -= rate * (m[i]/(1-math.Pow(0.9, float64(n)))/(unbiased+1e-8) + decay*w[i])
				if !(math.Abs(w[i]-float64(weights[i])) < 1e-5) {
					t.Fatalf("%s step %d: weight %d = %v, want %v", set.name, n, i, weights[i], w[i])
				}
			}
		}
	}
}
