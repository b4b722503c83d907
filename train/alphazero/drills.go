package alphazero

import (
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/neural"
)

const (
	// drillMoves is the length of a random line from a position of the game.
	drillMoves = 4
	// tolerated is the chance of a senseless move that is not worth a target.
	tolerated = 0.1
)

// drill looks along a random line for positions in which the network might miss a win or a loss that
// is two moves away. Good play seldom reaches them, so only a search would otherwise get them right.
func (a *actor) drill(r *rollout) (targets []neural.Target) {
	// What such a game leaves out may be just as good as what it keeps.
	if _, pruned := r.turn.State.(env.Pruned); pruned || a.config.Search.Drills == 0 || r.turn.Rand.Float64() >= a.config.Search.Drills {
		return nil
	}
	state := r.turn.State.Clone()
	var line []uint16
	for legal := state.Legal(nil); len(line) < drillMoves; {
		action := anyOf(legal, r.turn.Rand)
		r.Play(state, action)
		line, legal = append(line, uint16(action)), state.Legal(legal[:0])
		if len(legal) == 0 {
			break
		}
		sensible := a.search.Sensible(state)
		if len(sensible) < len(legal) && a.chanceOf(state, legal, sensible) < 1-tolerated {
			targets = append(targets, neural.Target{Ply: len(r.Moves), Line: slices.Clone(line), Policy: evenly(sensible), Kind: neural.Drilled})
		}
	}
	return targets
}

// chanceOf is how likely the network is to pick one of some moves.
func (a *actor) chanceOf(state env.State, legal, some []env.Action) (chance float32) {
	policy := make([]float32, len(legal))
	a.evaluator.Evaluate(state, legal, policy)
	inference.Softmax(policy)
	for i, action := range legal {
		if slices.Contains(some, action) {
			chance += policy[i]
		}
	}
	return chance
}
