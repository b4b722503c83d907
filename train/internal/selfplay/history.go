package selfplay

import "slices"

const mostSnapshots = 16

// History keeps weights from evenly spaced points of a run, to play as past. Its field names are
// part of a run's format.
type History struct {
	Snapshots [][]float32
	// Generations counts those so far. A snapshot is taken every 2^Thinnings of them.
	Generations, Thinnings int
}

// add takes the weights at the start of a generation.
func (h *History) add(parameters []float32) {
	if h.Generations%(1<<h.Thinnings) == 0 {
		if len(h.Snapshots) == mostSnapshots {
			for i := range mostSnapshots / 2 {
				h.Snapshots[i] = h.Snapshots[2*i]
			}
			h.Snapshots, h.Thinnings = h.Snapshots[:mostSnapshots/2], h.Thinnings+1
		}
		h.Snapshots = append(h.Snapshots, slices.Clone(parameters))
	}
	h.Generations++
}

// draw returns the weights that play as past in the next generation.
func (h *History) draw(seed uint64) []float32 {
	return h.Snapshots[pastStream.Rand(seed, h.Generations).IntN(len(h.Snapshots))]
}
