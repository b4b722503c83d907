package search

// In the tree, a position with a roll due is worth the expectation over its rolls. At first that is
// of the evaluator's values, for all the rolls at once. Each roll that is then searched corrects its own term.

import (
	"cmp"

	"github.com/pounce/pounce/env"
)

// forecast is the working memory of a first expectation.
type forecast struct {
	env.Forecast
	legal  []env.Action
	logits []float32
}

func (f *forecast) evaluate(n *node, evaluator Evaluator) {
	odds := env.Odds(n.state)
	for edge, roll := range n.actions {
		n.priors[edge] = float32(roll.Probability(odds))
	}
	n.value = f.Expect(n.state, n.seat, func(after env.State) float32 {
		f.legal = after.Legal(f.legal[:0])
		f.logits = resize(f.logits, len(f.legal))
		return evaluator.Evaluate(after, f.legal, f.logits)
	})
}

// nextRoll shares the visits by the odds, among the rolls that are not solved.
func (n *node) nextRoll() (next int) {
	var most float32
	for edge, claim := range n.priors {
		if child := n.children[edge]; child != nil {
			if child.solved {
				continue
			}
			claim /= float32(1 + child.visits)
		}
		if claim > most {
			next, most = edge, claim
		}
	}
	return next
}

// expect solves the node only if every roll gives the same result.
func (n *node) expect() {
	var searched, first float32
	all := len(n.visited) == len(n.actions)
	n.solved = all
	for _, child := range n.visited {
		searched, first = searched+n.priors[child.edge]*child.q(), first+n.priors[child.edge]*child.sign*child.raw
		n.solved = n.solved && child.solved && cmp.Compare(child.q(), 0) == cmp.Compare(n.visited[0].q(), 0)
	}
	if n.value = searched; !all {
		n.value = min(max(searched+n.raw-first, -1), 1)
	}
}
