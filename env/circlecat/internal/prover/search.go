package prover

// The search is depth first on an AND/OR tree: the mover needs one move that wins, and has lost
// once all are refuted. Each answer is a lemma, which may refute the node's other moves too. When
// another worker's lemma settles a node higher up the path, this one unwinds to there.

import (
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
)

// worker searches depth first, on one goroutine.
type worker struct {
	*job
	guide   Guide
	reports bool
	// path holds the nodes from the root down, and beyond depth spare ones.
	path  []*node
	depth int
	// unwind, if positive, says that the search below the first that many nodes of the path is of
	// no more use. err says so of all of it.
	unwind int
	err    error
	steps  int
}

// fewBlocks is the most for which the guide is not asked again. Its last answer orders so few well enough.
const fewBlocks = 8

func (w *worker) solve(position Position) (Result, error) {
	proof := w.search(position)
	if proof == nil {
		return Result{}, w.err
	}
	result := Result{CatWins: proof.zone, proof: proof}
	if !w.question.OutcomeOnly {
		result.Move = w.pickMove(position, proof)
	}
	return result, w.err
}

// search returns the lemma that settles a position, or nil if the search is unwinding.
func (w *worker) search(position Position) *lemma {
	if w.depth == len(w.path) {
		w.path = append(w.path, new(node))
	}
	n := w.path[w.depth]
	w.begin(n, position)
	if n.proof != nil {
		return n.proof
	}
	if !n.CatMoves && !w.spend() {
		return nil
	}
	w.listMoves(n)
	w.depth++
	defer func() { w.depth-- }()
	for n.proof == nil {
		cell, found := w.nextMove(n)
		if !found {
			w.enclose(n)
			break
		}
		proof := w.try(n, cell)
		switch {
		case proof == nil && (w.err != nil || w.unwind < w.depth):
			return nil
		case proof == nil:
			w.unwind = 0
		case proof.zone == n.CatMoves:
			n.proof = proof
		case n.CatMoves:
			n.refutations = append(n.refutations, proof)
		default:
			n.threaten(proof)
		}
		if n.proof == nil {
			w.probe(n)
		}
	}
	return n.proof
}

func (w *worker) listMoves(n *node) {
	n.logits, n.value = nil, 0
	if w.depth > 0 {
		above := w.path[w.depth-1]
		n.logits, n.value = above.logits, above.value
	}
	if n.CatMoves {
		n.moves = w.rank(w.around[n.Cat].minus(n.Blocks), w.all.minus(n.Blocks).without(n.Cat), n.moves[:0])
		return
	}
	if n.logits == nil || n.mustPlay.count() > fewBlocks {
		n.logits, n.value = &n.own, w.guide(n.Position, &n.own)
	}
	n.moves = slices.AppendSeq(n.moves[:0], n.mustPlay.each)
}

// nextMove takes the likeliest move that is left. Where all of them will probably be needed, it
// passes over those that another worker is on. The blocker always has one, or the node would be settled.
func (w *worker) nextMove(n *node) (cell uint8, found bool) {
	if !n.CatMoves {
		n.moves = slices.DeleteFunc(n.moves, func(cell uint8) bool { return !n.mustPlay.has(cell) })
	}
	if len(n.moves) == 0 {
		return 0, false
	}
	next := -1
	if len(w.workers) > 1 && n.CatMoves == (n.value > 0) {
		next = n.likeliest(func(cell uint8) bool { return !w.busy.taken(w.child(n, cell)) })
	}
	if next < 0 {
		next = n.likeliest(func(uint8) bool { return true })
	}
	cell = n.moves[next]
	n.moves = slices.Delete(n.moves, next, next+1)
	return cell, true
}

// likeliest returns the place of the best move that is wanted, or -1. The blocks are never sorted,
// since the first one tried mostly wins, or rules out nearly all the rest.
func (n *node) likeliest(wanted func(cell uint8) bool) int {
	best := -1
	for i, cell := range n.moves {
		if (best < 0 || !n.CatMoves && n.logits[cell] > n.logits[n.moves[best]]) && wanted(cell) {
			best = i
		}
	}
	return best
}

func (w *worker) try(n *node, cell uint8) *lemma {
	n.trying = cell
	child := w.child(n, cell)
	if len(w.workers) > 1 {
		w.busy.of(child).Add(1)
		defer w.busy.of(child).Add(-1)
	}
	return w.search(child)
}

// spend counts a position, and says whether the search may go on.
func (w *worker) spend() bool {
	const reportEvery = 256
	positions, most := int(w.positions.Add(1)), w.question.Positions
	switch {
	case w.finished.Load():
		w.err = gamekit.ErrOvertaken
	case most > 0 && positions > most:
		w.err = env.ErrOutOfPositions
	case w.stored.Load() > w.mostLemmas:
		w.err = env.ErrOutOfMemory
	default:
		w.err = w.ctx.Err()
	}
	w.steps++
	if w.reports && w.steps%reportEvery == 0 && w.question.Progress != nil {
		w.question.Progress(positions)
	}
	if len(w.workers) > 1 {
		w.catchUp()
	}
	return w.err == nil && w.unwind == 0
}

// catchUp looks for the highest node of the path whose search another worker's lemmas have ended.
func (w *worker) catchUp() {
	for i, n := range w.path[:w.depth] {
		w.probe(n)
		if n.proof != nil || !n.CatMoves && !n.mustPlay.has(n.trying) {
			w.unwind = i + 1
			return
		}
	}
}
