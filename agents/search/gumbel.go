// Package search improves a network's policy by Gumbel tree search (Danihelka, Guez,
// Schrittwieser and Silver, "Policy improvement by planning with Gumbel", 2022).
//
// A network gives each move a logit and each position a value. The search takes the few moves
// of highest logit as candidates and holds a knockout among them, called sequential halving: in
// each round every candidate gets the same number of simulations, and then the worse half is
// dropped. A simulation goes down the tree from its candidate to a position that is new, asks
// the network for its value, and adds that value to each position on the way back.
//
// A move's worth is its logit plus σ(Q), which grows with its mean value Q. The softmax of
// these sums is the improved policy, which self-play learns from. For self-play the logits at
// the root also get Gumbel noise, which makes the winner of the knockout a sample from it.
//
// Beyond the paper, a finished game counts as a proof, and proofs are carried up the tree: a
// position is won if one move wins, and lost if all lose. It suits games of two seats with
// nothing hidden. Turns need not alternate, and dice are in chance.go.
package search

import (
	"cmp"
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// Evaluator guesses at unfinished positions.
type Evaluator interface {
	// Evaluate writes a logit for each legal action, and returns the value, from -1 to 1, for
	// the seat to move.
	Evaluate(state env.State, legal []env.Action, logits []float32) float32
}

// Query is one position of a batch. The evaluator fills in Logits and Value, as Evaluate would.
type Query struct {
	State  env.State
	Legal  []env.Action
	Logits []float32
	Value  float32
}

// BatchEvaluator is an Evaluator that is quicker on several positions at once. A search gives it
// a position from each candidate together, and finds just what it would one by one.
type BatchEvaluator interface {
	Evaluator
	EvaluateBatch(queries []Query)
}

// Settings size a search.
type Settings struct {
	Simulations int
	// RootMoves is how many moves are compared, the paper's m.
	RootMoves int
	// Discount shrinks a value at each edge.
	Discount float32
	// ValueRange is the least spread of Q values that is stretched to full scale. It keeps
	// noise between equal moves from overruling the policy. It must be positive.
	ValueRange float32
	// Time, unless zero, ends the search even if simulations are left. Its result then varies.
	Time time.Duration
	// Sensible leaves out the moves that an [env.Pruned] state knows to be no better than another,
	// or in any other game those that a look at the next two moves rules out. A simulation then
	// goes through a position with one move at no cost.
	Sensible bool
	// Reduced searches the simpler game of an [env.Reducible] state.
	Reduced bool
	// Swindle has a seat that expects to lose make its own moves by the true rules all the same. The
	// simpler game keeps the result, but not the traps that an opponent may yet fall into.
	Swindle bool
}

// Result is what a search found. Its slices are valid until the next search.
type Result struct {
	Action env.Action
	// Policy is the improved probability of each of Legal, which are the sensible moves if those were asked for.
	Legal  []env.Action
	Policy []float32
	// Value is the worth of the position to the seat to move, under Policy.
	Value float32
}

// Gumbel searches. It serves one goroutine.
type Gumbel struct {
	tree
	// By edge of the root: the logit, and the logit plus its Gumbel noise.
	logits, noisy []float32
	candidates    []int
	// chosen is the edge that the latest search picked.
	chosen int
}

// NewGumbel returns a search over the evaluator.
func NewGumbel(evaluator Evaluator, settings Settings) *Gumbel {
	return &Gumbel{tree: tree{evaluator: evaluator, settings: settings}}
}

// Search searches an unfinished position. With noise its move is a sample from about the
// improved policy, as self-play needs; with nil it is the best found.
func (g *Gumbel) Search(state env.State, noise *rand.Rand) Result {
	// This context never ends.
	result, _ := g.SearchContext(context.Background(), state, noise)
	return result
}

// SearchContext is [Gumbel.Search] that gives up when ctx ends, with the context's error.
func (g *Gumbel) SearchContext(ctx context.Context, state env.State, noise *rand.Rand) (Result, error) {
	if g.bytes > mostBytes/8 {
		// A kept node holds room for the most moves that it ever had, which a large tree cannot afford.
		g.nodes = nil
		clear(g.leaves[:cap(g.leaves)])
		clear(g.pending[:cap(g.pending)])
	}
	g.used, g.bytes = 0, 0
	root := g.newNode(state)
	g.prepare(root)
	g.ask(root)
	g.evaluate()
	root.total, root.visits = root.raw, 1
	g.reduces = [2]bool{g.settings.Reduced, g.settings.Reduced}
	if g.settings.Swindle && root.raw < 0 {
		g.reduces[root.seat] = false
	}
	g.logits, g.noisy = append(g.logits[:0], root.priors...), append(g.noisy[:0], root.priors...)
	// The evaluator left logits there.
	inference.Softmax(root.priors)
	if noise != nil {
		for edge := range g.noisy {
			g.noisy[edge] += float32(inference.Gumbel(noise))
		}
	}
	g.chosen = g.halve(ctx, root)
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if root.solved {
		proof, _ := root.bestSolved()
		g.chosen = proof.edge
	}
	policy, value := g.improve(root)
	return Result{Action: root.actions[g.chosen], Legal: root.actions, Policy: policy, Value: value}, nil
}

// halve is sequential halving: it shares the simulations, the time and the memory equally among
// rounds, and drops the worse half of the moves after each.
func (g *Gumbel) halve(ctx context.Context, root *node) int {
	left := g.settings.Simulations
	if g.isForced(root) {
		left = 1
	}
	g.candidates = g.candidates[:0]
	for len(g.candidates) < min(g.settings.RootMoves, len(root.actions), left) {
		g.candidates = append(g.candidates, g.likeliestOther(root))
	}
	running := len(g.candidates)
	rounds := max(1, bits.Len(uint(running-1)))
	perRound, clock := left/rounds, newClock(g.settings.Time, rounds)
	// spent says that the time or the memory of the first few rounds is used up.
	spent := func(first int) bool { return clock.past(first) || g.bytes >= mostBytes/rounds*first }
	for round := 1; left > 0 && !root.solved; round++ {
		candidates := g.candidates[:running]
		for range max(1, perRound/len(candidates)) {
			if left < len(candidates) {
				// As in mctx, the last simulations go to the best, and the move is one of the most visited.
				g.rank(root, candidates)
				candidates = candidates[:left]
			}
			left -= g.simulate(root, candidates)
			if ctx.Err() != nil || spent(rounds) {
				left = 0
			}
			if left == 0 || root.solved || spent(round) {
				break
			}
		}
		g.rank(root, candidates)
		if lost(root.children[candidates[0]]) {
			g.recall(root)
		}
		running = min(running, max(2, running/2))
	}
	return g.candidates[0]
}

// recall is for when every move in the running is proven to lose. It brings back those that were
// dropped. Failing that, a move that was never tried takes the lead.
func (g *Gumbel) recall(root *node) {
	g.rank(root, g.candidates)
	if lost(root.children[g.candidates[0]]) && len(g.candidates) < len(root.actions) {
		g.candidates = slices.Insert(g.candidates, 0, g.likeliestOther(root))
	}
}

// clock divides a search's time into rounds. With no time it never runs out.
type clock struct {
	start time.Time
	round time.Duration
}

func newClock(total time.Duration, rounds int) clock {
	if total <= 0 {
		return clock{}
	}
	return clock{start: time.Now(), round: max(1, total/time.Duration(rounds))}
}

func (c clock) past(rounds int) bool {
	return c.round > 0 && time.Since(c.start) >= time.Duration(rounds)*c.round
}

func lost(child *node) bool { return child != nil && child.solved && child.q() < 0 }

// likeliestOther returns the unvisited edge of highest noisy logit that is not a candidate.
func (g *Gumbel) likeliestOther(root *node) int {
	best := -1
	for edge, score := range g.noisy {
		if (best < 0 || score > g.noisy[best]) && root.children[edge] == nil && !slices.Contains(g.candidates, edge) {
			best = edge
		}
	}
	return best
}

// rank puts the best candidates first, and proven losses last.
func (g *Gumbel) rank(root *node, candidates []int) {
	s := g.sigmaAt(root)
	slices.SortStableFunc(candidates, func(x, y int) int {
		first, second := root.children[x], root.children[y]
		if lost(first) != lost(second) {
			if lost(first) {
				return 1
			}
			return -1
		}
		return cmp.Compare(g.noisy[y]+s.of(second), g.noisy[x]+s.of(first))
	})
}

// improve returns softmax(logits + σ(completed Q)), and the mean Q under it.
func (g *Gumbel) improve(root *node) (policy []float32, value float32) {
	s := g.sigmaAt(root)
	policy = g.logits
	for edge, child := range root.children {
		policy[edge] += s.of(child)
	}
	inference.Softmax(policy)
	if root.solved {
		return policy, root.value
	}
	value = s.unvisited
	for _, child := range root.visited {
		value += policy[child.edge] * (child.q() - s.unvisited)
	}
	return policy, value
}
