package eval

import "math"

// z95 is the normal quantile that leaves 2.5% in each tail.
const z95 = 1.959963984540054

// sample sums up independent trials that score 0, ½ or 1.
type sample struct {
	size float64
	// score is their mean, and drawn the share of halves.
	score, drawn float64
}

func (s sample) variance() float64 { return max(0, s.score*(1-s.score)-s.drawn/4) }

// interval is the 95% adjusted Wald interval: the normal one, after adding about two wins and two
// losses (Agresti and Coull, 1998). They keep it wide where a result has not been seen yet.
func (s sample) interval() (low, high float64) {
	const added = z95 * z95
	size := s.size + added
	padded := sample{size: size, score: (s.size*s.score + added/2) / size, drawn: s.size * s.drawn / size}
	radius := z95 * math.Sqrt(padded.variance()/size)
	return max(0, padded.score-radius), min(1, padded.score+radius)
}

// Interval bounds a share at 95%, from that many independent trials.
func Interval(share, trials float64) (low, high float64) {
	return sample{size: trials, score: share}.interval()
}
