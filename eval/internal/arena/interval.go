package arena

import "math"

// Z95 is the normal quantile that leaves 2.5% in each tail.
const Z95 = 1.959963984540054

// Sample sums up independent trials that score 0, ½ or 1.
type Sample struct {
	Size float64
	// Score is their mean, and Drawn the share of halves.
	Score, Drawn float64
}

// Variance is that of one trial.
func (s Sample) Variance() float64 { return max(0, s.Score*(1-s.Score)-s.Drawn/4) }

// Interval is the 95% adjusted Wald interval: the normal one, after adding about two wins and two
// losses (Agresti and Coull, 1998). They keep it wide where a result has not been seen yet.
func (s Sample) Interval() (low, high float64) {
	const added = Z95 * Z95
	size := s.Size + added
	padded := Sample{Size: size, Score: (s.Size*s.Score + added/2) / size, Drawn: s.Size * s.Drawn / size}
	radius := Z95 * math.Sqrt(padded.Variance()/size)
	return max(0, padded.Score-radius), min(1, padded.Score+radius)
}
