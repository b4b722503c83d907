package search

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// A network with no policy cannot say which moves to look at first, but it is quick enough to rate
// them all. Best-first minimax (Korf and Chickering, 1996) goes down the line that looks best, rates
// every move at its end, and carries the best rating back up by minimax. As in UCT, a move that has
// seldom been followed gets a bonus, so that the search does not dwell on one line. On equal numbers of
// positions it beats alpha-beta with a table, since it goes deep only where the moves are close.
// Where a roll is due, the replies are the rolls, and their expectation is carried up.

// Rating is a move's worth to the seat that makes it, from -1 to 1.
type Rating struct {
	Value float32
	// Final says that the move ends the game, so that Value is its result.
	Final bool
	// More counts the positions that went into it beyond one, as they do where a roll follows.
	More uint16
}

// Rater rates the moves of unfinished positions.
type Rater interface {
	// Rate returns a rating for each of the legal moves or possible rolls, which is valid until the next call.
	Rate(state env.State, legal []env.Action) []Rating
	// Reset makes the ratings that follow independent of what was rated before.
	Reset()
}

const (
	// Surest bounds a rating that is not final, so that a true result outranks any estimate.
	Surest = 0.99
	// Sharpness turns a rating into a logit, where a policy is wanted: a move that is better by 0.1,
	// or five points of the chance of winning, is e² times as likely.
	Sharpness = 20
	// delay is what is left of a proved result for each move that it lies ahead, so that a winner makes progress.
	delay = 1 - 1.0/(1<<16)
	// exploration scales the bonus of a move that has seldom been followed.
	exploration = 0.15
	// trust is how much better the most followed move may be taken to be than its value says.
	trust = 0.1
)

// BestFirst searches. It serves one goroutine.
type BestFirst struct {
	rater     Rater
	positions int
	limit     time.Duration
	// moves[0] stands for the root. The replies to a move lie side by side.
	moves []move
	// odds is by move, as far as the last roll, and 0 for any other move. more sums that of the ratings.
	odds   []float32
	more   int
	path   []int32
	state  env.State
	legal  []env.Action
	policy []float32
	chosen int32
}

// move is an edge of the tree. Its value is for the seat that makes it.
type move struct {
	value                  float32
	first, replies, visits int32
	action                 uint16
	// again says that the same seat makes the replies.
	again, proved bool
}

// NewBestFirst returns a search that rates that many positions, or fewer if it proves the result. A limit
// of time, unless it is zero, also ends it, and its result then varies.
func NewBestFirst(rater Rater, positions int, limit time.Duration) *BestFirst {
	return &BestFirst{rater: rater, positions: positions, limit: limit}
}

// SearchContext searches an unfinished position, and gives up when ctx ends. It has no use for noise.
func (b *BestFirst) SearchContext(ctx context.Context, state env.State, _ *rand.Rand) (Result, error) {
	if b.state == nil {
		b.state = state.Clone()
	}
	b.rater.Reset()
	b.moves, b.odds, b.more = append(b.moves[:0], move{}), b.odds[:0], 0
	for clock := newClock(b.limit, 1); len(b.moves)+b.more <= b.positions && !b.moves[0].proved; {
		b.expand(state)
		if b.moves[0].replies == 1 || ctx.Err() != nil || clock.past(1) {
			break
		}
	}
	return b.result(), ctx.Err()
}

func (b *BestFirst) repliesTo(m *move) []move { return b.moves[m.first:][:m.replies] }

// expand follows the best line to its end, rates the moves there, and backs their values up.
func (b *BestFirst) expand(root env.State) {
	b.state.CopyFrom(root)
	at, mover := int32(0), root.ToMove()
	for b.path = append(b.path[:0], 0); b.moves[at].replies > 0; b.path = append(b.path, at) {
		if mover = b.state.ToMove(); b.rollFollows(&b.moves[at]) {
			at = b.nextRoll(&b.moves[at])
			env.Apply(b.state, env.RollAction(int(b.moves[at].action)))
		} else {
			at = b.choose(&b.moves[at])
			b.state.Play(env.Action(b.moves[at].action))
		}
	}
	if odds := env.Odds(b.state); odds != nil {
		b.legal, b.odds = env.PossibleRolls(b.legal[:0], odds), append(b.odds, make([]float32, len(b.moves)-len(b.odds))...)
		for _, roll := range b.legal {
			b.odds = append(b.odds, max(float32(roll.Probability(odds)), math.SmallestNonzeroFloat32))
		}
	} else {
		b.legal = b.state.Legal(b.legal[:0])
	}
	if len(b.moves)+len(b.legal) > cap(b.moves) {
		// Doubling leaves a quarter of the garbage that append would.
		b.moves = append(make([]move, 0, min(2*len(b.moves), b.positions)+len(b.legal)), b.moves...)
	}
	leaf := &b.moves[at]
	leaf.first, leaf.replies, leaf.again = int32(len(b.moves)), int32(len(b.legal)), b.state.ToMove() == mover
	for i, rating := range b.rater.Rate(b.state, b.legal) {
		if !rating.Final {
			// A sum over rolls may round upward.
			rating.Value = min(rating.Value, Surest)
		}
		b.moves = append(b.moves, move{value: rating.Value, action: uint16(b.legal[i]), proved: rating.Final})
		b.more += int(rating.More)
	}
	for _, at := range slices.Backward(b.path) {
		b.backUp(&b.moves[at])
	}
}

// choose picks the reply to follow, among those that are not proved.
func (b *BestFirst) choose(m *move) (chosen int32) {
	scale, best := exploration*float32(math.Sqrt(math.Log(float64(m.visits+1)))), float32(math.Inf(-1))
	for i, reply := range b.repliesTo(m) {
		if reply.proved || reply.value+scale <= best {
			continue
		}
		if score := reply.value + scale/float32(math.Sqrt(float64(reply.visits+1))); score > best {
			best, chosen = score, m.first+int32(i)
		}
	}
	return chosen
}

// backUp gives a move the value of its best reply. It is proved if that is a proved win, or if all are proved.
func (b *BestFirst) backUp(m *move) {
	best, all := float32(-1), true
	for _, reply := range b.repliesTo(m) {
		if reply.value > best {
			best = reply.value
		}
		all = all && reply.proved
	}
	if b.rollFollows(m) {
		best = b.expectation(m)
	}
	if m.proved = all || best > Surest; m.proved {
		best *= delay
	}
	if m.value, m.visits = -best, m.visits+1; m.again {
		m.value = best
	}
}

func (b *BestFirst) rollFollows(m *move) bool {
	return int(m.first) < len(b.odds) && b.odds[m.first] > 0
}

// nextRoll shares the visits by the odds.
func (b *BestFirst) nextRoll(m *move) (next int32) {
	most := float32(-1)
	for at := m.first; at < m.first+m.replies; at++ {
		if claim := b.odds[at] / float32(1+b.moves[at].visits); !b.moves[at].proved && claim > most {
			next, most = at, claim
		}
	}
	return next
}

// expectation passes Surest only if every roll does.
func (b *BestFirst) expectation(m *move) (sum float32) {
	low, high := float32(-1), float32(1)
	for i, roll := range b.repliesTo(m) {
		sum += b.odds[int(m.first)+i] * roll.value
		if roll.value <= Surest {
			high = Surest
		}
		if roll.value >= -Surest {
			low = -Surest
		}
	}
	return min(max(sum, low), high)
}

// result trusts a deeper look a little more, but never over a proof.
func (b *BestFirst) result() Result {
	root := &b.moves[0]
	b.legal, b.policy = b.legal[:0], b.policy[:0]
	for _, m := range b.repliesTo(root) {
		score := m.value
		if !root.proved && !m.proved {
			score += trust * float32(m.visits) / float32(root.visits)
		}
		b.legal, b.policy = append(b.legal, env.Action(m.action)), append(b.policy, Sharpness*score)
	}
	best := inference.Sample(b.policy, 0, nil)
	b.chosen = root.first + int32(best)
	inference.Softmax(b.policy)
	return Result{Action: b.legal[best], Legal: b.legal, Policy: b.policy, Value: b.moves[b.chosen].value}
}

// Candidates implements [Analyst] for the latest search. Every legal move was rated, which counts as a visit.
func (b *BestFirst) Candidates() (candidates []Candidate) {
	if len(b.moves) == 0 {
		return nil
	}
	for _, m := range b.repliesTo(&b.moves[0]) {
		c := Candidate{Action: env.Action(m.action), Visits: int(m.visits) + 1, Value: m.value, Proved: m.proved}
		// An exact expectation is no proof of a result.
		c.Proved = c.Proved && (len(b.odds) == 0 || max(m.value, -m.value) > Surest)
		for c.Line = []env.Action{c.Action}; m.replies > 0 && !b.rollFollows(&m); c.Line = append(c.Line, env.Action(m.action)) {
			m = slices.MaxFunc(b.repliesTo(&m), func(x, y move) int { return cmp.Compare(x.value, y.value) })
		}
		candidates = append(candidates, c)
	}
	return Rank(candidates, env.Action(b.moves[b.chosen].action))
}
