package policy

import (
	"cmp"
	"slices"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
)

// A level weakens a policy as people are weak: it looks less far ahead, and now and then it slips,
// playing one of its own next choices in place of its best. Slips go by rank and not by probability,
// so that they suit a sharp policy, a flat one and a table alike. They are never absurd: a level does not
// slip away from a win in one, nor into a loss to the very next move.

// MaxLevel is the strongest [Options.Level].
const MaxLevel = 10

type level struct {
	simulations int
	// slips is the share of moves that slip, and reach how many next choices a slip picks among.
	slips float64
	reach int
}

// The steps are spaced so that each level beats the one below: see BenchmarkLevels in package eval.
var levels = [MaxLevel + 1]level{
	1: {0, 0.85, 8}, 2: {0, 0.56, 5}, 3: {0, 0.36, 3}, 4: {0, 0.26, 3}, 5: {0, 0.18, 3},
	6: {8, 0.13, 3}, 7: {16, 0.09, 3}, 8: {32, 0.055, 3}, 9: {64, 0.025, 3}, 10: {200, 0, 0},
}

// slipping is a player at a level.
type slipping struct {
	env.Player
	level
	rater reflex
	// slipped says that the latest move was a slip.
	slipped bool
}

// newSlipping leaves out the search for a table, whose levels differ in their slips alone.
func (a *Agent) newSlipping() env.Player {
	level, plain := levels[a.Options.Level], *a
	plain.Options = Options{Simulations: level.simulations}
	player := &slipping{Player: plain.newLearned(), rater: reflex{evaluator: a.newEvaluator(learned.NewNetwork)}, level: level}
	if network, ok := player.Player.(*networkPlayer); ok {
		return slippingNetwork{player, network, network}
	}
	return player
}

func (p *slipping) Move(turn env.Turn) (env.Action, error) {
	p.slipped = false
	best, err := p.Player.Move(turn)
	if err != nil || turn.Rand.Float64() >= p.slips || after(turn.State, best).Outcome() == env.Win(turn.State.ToMove()) {
		return best, err
	}
	others := p.nextChoices(turn.State, best)
	if len(others) == 0 {
		return best, nil
	}
	p.slipped = true
	return others[turn.Rand.IntN(len(others))], nil
}

// nextChoices are the runners-up by the policy's first look, less those that lose at once.
func (p *slipping) nextChoices(state env.State, best env.Action) []env.Action {
	p.rater.rate(state)
	logit := func(action env.Action) float32 {
		at, _ := slices.BinarySearch(p.rater.legal, action)
		return p.rater.logits[at]
	}
	others := slices.DeleteFunc(slices.Clone(p.rater.legal), func(action env.Action) bool { return action == best })
	slices.SortStableFunc(others, func(a, b env.Action) int { return cmp.Compare(logit(b), logit(a)) })
	// Where moves are few, a long reach would be no better than chance.
	reach := min(p.reach, max(3, len(p.rater.legal)/3), len(others))
	return slices.DeleteFunc(others[:reach], func(action env.Action) bool { return losesAtOnce(state, action) })
}

func losesAtOnce(state env.State, action env.Action) bool {
	opponent, next := state.ToMove().Other(), after(state, action)
	if next.Outcome() != env.Ongoing || next.ToMove() != opponent || env.Odds(next) != nil {
		return next.Outcome() == env.Win(opponent)
	}
	return slices.ContainsFunc(next.Legal(nil), func(reply env.Action) bool { return after(next, reply).Outcome() == env.Win(opponent) })
}

func after(state env.State, action env.Action) env.State {
	next := state.Clone()
	next.Play(action)
	return next
}

// slippingNetwork keeps a network's opinions on show.
type slippingNetwork struct {
	*slipping
	Advisor
	network *networkPlayer
}

// Candidates is empty after a slip, which no search chose.
func (p slippingNetwork) Candidates() []search.Candidate {
	if p.slipped {
		return nil
	}
	return p.network.Candidates()
}
