package prover

// Most moves of a position lead to one that is in the table already. So the search works out the
// key that each move would leave, without playing it, and that is where its time goes.

// move is what opening a chain would lead to.
type move struct {
	key  key
	left int
	offer
	// most bounds what it gives the opener.
	most int
	rank int32
}

// frame is the scratch space of one ply. Its arrays have a place for each chain.
type frame struct {
	graph
	keys  [maxChains]key
	moves [maxChains]move
}

// historyIndex tells a chain from most others, in whatever position it is met.
func (f *frame) historyIndex(index int) uint64 { return f.keys[index].high % historySize }

// preview fills in the moves, and returns those that may reach the goal. The others are long
// chains and loops, which give the opener at most the bound that it returns too.
func (f *frame) preview(goal int) (chains uint64, most int) {
	most = -f.left
	var tangled uint64
	for rest := f.live; rest != 0; rest &= rest - 1 {
		index := lowest(rest)
		c, m := f.chains[index], &f.moves[index]
		own := f.keyOf(c)
		f.keys[index], m.key, m.left, m.offer = own, f.key.minus(own), f.left-int(c.boxes), c.offer()
		if m.price > 0 && m.price-m.boxes < goal {
			most = max(most, m.price-m.boxes)
			continue
		}
		chains |= rest & -rest
		if c.ends[0] == c.ends[1] && c.ends[0] < ground {
			tangled |= rest & -rest
		}
	}
	for rest := f.triple; rest != 0; rest &= rest - 1 {
		tangled |= f.previewJoins(uint8(lowest(rest)))
	}
	for rest := tangled & chains; rest != 0; rest &= rest - 1 {
		next, m := f.graph, &f.moves[lowest(rest)]
		m.offer = next.open(lowest(rest))
		m.key, m.left = next.key, next.left
	}
	return chains, most
}

// previewJoins allows for a joint with three chains: to open one joins the other two. It
// returns the chains for which more may happen, so that they must be played to find out.
func (f *frame) previewJoins(joint uint8) (tangled uint64) {
	all := f.at[joint] & f.live
	two := all & (all - 1)
	one := two & (two - 1)
	if one == 0 {
		return all
	}
	i, j, k := lowest(all), lowest(two), lowest(one)
	a, b, c := f.chains[i], f.chains[j], f.chains[k]
	ab, ac, bc := joined(a, b, joint), joined(a, c, joint), joined(b, c, joint)
	f.moves[i].key = f.moves[i].key.plus(f.keyOf(bc)).minus(f.keys[j].plus(f.keys[k]))
	f.moves[j].key = f.moves[j].key.plus(f.keyOf(ac)).minus(f.keys[i].plus(f.keys[k]))
	f.moves[k].key = f.moves[k].key.plus(f.keyOf(ab)).minus(f.keys[i].plus(f.keys[j]))
	if ab.ends[0] == ab.ends[1] {
		tangled |= f.tangles(ab, 1<<i|1<<j, k, joint)
	}
	if ac.ends[0] == ac.ends[1] {
		tangled |= f.tangles(ac, 1<<i|1<<k, j, joint)
	}
	if bc.ends[0] == bc.ends[1] {
		tangled |= f.tangles(bc, 1<<j|1<<k, i, joint)
	}
	return tangled
}

// tangles is for a pair of chains from a joint to one vertex, which opening the third would join into both.
func (f *frame) tangles(both chain, pair uint64, third int, joint uint8) uint64 {
	switch {
	case f.isTriple(both.ends[0]):
		return pair
	case both.isLone() && (f.lone[both.boxes]&f.live != 0 || f.twoToGround(f.chains[third].beyond(joint))):
		return 1 << third
	default:
		return 0
	}
}

func (f *frame) twoToGround(vertex uint8) bool {
	outer := f.at[vertex] & f.at[ground] & f.live
	return f.isTriple(vertex) && outer&(outer-1) != 0
}

// undominated leaves out each chain that is no better to open than another between the same ends.
func (g *graph) undominated(chains uint64) uint64 {
	for rest := chains; rest != 0; rest &= rest - 1 {
		c, bit := g.chains[lowest(rest)], rest&-rest
		for rivals := (rest - bit) & g.at[c.ends[0]] & g.at[c.ends[1]]; rivals != 0; rivals &= rivals - 1 {
			rival, rivalBit := g.chains[lowest(rivals)], rivals&-rivals
			switch {
			case rival.beyond(c.ends[0]) != c.ends[1]:
			case rival.boxes != c.boxes && !g.endsLong(min(rival.boxes, c.boxes), c.ends, bit|rivalBit):
			case rival.boxes < c.boxes:
				chains &^= bit
			default:
				chains &^= rivalBit
			}
		}
	}
	return chains
}

// endsLong says whether the shorter of a pair of chains is part of a long one once the longer is
// gone. If so, opening either leaves the same graph but for the length of a long chain. Each box
// more in that changes the value by one at most, so it cannot pay to give the box away.
func (g *graph) endsLong(shorter uint8, ends [2]uint8, pair uint64) bool {
	for _, vertex := range ends {
		if shorter < longChain && g.isTriple(vertex) {
			shorter += 1 + g.chains[lowest(g.at[vertex]&g.live&^pair)].boxes
		}
	}
	return shorter >= longChain
}
