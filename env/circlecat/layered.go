package circlecat

// With eats, how far a cat is from the edge depends on how many it has left. So the search runs
// on a layered graph, with a wavefront for each count of eats. Each moves on through open cells,
// and is fed through any cell by the layer with an eat fewer. They also reach blocked cells, as
// if a cat already stood there. With no eats there is one layer, and it is the plain search.

// metric is a way to count the steps to the edge.
type metric bool

const (
	byDistance metric = false
	// Two-distance allows for the blocker, which takes away the best next cell. An eat gets on
	// to a cell whether it is blocked or not, so for an eat one good neighbour is enough.
	byTwoDistance metric = true
)

// layeredSearch is a breadth-first search that allows for eats.
type layeredSearch struct {
	eats int
	// layers is indexed by the count of eats.
	layers [maxEats + 1]wavefront
}

func (l *layeredSearch) start(b *board, from *cellSet, eats int) {
	l.eats = eats
	for k := range eats + 1 {
		l.layers[k].startFrom(b, &b.all, from)
	}
}

// top is the layer with all the eats.
func (l *layeredSearch) top() *wavefront { return &l.layers[l.eats] }

// advance moves every layer on by a step, and says whether any has a front left.
func (l *layeredSearch) advance(b *board, open *cellSet, by metric) (more bool) {
	for k := l.eats; k >= 0; k-- {
		w := &l.layers[k]
		if by == byTwoDistance {
			more = w.advanceByTwo(b, open) || more
		} else {
			b.intersect(&w.front, open)
			more = w.advance(b) || more
		}
		if k > 0 {
			eaten := wavefront{front: l.layers[k-1].front, unseen: w.unseen}
			more = eaten.advance(b) || more
			b.unite(&w.front, &eaten.front)
			w.unseen = eaten.unseen
		}
	}
	return more
}

// stopAtEdge ends the walks that have come to the edge.
func (l *layeredSearch) stopAtEdge(b *board) {
	for k := range l.eats + 1 {
		b.subtract(&l.layers[k].front, &b.edge)
	}
}

// fronts returns the cells just reached by a cat that must first step on to them: the open
// ones, and the blocked ones, which leave it an eat fewer.
func (l *layeredSearch) fronts(b *board, open *cellSet) (walked, eaten cellSet) {
	walked = l.top().front
	b.intersect(&walked, open)
	if l.eats > 0 {
		eaten = l.layers[l.eats-1].front
		b.subtract(&eaten, open)
	}
	return walked, eaten
}

// measure is how far from the edge a cat with that many eats is on the best of some cells.
func (b *board) measure(by metric, open, cells *cellSet, eats int) int {
	var l layeredSearch
	l.start(b, &b.edge, eats)
	steps := 0
	for ; !b.overlap(&l.top().front, cells); steps++ {
		if !l.advance(b, open, by) {
			return unreachable
		}
	}
	return steps
}
