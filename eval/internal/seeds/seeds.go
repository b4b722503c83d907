// Package seeds is the statistics of runs that differ only in their seed.
//
// A score has two sources of variance. One is the seed, which gives a better or a worse policy, and
// shows in the spread between runs. The other is the draw of starts. All runs meet the same starts, so
// an easy draw lifts them all and does not show in that spread. A table of points by seed and start
// tells the two apart (a two-way analysis of variance with random effects), and an interval
// covers both, by Student's t with the degrees of freedom of Welch and Satterthwaite.
package seeds

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Risk is the chance that an interval misses the truth.
const Risk = 0.05

// Sample has a row for each seed, with the points that it won from each start, from 0 to 1.
type Sample [][]float64

// Of is a sample of which only each seed's score is known.
func Of(scores []float64) Sample {
	sample := make(Sample, len(scores))
	for i := range scores {
		sample[i] = scores[i : i+1]
	}
	return sample
}

// Estimate is a value and its interval.
type Estimate struct{ Value, Low, High float64 }

// Scores returns the mean of each seed.
func (s Sample) Scores() []float64 {
	scores := make([]float64, len(s))
	for i, points := range s {
		scores[i] = stat.Mean(points, nil)
	}
	return scores
}

// Mean is the score to expect of a new seed on new starts. With one seed, the interval is from 0 to 1.
func (s Sample) Mean() Estimate {
	mean := stat.Mean(s.Scores(), nil)
	if len(s) < 2 {
		return Estimate{mean, 0, 1}
	}
	radius := margin(Risk, s.seedVariance(), startVariance(s.byStart(), s.residual()))
	return Estimate{mean, max(0, mean-radius), min(1, mean+radius)}
}

// Margin is the radius of the interval for the mean of any measure, one value a seed. With one seed it is zero.
func Margin(values []float64) float64 {
	if len(values) < 2 {
		return 0
	}
	return margin(Risk, Of(values).seedVariance())
}

// Difference is a's mean less b's, where both met the same starts. If either has one seed, the interval is from -1 to 1.
func Difference(a, b Sample, risk float64) Estimate {
	gaps := a.byStart()
	floats.Sub(gaps, b.byStart())
	mean := stat.Mean(gaps, nil)
	if len(a) < 2 || len(b) < 2 {
		return Estimate{mean, -1, 1}
	}
	radius := margin(risk, a.seedVariance(), b.seedVariance(), startVariance(gaps, a.residual()+b.residual()))
	return Estimate{mean, max(-1, mean-radius), min(1, mean+radius)}
}

// Improvement is the chance that a seed of a scores more than a seed of b, a tie being half
// (the probability of improvement of Agarwal et al., 2021).
func Improvement(a, b Sample) float64 {
	wins, theirs := 0.0, b.Scores()
	for _, ours := range a.Scores() {
		for _, other := range theirs {
			// Equal points that are summed in another order may round differently.
			if math.Abs(ours-other) < 1e-12 {
				wins += 0.5
			} else if ours > other {
				wins++
			}
		}
	}
	return wins / float64(len(a)*len(b))
}

// component is a part of a mean's variance, with the degrees of freedom of its estimate.
type component struct{ variance, freedom float64 }

func (s Sample) seedVariance() component {
	n := float64(len(s))
	return component{stat.Variance(s.Scores(), nil) / n, n - 1}
}

// startVariance leaves out the residual, which the variance of the seeds has counted.
func startVariance(byStart []float64, residual float64) component {
	n := float64(len(byStart))
	if n < 2 {
		return component{0, 1}
	}
	return component{max(0, stat.Variance(byStart, nil)-residual) / n, n - 1}
}

func (s Sample) byStart() []float64 {
	means := make([]float64, len(s[0]))
	for _, points := range s {
		floats.AddScaled(means, 1/float64(len(s)), points)
	}
	return means
}

// residual is the variance of a start's mean that neither the seeds nor the start explain.
func (s Sample) residual() float64 {
	scores, byStart := s.Scores(), s.byStart()
	mean, squares := stat.Mean(scores, nil), 0.0
	for i, points := range s {
		for start, won := range points {
			left := won - scores[i] - byStart[start] + mean
			squares += left * left
		}
	}
	return squares / float64(max(1, (len(s)-1)*(len(byStart)-1))*len(s))
}

func margin(risk float64, parts ...component) float64 {
	var variance, doubt float64
	for _, part := range parts {
		variance += part.variance
		doubt += part.variance * part.variance / part.freedom
	}
	if doubt == 0 {
		return 0
	}
	return distuv.StudentsT{Sigma: math.Sqrt(variance), Nu: variance * variance / doubt}.Quantile(1 - risk/2)
}
