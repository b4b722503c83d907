package prover

// A quiet position is seen here as a graph. Its vertices are the outside and the joints, which
// are the boxes with three or four open sides. Its edges are chains: runs of boxes with two open
// sides. A line between two joints is a chain of no boxes. A move removes one chain and gives its
// boxes away. A joint that is left with two chains then joins them into one.
//
// Where a chain runs on the board no longer matters, so many positions have the same graph.

import "math/bits"

const (
	// maxChains is the most that a position may have. Each has at least one open line.
	maxChains = 64
	maxJoints = 2 * maxChains / 3

	// The two vertices that are not joints. A loop has nowhere at both ends.
	ground  = maxJoints
	nowhere = maxJoints + 1

	// longChain is the least length at which whoever opens a chain cannot stop the taker from declining.
	longChain = 3
	// The boxes that a taker hands back when it declines.
	chainPrice = 2
	loopPrice  = 4
)

type chain struct {
	ends  [2]uint8
	boxes uint8
	_     uint8
}

func (c chain) beyond(vertex uint8) uint8 { return c.ends[0] ^ c.ends[1] ^ vertex }

// isLone says that it is short and touches no joint.
func (c chain) isLone() bool {
	return c.ends[0] == ground && c.ends[1] == ground && c.boxes < longChain
}

// graph holds sets of chains as a bit for each.
type graph struct {
	key  key
	left int
	live uint64
	// triple is the set of joints with three chains.
	triple uint64
	// lone holds, by length, the chain of one box and that of two that touch no joint.
	lone   [longChain]uint64
	chains [maxChains]chain
	// at holds the chains that end at each vertex, dead ones too.
	at [nowhere + 1]uint64
	// box gives each joint's box, which names it in the key.
	box [nowhere + 1]uint8
}

func (g *graph) isTriple(vertex uint8) bool { return g.triple>>(vertex&63)&1 != 0 }

// lowest returns the first member of a set. The mask spares a check of bounds.
func lowest(set uint64) int { return bits.TrailingZeros64(set) & 63 }

// read builds the graph of a quiet position. It returns false if there are too many chains.
func (g *graph) read(p *position) bool {
	*g = graph{left: p.left}
	g.box[ground], g.box[nowhere] = outside, outside+1
	var vertex [maxBoxes + 1]uint8
	vertex[outside] = ground
	joints := uint8(0)
	for box, degree := range p.degree {
		if degree < 3 {
			continue
		}
		if joints == maxJoints {
			return false
		}
		vertex[box], g.box[joints] = joints, uint8(box)
		if degree == 3 {
			g.triple |= 1 << joints
		}
		joints++
	}
	unseen, count := p.open, 0
	for first := range p.open.each() {
		if !unseen.has(first) {
			continue
		}
		if count == maxChains {
			return false
		}
		g.add(count, p.follow(first, &vertex, &unseen))
		count++
	}
	return true
}

// follow returns the chain through a line, and takes its lines out of unseen.
func (p *position) follow(first int, vertex *[maxBoxes + 1]uint8, unseen *Lines) (c chain) {
	*unseen = unseen.without(first)
	for i, box := range p.ends[first] {
		for line := first; p.degree[box] == 2; box = p.beyond(line, box) {
			c.boxes++
			line = p.otherSide(box, line)
			if line == first {
				return chain{ends: [2]uint8{nowhere, nowhere}, boxes: c.boxes}
			}
			*unseen = unseen.without(line)
		}
		c.ends[i] = vertex[box]
	}
	return c
}

func (g *graph) add(index int, c chain) {
	bit := uint64(1) << index
	if c.isLone() {
		// Two equal short chains cancel: whoever is given one gives the other back.
		if twin := g.lone[c.boxes] & g.live; twin != 0 {
			g.remove(lowest(twin))
			g.left -= 2 * int(c.boxes)
			return
		}
		g.lone[c.boxes] = bit
	}
	g.chains[index] = c
	g.live |= bit
	g.at[c.ends[0]] |= bit
	g.at[c.ends[1]] |= bit
	g.key = g.key.plus(g.keyOf(c))
}

func (g *graph) remove(index int) chain {
	c := g.chains[index]
	g.live &^= 1 << index
	g.key = g.key.minus(g.keyOf(c))
	return c
}

// open plays a chain in the way that is best for the opener, and takes all that this offers.
func (g *graph) open(index int) offer {
	c := g.remove(index)
	one, other := c.ends[0], c.ends[1]
	o := c.offer()
	if one == other && g.isTriple(one) {
		// Both ends meet in a joint, which falls too, and its third chain after it.
		tail := g.remove(lowest(g.at[one] & g.live))
		g.triple &^= 1 << one
		o.boxes += 1 + int(tail.boxes)
		one, other = tail.beyond(one), ground
	}
	g.left -= o.boxes
	g.loosen(one)
	g.loosen(other)
	return o
}

func (c chain) offer() offer {
	switch {
	case c.boxes < longChain:
		return offer{boxes: int(c.boxes)}
	case c.ends[0] == nowhere:
		return offer{int(c.boxes), loopPrice}
	default:
		return offer{int(c.boxes), chainPrice}
	}
}

// loosen notes that a vertex has lost the end of a chain.
func (g *graph) loosen(vertex uint8) {
	if vertex >= ground {
		return
	}
	g.triple ^= 1 << vertex
	if g.isTriple(vertex) {
		return
	}
	rest := g.at[vertex] & g.live
	index := lowest(rest)
	first := g.remove(index)
	rest &= rest - 1
	if rest == 0 {
		g.add(index, chain{ends: [2]uint8{nowhere, nowhere}, boxes: first.boxes + 1})
		return
	}
	second := g.remove(lowest(rest))
	g.add(index, joined(first, second, vertex))
}

func joined(first, second chain, joint uint8) chain {
	return chain{ends: [2]uint8{first.beyond(joint), second.beyond(joint)}, boxes: first.boxes + second.boxes + 1}
}
