package search

import (
	"math"
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// node is a position in the tree. Its values are for the seat to move there.
// Equal positions are not merged, so a game that cycles only makes the tree deeper.
type node struct {
	state  env.State
	seat   env.Seat
	parent *node
	// edge is the index, in the parent, of the move that leads here.
	edge int
	// sign turns this node's values into its parent's: the discount, negated if the seat changes.
	sign float32

	// chance says that a roll is due. The edges are then the rolls, and the priors their odds.
	chance bool

	// By edge. A child is nil until visited; visited lists the others.
	actions  []env.Action
	priors   []float32
	children []*node
	visited  []*node

	// raw is the evaluator's value, as mctx names it, and total the sum of the values of all visits.
	raw, total float32
	visits     int
	// solved means that value is the game's true result, discounted, and not a mean.
	solved bool
	value  float32
}

// q is the value of the move that leads to n, for the seat that makes it.
func (n *node) q() float32 { return n.sign * n.value }

// tree keeps its nodes from one search to the next, so that a simulation allocates nothing.
type tree struct {
	evaluator Evaluator
	settings  Settings
	nodes     []*node
	used      int
	// reduces says, by seat, whether this search makes its moves in the simpler game.
	reduces [2]bool
	// bytes estimates the memory of the nodes in use.
	bytes       int
	legal       []env.Action
	weights     []float32
	simulations int
	lookahead   lookahead
	forecast    forecast
	// leaves are where the simulations of a batch end. The new ones wait in pending, each with a query.
	leaves, pending []*node
	queries         []Query
}

// A search ends early rather than hold more than about mostBytes. A node's size allows for its state.
const mostBytes, nodeBytes, edgeBytes = 200 << 20, 512, 20

// Simulations counts those of all searches so far. A search that proves its result stops early.
func (t *tree) Simulations() int { return t.simulations }

func (t *tree) newNode(state env.State) *node {
	if t.used == len(t.nodes) {
		t.nodes = append(t.nodes, &node{state: state.Clone()})
	}
	n := t.nodes[t.used]
	t.used++
	n.state.CopyFrom(state)
	n.parent, n.visited, n.total, n.visits = nil, n.visited[:0], 0, 0
	return n
}

// prepare lists the moves of a new node.
func (t *tree) prepare(n *node) {
	n.seat = n.state.ToMove()
	odds := env.Odds(n.state)
	switch n.chance = odds != nil; {
	case n.chance:
		t.legal = env.PossibleRolls(t.legal[:0], odds)
	case t.settings.Sensible:
		t.legal = t.lookahead.sensible(n.state, t.legal[:0])
	default:
		t.legal = n.state.Legal(t.legal[:0])
	}
	// A list that grew move by move would have room to spare.
	n.actions = append(n.actions[:0], t.legal...)
	n.priors, n.children = resize(n.priors, len(n.actions)), resize(n.children, len(n.actions))
	clear(n.children)
	t.bytes += nodeBytes + edgeBytes*len(n.actions)
	n.solved = len(n.actions) == 0
	if n.solved {
		n.raw = n.state.Outcome().Reward(n.seat)
		n.value = n.raw
	}
}

func (t *tree) isForced(n *node) bool { return t.settings.Sensible && len(n.actions) == 1 && !n.chance }

// ask has a node wait for evaluate, unless its game is over.
func (t *tree) ask(n *node) {
	if n.chance {
		t.forecast.evaluate(n, t.evaluator)
	}
	if n.solved || n.chance {
		return
	}
	t.pending = append(t.pending, n)
	t.queries = append(t.queries, Query{State: n.state, Legal: n.actions, Logits: n.priors})
}

// evaluate gives the waiting nodes their values, and leaves logits in their priors.
func (t *tree) evaluate() {
	if batched, ok := t.evaluator.(BatchEvaluator); ok {
		batched.EvaluateBatch(t.queries)
	} else {
		for i, query := range t.queries {
			t.queries[i].Value = t.evaluator.Evaluate(query.State, query.Legal, query.Logits)
		}
	}
	for i, n := range t.pending {
		n.raw, n.value = t.queries[i].Value, t.queries[i].Value
	}
	t.pending, t.queries = t.pending[:0], t.queries[:0]
}

func resize[T any](slice []T, length int) []T { return slices.Grow(slice[:0], length)[:length] }

// simulate runs a simulation through each of some edges of the root, and returns how many it
// ran before the root was solved. They share no node below the root, so their leaves can be
// evaluated together.
func (t *tree) simulate(root *node, edges []int) (ran int) {
	t.leaves = t.leaves[:0]
	for _, edge := range edges {
		t.leaves = append(t.leaves, t.descend(root, edge))
	}
	t.evaluate()
	for ; ran < len(edges) && !root.solved; ran++ {
		t.leaves[ran].backUp()
	}
	t.simulations += ran
	return ran
}

// descend takes an edge of n and goes down to a solved node, or to a new one that has yet to join the tree.
func (t *tree) descend(n *node, edge int) *node {
	for n.children[edge] != nil && !n.children[edge].solved {
		if n = n.children[edge]; n.chance {
			edge = n.nextRoll()
		} else {
			edge = t.choose(n)
		}
	}
	if n.children[edge] != nil {
		return n.children[edge]
	}
	// The limit is for a game in which forced moves go round in a circle.
	const mostForced = 64
	leaf := t.newChild(n, edge)
	for forced := 0; forced < mostForced && t.isForced(leaf); forced++ {
		leaf.priors[0] = 0
		leaf = t.newChild(leaf, 0)
	}
	t.ask(leaf)
	return leaf
}

func (t *tree) newChild(n *node, edge int) *node {
	child := t.newNode(n.state)
	if !n.chance && t.reduces[n.seat] {
		env.PlayReduced(child.state, n.actions[edge])
	} else {
		env.Apply(child.state, n.actions[edge])
	}
	t.prepare(child)
	child.parent, child.edge, child.sign = n, edge, t.settings.Discount
	if child.seat != n.seat {
		child.sign = -child.sign
	}
	return child
}

// backUp joins new nodes to the tree, and adds a leaf's value to every node above it.
func (n *node) backUp() {
	for value := n.value; n != nil; n = n.parent {
		if n.visits == 0 {
			n.join(value)
		}
		n.visits++
		n.total += value
		if n.chance {
			n.expect()
		} else if !n.solved {
			n.value = n.total / float32(n.visits)
			n.trySolve()
		}
		if n.solved || n.chance {
			value = n.value
		}
		value *= n.sign
	}
}

func (n *node) join(raw float32) {
	n.raw = raw
	if !n.solved && !n.chance {
		inference.Softmax(n.priors)
	}
	n.parent.children[n.edge], n.parent.visited = n, append(n.parent.visited, n)
}

// trySolve settles n if one move is known to win, or the result of every move is known.
func (n *node) trySolve() {
	if best, count := n.bestSolved(); best != nil && (best.q() > 0 || count == len(n.actions)) {
		n.solved, n.value = true, best.q()
	}
}

func (n *node) bestSolved() (best *node, count int) {
	for _, child := range n.visited {
		if child.solved {
			count++
			if best == nil || child.q() > best.q() {
				best = child
			}
		}
	}
	return best, count
}

// sigma is the paper's σ(completed Q): what a node's search adds to the logit of each move.
type sigma struct {
	// unvisited is the Q given to a move that was never tried, and highest the greatest Q.
	unvisited, highest, scale float32
}

// of is at most zero, so that its exponential cannot overflow.
func (s sigma) of(child *node) float32 {
	if child == nil {
		return s.scale * (s.unvisited - s.highest)
	}
	return s.scale * (child.q() - s.highest)
}

// The paper's equation 8 is σ(q) = (c_visit + the most visits of any move) × c_scale × q, for q
// stretched to the range 0 to 1. These are c_visit and c_scale, under the names that its authors'
// library, mctx, gives them.
const maxVisitInit, valueScale = 50, 0.1

func (t *tree) sigmaAt(n *node) sigma {
	var priorSum, weightedQ float32
	lowest, highest, mostVisits := float32(1), float32(-1), 0
	for _, child := range n.visited {
		q, prior := child.q(), n.priors[child.edge]
		priorSum, weightedQ = priorSum+prior, weightedQ+prior*q
		lowest, highest, mostVisits = min(lowest, q), max(highest, q), max(mostVisits, child.visits)
	}
	// The mixed value of the paper's appendix D.
	mixed := n.raw
	if len(n.visited) > 0 {
		mixed = (n.raw + float32(n.visits-1)*weightedQ/priorSum) / float32(n.visits)
	}
	if len(n.visited) < len(n.actions) {
		lowest, highest = min(lowest, mixed), max(highest, mixed)
	}
	scale := valueScale * float32(maxVisitInit+mostVisits) / max(highest-lowest, t.settings.ValueRange)
	return sigma{unvisited: mixed, highest: highest, scale: scale}
}

// choose picks the edge whose share of the visits lags most behind the improved policy
// (equation 14). Unvisited edges share one σ, so only the likeliest of them can win.
func (t *tree) choose(n *node) int {
	fresh, freshPrior, freshSum := -1, float32(math.Inf(-1)), float32(0)
	for edge, prior := range n.priors {
		if n.children[edge] == nil {
			freshSum += prior
			if prior > freshPrior || fresh < 0 {
				fresh, freshPrior = edge, prior
			}
		}
	}
	if len(n.visited) == 0 {
		return fresh
	}
	s := t.sigmaAt(n)
	weights := t.weights[:0]
	for _, child := range n.visited {
		weights = append(weights, s.of(child))
	}
	weights = append(weights, min(0, s.of(nil)))
	t.weights = weights
	inference.Softmax(weights)
	freshWeight := weights[len(n.visited)]
	sum := freshWeight * freshSum
	for i, child := range n.visited {
		weights[i] *= n.priors[child.edge]
		sum += weights[i]
	}

	best, bestLag := fresh, freshWeight*freshPrior/sum
	for i, child := range n.visited {
		if child.solved && child.q() < 0 {
			continue
		}
		if lag := weights[i]/sum - float32(child.visits)/float32(n.visits); best < 0 || lag > bestLag {
			best, bestLag = child.edge, lag
		}
	}
	return best
}
