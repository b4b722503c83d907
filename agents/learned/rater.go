package learned

import (
	"slices"

	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// Rater rates moves with a pattern network, by the value of the position that each leads to.
type Rater struct {
	game     *env.Game
	network  *inference.Accumulator
	after    env.State
	ratings  []search.Rating
	forecast env.Forecast
	// These are by position of the batch: the seat to move there, and its part in a rating.
	seats []int
	parts []part
}

// part is less than the whole of a rating where a roll follows the move.
type part struct {
	rating int
	share  float32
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
	clear(r.ratings)
	for i, action := range legal {
		r.after.CopyFrom(state)
		env.Apply(r.after, action)
		if !r.game.HasDice() || env.Odds(r.after) == nil {
			r.ratings[i].Final = r.add(r.after, mover, part{i, 1})
			continue
		}
		positions := 0
		r.forecast.Each(r.after, func(after env.State, probability float64) {
			r.add(after, mover, part{i, float32(probability)})
			positions++
		})
		r.ratings[i].More = uint16(positions - 1)
	}
	r.flush(mover)
	return r.ratings
}

// Value is the network's own, for a seat, of a position with no roll due. It spoils the latest ratings.
func (r *Rater) Value(state env.State, seat env.Seat) float32 {
	r.ratings = append(r.ratings[:0], search.Rating{})
	r.add(state, seat, part{0, 1})
	r.flush(seat)
	return r.ratings[0].Value
}

// add counts a position toward a rating, at once or with its batch.
func (r *Rater) add(state env.State, mover env.Seat, p part) (over bool) {
	if outcome := state.Outcome(); outcome != env.Ongoing {
		if p.share < 1 {
			// Only a sure result may pass for one.
			p.share *= search.Surest
		}
		r.ratings[p.rating].Value += p.share * outcome.Reward(mover)
		return true
	}
	r.game.Observe(state, r.network.Observations[len(r.seats)])
	r.seats, r.parts = append(r.seats, int(state.ToMove())), append(r.parts, p)
	if len(r.seats) == len(r.network.Observations) {
		r.flush(mover)
	}
	return false
}

func (r *Rater) flush(mover env.Seat) {
	if len(r.seats) == 0 {
		return
	}
	for i, output := range r.network.Evaluate(r.seats) {
		if r.seats[i] != int(mover) {
			output = -output
		}
		r.ratings[r.parts[i].rating].Value += r.parts[i].share * search.Surest * inference.QuickTanh(output)
	}
	r.seats, r.parts = r.seats[:0], r.parts[:0]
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
