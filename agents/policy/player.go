package policy

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// Advisor is a player that can show its opinion of a position. Networks' players are.
type Advisor interface {
	// Advise returns the network's own probabilities, by action, and its value for the seat
	// to move, with no search. The position must not be finished.
	Advise(env.State) (policy []float32, value float32)
}

// reflex plays from its evaluator's first look at a position.
type reflex struct {
	evaluator   search.Evaluator
	temperature float64
	legal       []env.Action
	logits      []float32
}

func (p *reflex) rate(state env.State) (value float32) {
	p.legal = state.Legal(p.legal[:0])
	p.logits = slices.Grow(p.logits[:0], len(p.legal))[:len(p.legal)]
	return p.evaluator.Evaluate(state, p.legal, p.logits)
}

func (p *reflex) Move(turn env.Turn) (env.Action, error) {
	p.rate(turn.State)
	return p.legal[inference.Sample(p.logits, p.temperature, turn.Rand)], nil
}

// searcher is a [search.Gumbel] or a [search.BestFirst].
type searcher interface {
	search.Analyst
	SearchContext(ctx context.Context, state env.State, noise *rand.Rand) (search.Result, error)
}

type networkPlayer struct {
	reflex
	actions int
	// search is nil if the player does not search.
	search searcher
	played env.Action
	found  search.Result
}

func (p *networkPlayer) Move(turn env.Turn) (env.Action, error) {
	if p.search == nil {
		return p.reflex.Move(turn)
	}
	found, err := p.search.SearchContext(turn.Context(), turn.State, nil)
	if err != nil {
		return 0, err
	}
	p.found, p.played = found, found.Action
	if p.temperature > 0 {
		p.played = p.drawCandidate(found, turn.Rand)
	}
	return p.played, nil
}

// drawCandidate draws among the moves that the search weighed, unless it has proved a win.
func (p *networkPlayer) drawCandidate(found search.Result, rng *rand.Rand) env.Action {
	candidates := p.search.Candidates()
	if candidates[0].Proved && candidates[0].Value > 0 {
		return candidates[0].Action
	}
	p.logits = p.logits[:0]
	for _, candidate := range candidates {
		probability := found.Policy[slices.Index(found.Legal, candidate.Action)]
		p.logits = append(p.logits, float32(math.Log(float64(probability))))
	}
	return candidates[inference.Sample(p.logits, p.temperature, rng)].Action
}

func (p *networkPlayer) Candidates() []search.Candidate {
	if p.search == nil {
		return nil
	}
	return search.Rank(p.search.Candidates(), p.played)
}

// SearchPolicy returns the improved policy of the latest move's search, or nothing if there was
// none. The slices are valid until the next move.
func (p *networkPlayer) SearchPolicy() (legal []env.Action, policy []float32) {
	return p.found.Legal, p.found.Policy
}

func (p *networkPlayer) Advise(state env.State) (policy []float32, value float32) {
	value = p.rate(state)
	inference.Softmax(p.logits)
	policy = make([]float32, p.actions)
	for i, action := range p.legal {
		policy[action] = p.logits[i]
	}
	return policy, value
}
