package eval

import (
	"slices"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
)

// policySource is where the policy of a move came from.
type policySource uint8

const (
	fromMove policySource = iota
	fromNetwork
	fromSearch
)

var sourceNames = []string{fromMove: "move", fromNetwork: "network", fromSearch: "search"}

// movePolicy is the chances that a player gave to some actions.
type movePolicy struct {
	source  policySource
	actions []env.Action
	chances []float32
}

// policySearcher is a player whose search gives a policy of its own, since its visits would make a poor one.
type policySearcher interface {
	SearchPolicy() (legal []env.Action, policy []float32)
}

// policyOf takes the most that a player can tell of the move that it has just chosen.
func policyOf(player env.Player, state env.State, played env.Action) movePolicy {
	if searcher, ok := player.(policySearcher); ok {
		if legal, policy := searcher.SearchPolicy(); len(legal) > 0 {
			return movePolicy{fromSearch, slices.Clone(legal), slices.Clone(policy)}
		}
	}
	if analyst, ok := player.(search.Analyst); ok {
		if candidates := analyst.Candidates(); len(candidates) > 0 {
			return visitPolicy(candidates)
		}
	}
	if advisor, ok := player.(policy.Advisor); ok {
		priors, _ := advisor.Advise(state)
		chosen := movePolicy{source: fromNetwork, actions: state.Legal(nil)}
		for _, action := range chosen.actions {
			chosen.chances = append(chosen.chances, priors[action])
		}
		return chosen
	}
	return movePolicy{fromMove, []env.Action{played}, []float32{1}}
}

// visitPolicy counts at least one for each candidate, since a proof may take none.
func visitPolicy(candidates []search.Candidate) movePolicy {
	chosen, total := movePolicy{source: fromSearch}, 0
	for _, candidate := range candidates {
		total += max(1, candidate.Visits)
	}
	for _, candidate := range candidates {
		chosen.actions = append(chosen.actions, candidate.Action)
		chosen.chances = append(chosen.chances, float32(max(1, candidate.Visits))/float32(total))
	}
	return chosen
}
