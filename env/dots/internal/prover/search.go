package prover

// The search is fail-soft alpha-beta with a null window. It returns the tightest bounds that it has
// come across, and not just yes or no: one graph is reached with many different scores, and so is
// asked about many goals.

import "math/bits"

const (
	historySize = 1 << 12
	// historyChains is the size from which a graph adds to the history. A steady order in the
	// many smaller ones leads to the same positions again.
	historyChains = 12
	// sharedChains is the size from which workers tell each other what they are searching.
	sharedChains = 14
)

// A move's rank is its history, from -fullHistory to fullHistory, with these added.
const (
	fullHistory = 1024
	forGiving   = -250
	forLong     = -350
	// A move that joins chains leaves less to search. At the outside it joins none.
	perJoin   = 600
	perGround = -400
	// deferred is the whole rank of a move that another worker was busy with.
	deferred = -1 << 30
)

// bounds returns the least and the most that an offer is worth, with a rest worth from low to high.
func (o offer) bounds(low, high int) (least, most int) {
	if o.price == 0 {
		return o.boxes + low, o.boxes + high
	}
	declined := o.boxes - 2*o.price
	// The two choices average to boxes less price. If the rest is odd, they cannot be equal.
	return max(o.boxes+low, declined-high, o.boxes-o.price+low&1), max(o.boxes+high, declined-low)
}

// testOffer is test for a seat that is made an offer, with the rest in the ply's frame.
func (w *worker) testOffer(ply int, o offer, goal int) (low, high int) {
	restLow, restHigh := -w.frames[ply].left, w.frames[ply].left
	if o.price > 0 {
		low, high = o.bounds(restLow, restHigh)
		if low < goal {
			restLow, restHigh = w.test(ply, o.boxes-2*o.price-goal+1)
			low, high = o.bounds(restLow, restHigh)
		}
		if low >= goal || high < goal {
			return low, high
		}
	}
	low, high = w.test(ply, goal-o.boxes)
	return o.bounds(max(low, restLow), min(high, restHigh))
}

// test finds out whether the mover can lead by goal in the boxes that are left of a ply's graph.
// It returns bounds on that lead: either low is at least goal, or high is less. Once the worker
// has stopped, they are still true but may settle nothing.
func (w *worker) test(ply, goal int) (low, high int) {
	f := &w.frames[ply]
	// A lead is odd or even as the number of boxes is.
	goal += (goal + f.left) & 1
	known := w.buckets.find(f.key)
	low, high = known.bounds(f.left)
	if goal <= low || goal > high || !w.count() {
		return low, high
	}
	before := w.searched
	least, most := w.expand(ply, goal)
	if w.err != nil {
		return low, high
	}
	low, high = max(low, least), min(high, most-(most+f.left)&1)
	work := max(known.work, uint8(bits.Len(uint(w.searched-before+1))))
	w.buckets.store(f.key, record{sure: uint8((f.left + low) / 2), denied: uint8((f.left - high) / 2), work: work})
	return low, high
}

// expand bounds a graph by its moves. It asks the table about all of them before it searches any.
func (w *worker) expand(ply, goal int) (low, high int) {
	f := &w.frames[ply]
	chains, high := f.preview(goal)
	// These loads do not wait for each other, so their cache misses overlap.
	for rest := chains; rest != 0; rest &= rest - 1 {
		w.buckets.of(f.moves[lowest(rest)].key)[0].data.Load()
	}
	low = -f.left
	var hopeful uint64
	for rest := chains; rest != 0; rest &= rest - 1 {
		m := &f.moves[lowest(rest)]
		least, most := m.bounds(w.buckets.find(m.key).bounds(m.left))
		low, m.most = max(low, -most), -least
		hopeful |= rest & -rest & uint64((goal-1-m.most)>>63)
	}
	if low < goal {
		chains = f.undominated(chains)
		low = max(low, w.try(ply, chains&hopeful, goal))
	}
	for rest := chains; rest != 0; rest &= rest - 1 {
		high = max(high, f.moves[lowest(rest)].most)
	}
	return low, high
}

// try searches some chains, best rank first, until one reaches the goal. It lowers the bounds of
// their moves, and returns the most that any is sure to give.
func (w *worker) try(ply int, chains uint64, goal int) (sure int) {
	f, next, history := &w.frames[ply], &w.frames[ply+1], &w.history[ply&1]
	f.rank(chains, history)
	shared := w.busy != nil && bits.OnesCount64(f.live) >= sharedChains
	sure = -f.left
	for untried := chains; untried != 0 && w.err == nil; {
		index := f.best(untried)
		m := &f.moves[index]
		if shared && untried != chains && m.rank != deferred && w.busy.has(m.key) {
			m.rank = deferred
			continue
		}
		untried &^= 1 << index
		next.graph = f.graph
		next.open(index)
		if shared {
			w.busy.enter(m.key)
		}
		least, most := w.testOffer(ply+1, m.offer, 1-goal)
		if shared {
			w.busy.leave(m.key)
		}
		sure, m.most = max(sure, -most), -least
		if sure >= goal {
			history.learn(f, index, chains&^untried&^(1<<index))
			break
		}
	}
	return sure
}

// history says, by a chain's historyIndex, how well opening it has done lately for one seat.
type history [historySize]int32

// learn notes a chain that reached its goal, and those that failed before it.
func (h *history) learn(f *frame, winner int, failed uint64) {
	if bits.OnesCount64(f.live) < historyChains {
		return
	}
	h.nudge(f.historyIndex(winner), fullHistory)
	for ; failed != 0; failed &= failed - 1 {
		h.nudge(f.historyIndex(lowest(failed)), -fullHistory)
	}
}

func (h *history) nudge(index uint64, target int32) { h[index] += (target - h[index]) >> 4 }

func (f *frame) rank(chains uint64, h *history) {
	for rest := chains; rest != 0; rest &= rest - 1 {
		index := lowest(rest)
		m, ends := &f.moves[index], f.chains[index].ends
		rank := forGiving*min(m.boxes, 1) + forLong*min(m.price, 1)
		for _, vertex := range ends {
			rank += perJoin*int(f.triple>>(vertex&63)&1) + perGround*int(vertex/ground)
		}
		m.rank = h[f.historyIndex(index)] + int32(rank)
	}
}

func (f *frame) best(chains uint64) int {
	// A rank with its chain in the low bits needs no branch to compare.
	best := int64(deferred) << 7
	for rest := chains; rest != 0; rest &= rest - 1 {
		best = max(best, int64(f.moves[lowest(rest)].rank)<<6|int64(lowest(rest)))
	}
	return int(best & 63)
}
