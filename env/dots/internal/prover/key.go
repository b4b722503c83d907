package prover

import (
	"math/bits"
	"math/rand/v2"
)

// key is a hash of a graph: the sum of a hash for each chain, of its length and its two ends.
// The table compares 104 of its bits.
type key struct{ high, low uint64 }

func (k key) plus(other key) key  { return key{k.high + other.high, k.low + other.low} }
func (k key) minus(other key) key { return key{k.high - other.high, k.low - other.low} }

// boxNames and lengthNames are fixed random numbers.
var boxNames, lengthNames = randomNames(1), randomNames(2)

func randomNames(seed uint64) (names [256]uint64) {
	source := rand.NewPCG(seed, seed)
	for i := range names {
		names[i] = source.Uint64()
	}
	return names
}

func (g *graph) keyOf(c chain) key {
	name := boxNames[g.box[c.ends[0]]] + boxNames[g.box[c.ends[1]]]
	high, low := bits.Mul64(name, lengthNames[c.boxes])
	return key{high ^ low, high * low}
}
