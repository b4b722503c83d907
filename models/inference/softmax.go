package inference

import (
	"math"
	"math/rand/v2"
)

// Softmax turns logits into probabilities, in place, and returns the logarithm of the sum of
// their exponentials. No probability is zero: the least is about 1e-26.
func Softmax(logits []float32) (logSum float32) {
	largest := logits[0]
	for _, logit := range logits {
		if logit > largest {
			largest = logit
		}
	}
	var sum float32
	for i, logit := range logits {
		logits[i] = exp(logit - largest)
		sum += logits[i]
	}
	scale := 1 / sum
	for i := range logits {
		logits[i] *= scale
	}
	return largest + float32(math.Log(float64(sum)))
}

// exp is e^x for x ≤ 0, to float32 accuracy, in a third of the time that math.Exp takes.
func exp(x float32) float32 {
	const lowest = -60
	if x < lowest {
		x = lowest
	}
	twos := int32(x*math.Log2E - 0.5)
	r := x - float32(twos)*math.Ln2
	square := r * r
	taylor := (1 + r) + square*((1./2+r*(1./6))+square*((1./24+r*(1./120))+square*(1./720)))
	return taylor * math.Float32frombits(uint32(twos+127)<<23)
}

// Tanh turns a value output into a value from -1 to 1.
func Tanh(x float32) float32 { return float32(math.Tanh(float64(x))) }

// Gumbel draws from the standard Gumbel distribution.
func Gumbel(rng *rand.Rand) float64 { return -math.Log(rng.ExpFloat64()) }

// Sample draws an index from softmax(logits / temperature), by the Gumbel-max trick. At a
// temperature of zero it takes the first of the highest, and needs no rng.
func Sample(logits []float32, temperature float64, rng *rand.Rand) int {
	best, highest := 0, math.Inf(-1)
	for i, logit := range logits {
		score := float64(logit)
		if temperature > 0 {
			score += temperature * Gumbel(rng)
		}
		if score > highest {
			best, highest = i, score
		}
	}
	return best
}

// QuickTanh is [Tanh] to within a millionth, in a fraction of the time.
func QuickTanh(x float32) float32 {
	small := exp(-2 * math.Float32frombits(math.Float32bits(x)&^signBit))
	return math.Float32frombits(math.Float32bits((1-small)/(1+small)) | math.Float32bits(x)&signBit)
}

const signBit = 1 << 31
