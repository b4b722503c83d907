package neural

import (
	"math/rand/v2"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/train/internal/selfplay"
)

func TestReplayKeepsTheNewestAndDrawsEvenly(t *testing.T) {
	r := buffer{capacity: 10, game: &env.Game{Start: func(*rand.Rand) env.State { return nil }}}
	for i := range 10_000 {
		r.add(&selfplay.Episode{Seed: uint64(i), Targets: make([]selfplay.Target, i%5)})
	}
	if len(r.entries) != 4 || cap(r.entries) > 20 {
		t.Fatalf("%d episodes in room for %d, want the last 4", len(r.entries), cap(r.entries))
	}
	drawn, rng := map[[2]int]int{}, env.Rand(1)
	for range 10_000 {
		sample := r.sample(rng)
		drawn[[2]int{int(sample.Episode.Seed), sample.Index}]++
	}
	for target, count := range drawn {
		if target[0] < 9_996 || target[1] >= target[0]%5 || count < 880 || count > 1120 {
			t.Errorf("episode and target %v were drawn %d times", target, count)
		}
	}
}

func TestAShortenedReplayDrawsOnlyWhatItKept(t *testing.T) {
	r := buffer{capacity: 1000, game: &env.Game{Start: func(*rand.Rand) env.State { return nil }}}
	for i := range 20 {
		r.add(&selfplay.Episode{Seed: uint64(i), Targets: make([]selfplay.Target, 3)})
	}
	r.keepNewest(5)
	drawn, rng := map[uint64]bool{}, env.Rand(1)
	for range 200 {
		drawn[r.sample(rng).Episode.Seed] = true
	}
	if r.size() != 15 || len(drawn) != 5 || !drawn[15] || !drawn[19] {
		t.Errorf("%d targets are left, of episodes %v, want 15 of the last five", r.size(), drawn)
	}
}
