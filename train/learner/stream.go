package learner

import (
	"math/rand/v2"

	"github.com/pounce/pounce/env"
)

// Stream is one purpose that a run draws random numbers for. Each stream is a pure function
// of the run's seed and an index, so none has state to save or to share between workers.
type Stream uint64

// A learner's streams: of first weights, by game of starts and moves, and by step of batches.
const (
	Weights Stream = iota + 1
	Starts
	Moves
	Batches
)

// Seed returns the seed of item index. Those of one stream are consecutive, as [env.Vector] needs.
func (s Stream) Seed(run uint64, index int) uint64 { return env.Seed(run, uint64(s)) + uint64(index) }

// Rand returns the random numbers of item index.
func (s Stream) Rand(run uint64, index int) *rand.Rand { return env.Rand(s.Seed(run, index)) }
