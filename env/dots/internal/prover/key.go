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

// boxHashes and lengthHashes are fixed random numbers, as in Zobrist hashing.
var boxHashes, lengthHashes = randomHashes(1), randomHashes(2)

func randomHashes(seed uint64) (hashes [256]uint64) {
	source := rand.NewPCG(seed, seed)
	for i := range hashes {
		hashes[i] = source.Uint64()
	}
	return hashes
}

func (g *graph) keyOf(c chain) key {
	ends := boxHashes[g.box[c.ends[0]]] + boxHashes[g.box[c.ends[1]]]
	high, low := bits.Mul64(ends, lengthHashes[c.boxes])
	return key{high ^ low, high * low}
}
