package baselines

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

const (
	maxSimulations = 1_000_000
	// mostNodes is 72 MiB, which leaves room for garbage within the limit of 128. The simulations of a full tree play out from its leaves.
	mostNodes = 3 << 20
	// exploration weighs UCB1's bonus against mean rewards from -1 to 1.
	exploration = math.Sqrt2
	// longestPlayout ends a playout that cycles, as a draw.
	longestPlayout = 1000
)

// mcts is UCT (Kocsis and Szepesvári, 2006) with uniformly random playouts. It draws each roll by its odds, in the tree too.
type mcts struct {
	simulations int
	dice        bool
	state       env.State
	// nodes begins with the root. A node's children lie side by side, in random order.
	nodes []node
	path  []int32
	legal []env.Action
}

type node struct {
	action, firstChild, children int32
	// reward sums the results of the visits for mover, the seat that plays action.
	visits, reward int32
	mover          env.Seat
}

func (n node) move() env.Action { return env.Action(n.action) }

func newMCTS(game *env.Game, options *spec.Values) env.Player {
	return &mcts{simulations: options.Int("sims", 1, maxSimulations), dice: game.HasDice(), state: game.Start(env.Rand(0))}
}

func (m *mcts) Move(turn env.Turn) (env.Action, error) {
	// The root counts as visited, so that the first simulation already expands it.
	m.nodes = append(m.nodes[:0], node{visits: 1})
	for range m.simulations {
		if err := turn.Context().Err(); err != nil {
			return 0, err
		}
		m.state.CopyFrom(turn.State)
		m.descend(turn.Rand)
		outcome := m.playOut(turn.Rand)
		for _, at := range m.path {
			visited := &m.nodes[at]
			visited.visits++
			visited.reward += int32(outcome.Reward(visited.mover))
		}
	}
	return m.mostVisitedChild(m.nodes[0]).move(), nil
}

func (m *mcts) childrenOf(parent node) []node { return m.nodes[parent.firstChild:][:parent.children] }

func (m *mcts) mostVisitedChild(parent node) node {
	return slices.MaxFunc(m.childrenOf(parent), func(a, b node) int {
		return cmp.Or(cmp.Compare(a.visits, b.visits), cmp.Compare(a.reward, b.reward))
	})
}

// Candidates implements [search.Analyst]. Random playouts prove nothing.
func (m *mcts) Candidates() (candidates []search.Candidate) {
	if len(m.nodes) < 2 {
		return nil
	}
	for _, child := range m.childrenOf(m.nodes[0]) {
		if child.visits == 0 {
			continue
		}
		line := []env.Action{child.move()}
		for at := child; at.children > 0 && !m.nodes[at.firstChild].move().IsRoll(); {
			at = m.mostVisitedChild(at)
			line = append(line, at.move())
		}
		candidates = append(candidates, search.Candidate{
			Action: child.move(), Visits: int(child.visits), Value: float32(child.reward) / float32(child.visits), Line: line,
		})
	}
	return search.Rank(candidates, m.mostVisitedChild(m.nodes[0]).move())
}

// descend plays down the tree to a node that is new, or to the end of the game.
func (m *mcts) descend(rng *rand.Rand) {
	m.path = append(m.path[:0], 0)
	for at := int32(0); m.nodes[at].visits > 0 && m.state.Outcome() == env.Ongoing; {
		if m.nodes[at].children == 0 && !m.expand(at, rng) {
			return
		}
		if parent := &m.nodes[at]; m.nodes[parent.firstChild].move().IsRoll() {
			roll := env.DrawRoll(env.Odds(m.state), rng)
			at = parent.firstChild + int32(slices.IndexFunc(m.childrenOf(*parent), func(n node) bool { return n.move() == roll }))
		} else {
			at = m.mostPromisingChild(parent)
		}
		m.path = append(m.path, at)
		env.Apply(m.state, m.nodes[at].move())
	}
}

func (m *mcts) expand(at int32, rng *rand.Rand) (fits bool) {
	if odds := env.Odds(m.state); odds != nil {
		m.legal = env.PossibleRolls(m.legal[:0], odds)
	} else {
		m.legal = shuffledMoves(m.legal, m.state, rng)
	}
	needed := len(m.nodes) + len(m.legal)
	if needed > mostNodes {
		return false
	}
	if needed > cap(m.nodes) {
		// The outgrown trees add up to a seventh of the last. Those of append would add up to four times it.
		room := mostNodes
		for room/8 >= needed {
			room /= 8
		}
		m.nodes = append(make([]node, 0, room), m.nodes...)
	}
	m.nodes[at].firstChild, m.nodes[at].children = int32(len(m.nodes)), int32(len(m.legal))
	mover := m.state.ToMove()
	for _, action := range m.legal {
		m.nodes = append(m.nodes, node{action: int32(action), mover: mover})
	}
	return true
}

func (m *mcts) mostPromisingChild(parent *node) (best int32) {
	logVisits, highest := math.Log(float64(parent.visits)), math.Inf(-1)
	for at := parent.firstChild; at < parent.firstChild+parent.children; at++ {
		child := &m.nodes[at]
		if child.visits == 0 {
			return at
		}
		visits := float64(child.visits)
		if bound := float64(child.reward)/visits + exploration*math.Sqrt(logVisits/visits); bound > highest {
			best, highest = at, bound
		}
	}
	return best
}

func (m *mcts) playOut(rng *rand.Rand) env.Outcome {
	for range longestPlayout {
		if m.dice {
			m.legal = env.Roll(m.state, rng, m.legal[:0])
		}
		m.legal = m.state.Legal(m.legal[:0])
		if len(m.legal) == 0 {
			break
		}
		m.state.Play(m.legal[rng.IntN(len(m.legal))])
	}
	return m.state.Outcome()
}
