package learned

import (
	"slices"

	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// Rater rates moves with a pattern network, by the value of the position that each leads to.
type Rater struct {
	game    *env.Game
	network *inference.Accumulator
	after   env.State
	ratings []search.Rating
	// These are by position of the batch: the seat to move there, and which rating it is for.
	seats, places []int
}

// NewRater returns a rater for a network that sees the game's encoder.
func NewRater(game *env.Game, network *inference.Network) *Rater {
	return &Rater{game: game, network: inference.NewAccumulator(network), after: game.Start(env.Rand(0))}
}

// Reset implements [search.Rater].
func (r *Rater) Reset() { r.network.Reset() }

// Rate implements [search.Rater].
func (r *Rater) Rate(state env.State, legal []env.Action) []search.Rating {
	mover := state.ToMove()
	r.ratings = slices.Grow(r.ratings[:0], len(legal))[:len(legal)]
	for i, action := range legal {
		r.after.CopyFrom(state)
		r.after.Play(action)
		if outcome := r.after.Outcome(); outcome != env.Ongoing {
			r.ratings[i] = search.Rating{Value: outcome.Reward(mover), Final: true}
			continue
		}
		r.game.Observe(r.after, r.network.Observations[len(r.seats)])
		r.seats, r.places = append(r.seats, int(r.after.ToMove())), append(r.places, i)
		if len(r.seats) == len(r.network.Observations) {
			r.flush(mover)
		}
	}
	r.flush(mover)
	return r.ratings
}

func (r *Rater) flush(mover env.Seat) {
	if len(r.seats) == 0 {
		return
	}
	for i, output := range r.network.Evaluate(r.seats) {
		if r.seats[i] != int(mover) {
			output = -output
		}
		r.ratings[r.places[i]] = search.Rating{Value: search.Surest * inference.QuickTanh(output)}
	}
	r.seats, r.places = r.seats[:0], r.places[:0]
}

// Evaluate derives a policy from the ratings: it writes a logit for each legal action, and returns
// the best rating. Its answer does not depend on what was asked before.
func (r *Rater) Evaluate(state env.State, legal []env.Action, logits []float32) (value float32) {
	r.Reset()
	value = -1
	for i, rating := range r.Rate(state, legal) {
		logits[i], value = search.Sharpness*rating.Value, max(value, rating.Value)
	}
	return value
}
