package prover

import (
	"math"
	"math/bits"
)

// The positions that a solution takes, with its moves, are about 2^(baseBits + bitsPerChain × chains).
// This is a fit to positions after safe play on boards from 3×5 to 7×7. Telling short chains from
// long ones, or counting joints, made it no better.
const (
	baseBits     = 0.6
	bitsPerChain = 0.6
	// spreadBits is how far below the estimate only a few positions in a hundred lie.
	spreadBits = 1.5
	// mostChains is about the most for which some minutes do. The estimate is too low so far beyond
	// its data: the empty 4×4, with 36 chains, takes more than 89 million positions.
	mostChains = 35
	// mostFree is how many chains count of those that touch no joint, since only the shortest are tried.
	mostFree = 4
)

// Hopeless says that a position is very unlikely to be solved within that many positions, or
// within some minutes if that is 0.
func (b *Board) Hopeless(open Lines, positions int) bool {
	p := b.position(open)
	p.settle()
	var g graph
	if !g.read(&p) {
		return true
	}
	var jointed uint64
	for _, chains := range g.at[:ground] {
		jointed |= chains
	}
	chains := bits.OnesCount64(jointed) + min(mostFree, bits.OnesCount64(g.live&^jointed))
	if positions == 0 {
		return chains > mostChains
	}
	return baseBits+bitsPerChain*float64(chains)-spreadBits > math.Log2(float64(positions))
}
