package search

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/pounce/pounce/env"
)

func TestASearchCutShortPicksAmongTheMostVisited(t *testing.T) {
	rng := env.Rand(1)
	for simulations := 1; simulations < 100; simulations++ {
		game := new(graph)
		for range 30 {
			at := position{seat: env.Seat(rng.IntN(2)), value: 2*rng.Float32() - 1}
			for range 7 {
				at.next, at.logits = append(at.next, rng.IntN(30)), append(at.logits, rng.Float32())
			}
			game.positions = append(game.positions, at)
		}
		search, _ := newSearch(simulations)
		search.Search(game, rng)
		weighed := search.Candidates()
		if slices.ContainsFunc(weighed, func(c Candidate) bool { return c.Visits > weighed[0].Visits }) || search.Simulations() != simulations {
			t.Errorf("%d of %d simulations chose the first of %+v", search.Simulations(), simulations, weighed)
		}
	}
}

// level rates every move alike, and calls rated each time.
type level struct {
	ratings [700]Rating
	rated   func()
}

func (l *level) Reset() {}

func (l *level) Rate(_ env.State, legal []env.Action) []Rating {
	l.rated()
	return l.ratings[:len(legal)]
}

func TestTheLargestTreesKeepToTheStatedMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds, and a build with the race detector allocates more")
	}
	game := &graph{positions: []position{{next: make([]int, 700)}}}
	gumbel, _ := newSearch(100_000)
	for _, search := range []func(){
		func() { gumbel.Search(game, nil) },
		func() {
			_, _ = NewBestFirst(&level{rated: func() {}}, 2_500_000, 0).SearchContext(t.Context(), game, nil)
		},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		search()
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > mostBytes*11/10 || taken < mostBytes/5 {
			t.Errorf("a full tree and its garbage took %d MiB", taken>>20)
		}
	}
	gumbel.Search(&graph{positions: []position{{next: []int{1}}, {outcome: env.Draw}}}, nil)
	if len(gumbel.nodes) > 2 {
		t.Errorf("%d nodes of the full tree are kept", len(gumbel.nodes))
	}
}

func TestBestFirstStopsAtThePositionWhereItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	search := NewBestFirst(&level{rated: func() { calls++; cancel() }}, 1000, 0)
	if _, err := search.SearchContext(ctx, &graph{positions: []position{{next: []int{0, 0}}}}, nil); !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("got %v after %d positions", err, calls)
	}
}
