package learned

import (
	"slices"

	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// cacheFloats bounds the memory of a Cached.
const cacheFloats = 1 << 18

// Cached is a Network that remembers its answers, for searches: they reach one position by
// several paths, and again a move later. It never changes a result.
type Cached struct {
	network *Network
	key     []uint64
	index   *inference.Index
	// Entry i starts at starts[i] in answers, with the value and then the logit of each legal action.
	starts  []int
	answers []float32
	// misses are the queries of a batch that go to the network, and places says which they are.
	misses []search.Query
	places []int
	// legal and logits hold the misses' lists, end to end.
	legal  []env.Action
	logits []float32
	passes int
}

// NewCachedFor is [NewInt8Network] with a cache, which must be told to Forget when the weights change.
func NewCachedFor(game *env.Game, network *inference.Network) *Cached {
	return &Cached{network: NewInt8Network(game, network)}
}

// Passes counts the positions that have gone to the network.
func (c *Cached) Passes() int { return c.passes }

// Forget empties the cache, and takes up the network's present weights.
func (c *Cached) Forget() {
	c.network.evaluator.Refresh()
	if c.index != nil {
		c.index.Clear()
	}
	c.starts, c.answers = c.starts[:0], c.answers[:0]
}

// Evaluate is [Network.Evaluate].
func (c *Cached) Evaluate(state env.State, legal []env.Action, logits []float32) float32 {
	queries := [1]search.Query{{State: state, Legal: legal, Logits: logits}}
	c.EvaluateBatch(queries[:])
	return queries[0].Value
}

// EvaluateBatch implements [search.BatchEvaluator]. A query may ask about only some of the legal actions.
func (c *Cached) EvaluateBatch(queries []search.Query) {
	c.misses, c.places = c.misses[:0], c.places[:0]
	c.legal, c.logits = c.legal[:0], c.logits[:0]
	for i, query := range queries {
		first := len(c.legal)
		c.legal = query.State.Legal(c.legal)
		legal := c.legal[first:]
		if entry, _ := c.find(query.State); entry >= 0 {
			answer := c.answers[c.starts[entry]:]
			fill(&queries[i], answer[0], legal, answer[1:])
			continue
		}
		c.logits = slices.Grow(c.logits, len(legal))[:len(c.logits)+len(legal)]
		miss := search.Query{State: query.State, Legal: legal, Logits: c.logits[len(c.logits)-len(legal):]}
		c.misses, c.places = append(c.misses, miss), append(c.places, i)
	}
	c.network.EvaluateBatch(c.misses)
	c.passes += len(c.misses)
	if len(c.answers) > cacheFloats {
		c.Forget()
	}
	for i, miss := range c.misses {
		fill(&queries[c.places[i]], miss.Value, miss.Legal, miss.Logits)
		// A batch may hold one position twice.
		if entry, keyed := c.find(miss.State); keyed && entry < 0 {
			c.index.Add(c.key)
			c.starts = append(c.starts, len(c.answers))
			c.answers = append(append(c.answers, miss.Value), miss.Logits...)
		}
	}
}

// fill answers a query from the logits of all the legal actions.
func fill(query *search.Query, value float32, legal []env.Action, logits []float32) {
	query.Value = value
	at := 0
	for i, action := range query.Legal {
		for legal[at] != action {
			at++
		}
		query.Logits[i] = logits[at]
	}
}

// find returns a position's entry, or -1, and leaves its key in c.key.
func (c *Cached) find(state env.State) (entry int, keyed bool) {
	position, keyed := state.(env.Keyed)
	if !keyed {
		return -1, false
	}
	c.key = position.Key(c.key[:0], 0)
	if c.index == nil {
		c.index = inference.NewIndex(len(c.key))
	}
	return c.index.Find(c.key), true
}
