package prover

// This file settles a position from what is known already. Stored lemmas may decide it outright.
// Otherwise each zone beside the cat narrows the blocker's must-play region, as virtual
// connections do in solvers of Hex. When that region is empty, or a wall answers every step of the
// cat, the node becomes a lemma itself.

import (
	"cmp"
	"slices"
)

// node is a position on the path of the search, with burned cells counted as blocks.
type node struct {
	Position
	// proof is set once the node is settled: a wall of this cell if the blocker wins. If the cat
	// does, it is a zone of this cell or, with the cat to move, of the cell that it steps to.
	proof *lemma
	// refutations holds the walls that answer the cat's steps so far, or the zones that threaten the blocker.
	refutations []*lemma
	// mustPlay holds the cells that all those zones share. Any other block loses.
	mustPlay Set
	// moves are the cells left to try, the cat's in order of promise, and trying is the one being searched.
	moves  []uint8
	trying uint8
	// logits and value are the guide's, of this node or of the nearest above it that was shown to it.
	logits *[MaxCells]float32
	value  float32
	own    [MaxCells]float32
	// These say how much of each lemmaTable has been looked through: the walls and zones of this cell,
	// and the zones of the cells beside it.
	seenWalls, seenZones int32
	seenBeside           [6]int32
}

// child returns the position after a move.
func (b *Board) child(n *node, cell uint8) Position {
	if n.CatMoves {
		return Position{Blocks: n.Blocks.or(b.burn(n.Cat, cell)), Cat: cell}
	}
	return Position{Blocks: n.Blocks.with(cell), Cat: n.Cat, CatMoves: true}
}

// begin sets a node up, and settles it if that needs no search.
func (p *Prover) begin(n *node, position Position) {
	n.Position, n.proof, n.refutations = position, nil, n.refutations[:0]
	n.seenWalls, n.seenZones, n.seenBeside = 0, 0, [6]int32{}
	exits := p.around[n.Cat].and(p.edge).minus(n.Blocks)
	if n.CatMoves && !exits.empty() {
		n.proof = &p.exits[exits.first()]
		return
	}
	region := p.flood(only(n.Cat), p.all.minus(n.Blocks))
	if !region.meets(p.edge) {
		n.proof = &lemma{cells: p.fence(region), at: n.Cat, size: 1}
		return
	}
	n.mustPlay = region.without(n.Cat)
	for exit := range exits.each {
		n.threaten(&p.exits[exit])
	}
	p.probe(n)
}

// threaten takes in a zone that the cat can step on to, if it rules out any more blocks.
func (n *node) threaten(zone *lemma) {
	if must := n.mustPlay.and(zone.threat()); must != n.mustPlay {
		n.mustPlay, n.refutations = must, append(n.refutations, zone)
	}
}

// probe applies the lemmas that have been stored since the node last looked. Of several that
// settle it, it takes the one that asks least of the position.
func (p *Prover) probe(n *node) {
	cost := func(l *lemma) int {
		if l.zone {
			return l.cells.count()
		}
		return l.cells.count() + MaxCells*l.cells.minus(n.Blocks).count()
	}
	settle := func(l *lemma) {
		if n.proof == nil || cost(l) < cost(n.proof) {
			n.proof = l
		}
	}
	p.walls[n.Cat].find(&n.seenWalls, p.all.minus(n.Blocks), p.near[n.Cat], !n.CatMoves, settle)
	if n.proof == nil && !n.CatMoves {
		p.zones[n.Cat].find(&n.seenZones, n.Blocks, p.near[n.Cat], false, settle)
	}
	if n.proof != nil {
		return
	}
	found, i := n.threaten, 0
	if n.CatMoves {
		found = settle
	}
	for to := range p.around[n.Cat].minus(n.Blocks).each {
		p.zones[to].find(&n.seenBeside[i], n.Blocks.or(p.burn(n.Cat, to)), p.near[to], false, found)
		i++
	}
	if n.mustPlay.empty() {
		p.concede(n)
	}
}

// concede settles a node at which no block meets every threat. It keeps only the threats that
// are needed, since a smaller zone holds in more positions, and rules out more blocks above.
func (p *Prover) concede(n *node) {
	needed := slices.Clone(n.refutations)
	slices.SortStableFunc(needed, func(a, b *lemma) int { return cmp.Compare(a.cells.count(), b.cells.count()) })
	for i := len(needed) - 1; i >= 0; i-- {
		shared := p.all
		for j, zone := range needed {
			if j != i {
				shared = shared.and(zone.threat())
			}
		}
		if shared.empty() {
			needed = slices.Delete(needed, i, i+1)
		}
	}
	var cells Set
	for _, zone := range needed {
		cells = cells.or(zone.threat())
	}
	n.proof = p.store(lemma{cells: cells, at: n.Cat, zone: true}, needed)
}

// enclose settles a node at which a wall answers every step of the cat. Each wall may lean on the
// cells that its step burns, and may lack the one block that is the answer.
func (p *Prover) enclose(n *node) {
	cells := p.around[n.Cat].and(n.Blocks)
	for _, wall := range n.refutations {
		cells = cells.or(wall.cells.and(n.Blocks).minus(p.burn(n.Cat, wall.at)))
	}
	n.proof = p.store(lemma{cells: cells, at: n.Cat}, n.refutations)
}
