package evaluator

import (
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
	// Entry i starts at starts[i] in answers, with the value and then the logits.
	starts  []int
	answers []float32
	// misses are the queries of a batch that go to the network, and places says which they are.
	misses []search.Query
	places []int
}

// NewCached returns an evaluator that must be told to Forget when the weights change.
func NewCached(network *inference.Network, observe Observe) *Cached {
	return &Cached{network: NewNetwork(network, observe)}
}

// Forget empties the cache.
func (c *Cached) Forget() {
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

// EvaluateBatch implements [search.BatchEvaluator].
func (c *Cached) EvaluateBatch(queries []search.Query) {
	c.misses, c.places = c.misses[:0], c.places[:0]
	for i, query := range queries {
		if entry, _ := c.find(query.State); entry >= 0 {
			answer := c.answers[c.starts[entry]:]
			queries[i].Value = answer[0]
			copy(query.Logits, answer[1:])
		} else {
			c.misses, c.places = append(c.misses, query), append(c.places, i)
		}
	}
	c.network.EvaluateBatch(c.misses)
	if len(c.answers) > cacheFloats {
		c.Forget()
	}
	for i, miss := range c.misses {
		queries[c.places[i]].Value = miss.Value
		// A batch may hold one position twice.
		if entry, keyed := c.find(miss.State); keyed && entry < 0 {
			c.index.Add(c.key)
			c.starts = append(c.starts, len(c.answers))
			c.answers = append(append(c.answers, miss.Value), miss.Logits...)
		}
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
