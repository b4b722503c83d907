package search

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/pounce/pounce/env"
)

type batchedLookup struct {
	lookup
	largest int
}

func (b *batchedLookup) EvaluateBatch(queries []Query) {
	b.largest = max(b.largest, len(queries))
	for i, query := range slices.Backward(queries) {
		queries[i].Value = b.Evaluate(query.State, query.Legal, query.Logits)
	}
}

func randomGraph(seed uint64) *graph {
	const size = 300
	rng, g := env.Rand(seed), &graph{positions: make([]position, size)}
	for i := range g.positions {
		p := &g.positions[i]
		p.seat, p.value = env.Seat(rng.IntN(2)), 2*rng.Float32()-1
		if i > 0 && rng.IntN(12) == 0 {
			p.outcome = env.Win(env.Seat(rng.IntN(2)))
			continue
		}
		for range 2 + rng.IntN(6) {
			p.next, p.logits = append(p.next, rng.IntN(size)), append(p.logits, rng.Float32())
		}
	}
	return g
}

func TestBatchesChangeNoResult(t *testing.T) {
	batched := new(batchedLookup)
	for seed := range uint64(200) {
		single, _ := newSearch(1 + int(seed))
		together := NewGumbel(batched, single.settings)
		want, got := single.Search(randomGraph(seed), env.Rand(seed)), together.Search(randomGraph(seed), env.Rand(seed))
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(together.Candidates(), single.Candidates()) {
			t.Fatalf("seed %d: %+v in batches, %+v one by one", seed, got, want)
		}
	}
	if batched.largest < 7 {
		t.Errorf("the largest batch had %d positions, want one for each of 7 candidates", batched.largest)
	}
}

func TestCandidatesShowTheProof(t *testing.T) {
	game := &graph{positions: []position{
		{next: []int{1, 2}},
		{seat: 1, next: []int{1}, value: 0.5},
		{seat: 1, next: []int{3}},
		{next: []int{1, 4}},
		{outcome: env.Win(0)},
	}}
	search, _ := newSearch(64)
	search.Search(game, nil)
	candidates := search.Candidates()
	if first := candidates[0]; !first.Proved || first.Value != 0.125 || !slices.Equal(first.Line, []env.Action{1, 0, 1}) {
		t.Errorf("the first candidate is %+v, want a proved win by 1, 0, 1", first)
	}
	if len(candidates) != 2 || candidates[1].Proved || candidates[0].Visits+candidates[1].Visits != search.Simulations() {
		t.Errorf("%+v after %d simulations", candidates, search.Simulations())
	}
}

// cancelling ends its context at the tenth evaluation.
type cancelling struct {
	lookup
	cancel func()
}

func (c *cancelling) Evaluate(state env.State, legal []env.Action, logits []float32) float32 {
	if c.calls == 9 {
		c.cancel()
	}
	return c.lookup.Evaluate(state, legal, logits)
}

func TestSearchEndsWithItsContextOrItsTime(t *testing.T) {
	endless := &graph{positions: []position{{next: []int{0, 0}}}}
	ctx, cancel := context.WithCancel(t.Context())
	evaluator := &cancelling{cancel: cancel}
	settings := Settings{Simulations: 1 << 40, RootMoves: 2, Discount: 1, ValueRange: 1}
	if _, err := NewGumbel(evaluator, settings).SearchContext(ctx, endless, nil); !errors.Is(err, context.Canceled) || evaluator.calls > 11 {
		t.Errorf("error %v after %d evaluations", err, evaluator.calls)
	}

	settings.Time = 5 * time.Millisecond
	search, start := NewGumbel(new(lookup), settings), time.Now()
	search.Search(endless, nil)
	if time.Since(start) < settings.Time || search.Simulations() < 2 {
		t.Errorf("a search by the clock ended after %v and %d simulations", time.Since(start), search.Simulations())
	}
}
