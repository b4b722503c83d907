package prover

// Board is the geometry of a game. Its cells are numbered so that the neighbours of an inner one
// lie at ±1, ±cols and ±(cols+1). From an edge cell those steps may wrap round, but never on to
// an inner cell.
type Board struct {
	cols      uint
	all, edge Set
	// around holds the neighbours of each inner cell, and near the cells within three steps.
	around, near [MaxCells]Set
	// mirror is the image of each cell under the board's one symmetry.
	mirror [MaxCells]uint8
}

// NewBoard returns a board. Mirror gives the image of a cell under a symmetry that is its own inverse.
func NewBoard(cols int, all, edge Set, mirror func(cell int) int) *Board {
	b := &Board{cols: uint(cols), all: all, edge: edge}
	for cell := range all.each {
		b.mirror[cell] = uint8(mirror(int(cell)))
	}
	for cell := range all.minus(edge).each {
		b.around[cell] = b.spread(only(cell)).without(cell)
		b.near[cell] = b.spread(b.spread(b.around[cell]))
	}
	return b
}

// spread returns some cells and their neighbours.
func (b *Board) spread(cells Set) Set {
	right, left := cells.or(cells.up(1)), cells.or(cells.down(1))
	return right.or(left).or(right.up(b.cols)).or(left.down(b.cols)).and(b.all)
}

// flood returns the open cells that a walk from some cells can reach. A walk ends at the edge.
func (b *Board) flood(from, open Set) Set {
	for front := from; !front.empty(); {
		front = b.spread(front).and(open).minus(from)
		from = from.or(front)
		front = front.minus(b.edge)
	}
	return from
}

// fence returns the blocks that keep a walk within a region that has no edge cell. It leaves out
// islands within the region, so that the wall holds in more positions.
func (b *Board) fence(region Set) Set {
	rim := b.spread(region).minus(region)
	rest := b.all.minus(region).minus(rim)
	outside := b.flood(rest.and(b.edge), rest)
	return rim.and(b.spread(outside).or(b.edge))
}

// burn returns the cells that the cat will never need once it has made a step: those that it
// could have reached sooner.
func (b *Board) burn(from, to uint8) Set { return b.around[from].with(from).without(to) }

func (b *Board) mirrored(cells Set) (image Set) {
	for cell := range cells.each {
		image = image.with(b.mirror[cell])
	}
	return image
}

// rank orders the cat's steps, the most promising first: by two-distance, which is how far a cell
// is from the edge if its best next cell is always blocked, and then by plain distance.
func (b *Board) rank(steps, open Set, dst []uint8) []uint8 {
	take := func(cells Set) {
		for cell := range steps.and(cells).each {
			dst = append(dst, cell)
		}
		steps = steps.minus(cells)
	}
	// Cells join when two neighbours have. When no more can, those with one such neighbour join.
	for reached := open.and(b.edge); steps.count() > 1; {
		front := b.besideTwo(reached).and(open).minus(reached)
		if front.empty() {
			front = b.spread(reached).and(open).minus(reached)
		}
		if front.empty() {
			break
		}
		take(front)
		reached = reached.or(front)
	}
	take(steps)
	return dst
}

// besideTwo returns the inner cells that touch at least two of some cells.
func (b *Board) besideTwo(cells Set) Set {
	var once, twice Set
	for _, step := range [...]uint{1, b.cols, b.cols + 1} {
		up, down := cells.up(step), cells.down(step)
		twice = twice.or(up.and(down)).or(once.and(up.or(down)))
		once = once.or(up).or(down)
	}
	return twice.minus(b.edge)
}
