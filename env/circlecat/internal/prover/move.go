package prover

import (
	"cmp"
	"slices"
)

// stubbornBlocks is how many of the guide's blocks are compared in a lost position.
const stubbornBlocks = 6

// pickMove returns a winning move of a settled position. In a lost one it returns the move whose
// refutation is longest, since an opponent is likeliest to miss that.
func (w *worker) pickMove(position Position, proof *lemma) uint8 {
	root := &node{Position: position}
	switch {
	case position.CatMoves && proof.zone:
		return proof.at
	case position.CatMoves:
		return w.mostStubborn(root, w.rank(w.around[root.Cat].minus(root.Blocks), w.all.minus(root.Blocks), nil))
	}
	if hole := proof.cells.minus(root.Blocks); !proof.zone && !hole.empty() {
		return hole.first()
	}
	// If the wall is whole, any block wins, and the guide's choice should end the game soonest.
	w.guide(position, &root.own)
	useful := w.flood(only(root.Cat), w.all.minus(root.Blocks)).without(root.Cat)
	if proof.zone {
		// A block outside the zone is refuted by the zone itself.
		useful = proof.cells
	}
	blocks := slices.Collect(useful.each)
	slices.SortStableFunc(blocks, func(a, b uint8) int { return cmp.Compare(root.own[b], root.own[a]) })
	if !proof.zone {
		return blocks[0]
	}
	return w.mostStubborn(root, blocks[:min(stubbornBlocks, len(blocks))])
}

// mostStubborn returns the first of the losing moves whose refutation has the most lemmas.
func (w *worker) mostStubborn(root *node, moves []uint8) uint8 {
	best, longest := moves[0], float32(-1)
	for _, cell := range moves {
		refutation := w.search(w.child(root, cell))
		if refutation == nil {
			// The position is settled all the same, and this move has outlasted the limit.
			w.err = nil
			return cell
		}
		if refutation.size > longest {
			best, longest = cell, refutation.size
		}
	}
	return best
}
