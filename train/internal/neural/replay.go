package neural

import (
	"math/rand/v2"
	"sort"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// Sample is a target of an episode, and the symmetry to show it under.
type Sample struct {
	Episode  *selfplay.Episode
	Start    env.State
	Index    int
	Symmetry int
	// An on-policy learner's samples come from no replay, and bring their own targets.
	Value float32
	Extra []float32
}

// Target returns the sample's entry in its episode.
func (s *Sample) Target() *selfplay.Target { return &s.Episode.Targets[s.Index] }

// Replay is the memory of past games, from which batches are drawn.
type Replay struct {
	config configs.Config
	// buffers is by board. Each gets an equal part of replay.positions.
	buffers []*buffer
	// due is how many more samples to draw, so that each position is used replay.reuse times.
	due   float64
	batch Batch
}

func newReplay(config configs.Config, boards []*env.Game) *Replay {
	r := &Replay{config: config, batch: NewBatch(config.Optimizer)}
	for _, game := range boards {
		r.buffers = append(r.buffers, &buffer{game: game, capacity: max(1, config.Replay.Positions/len(boards))})
	}
	return r
}

// Add stores the games numbered from first on, and forgets the oldest.
func (r *Replay) Add(episodes []*selfplay.Episode, first int) {
	positions := 0
	for _, episode := range episodes {
		r.buffers[episode.Board].add(episode)
		positions += len(episode.Targets)
	}
	r.due += r.config.Replay.Reuse * float64(positions)
	if share := r.config.Replay.Share; share > 0 {
		kept := int(share * float64(first+len(episodes)) / float64(len(r.buffers)))
		for _, b := range r.buffers {
			b.keepNewest(max(kept, len(episodes)))
		}
	}
}

// Due says whether enough positions have come in for another batch.
func (r *Replay) Due() bool { return r.due >= float64(r.config.Optimizer.BatchSize) }

// Sample draws the batch for a step of the optimiser: positions at random, each under a random
// symmetry. That many fewer are then due. It is valid until the next call.
func (r *Replay) Sample(step int) Batch {
	r.due -= float64(r.config.Optimizer.BatchSize)
	for i, shard := range r.batch {
		rng := learner.Batches.Rand(r.config.Seed, step*len(r.batch)+i)
		from := r.drawBoard(rng)
		for j := range shard {
			shard[j] = from.sample(rng)
		}
	}
	return r.batch
}

// drawBoard draws a board in proportion to its positions.
func (r *Replay) drawBoard(rng *rand.Rand) *buffer {
	if len(r.buffers) == 1 {
		return r.buffers[0]
	}
	total := 0
	for _, b := range r.buffers {
		total += b.size()
	}
	at, left := 0, rng.IntN(total)
	for ; left >= r.buffers[at].size(); at++ {
		left -= r.buffers[at].size()
	}
	return r.buffers[at]
}

// buffer keeps the newest episodes of one board that hold a given number of targets.
type buffer struct {
	game     *env.Game
	capacity int
	entries  []entry
	// The targets ever added are numbered; those from first up to end are kept.
	first, end int
}

type entry struct {
	episode *selfplay.Episode
	start   env.State
	end     int
}

func (b *buffer) add(episode *selfplay.Episode) {
	if len(episode.Targets) == 0 {
		return
	}
	b.end += len(episode.Targets)
	b.entries = append(b.entries, entry{episode, episode.Start(b.game), b.end})
	for b.end-b.entries[0].end >= b.capacity {
		b.dropOldest()
	}
}

// keepNewest drops all but that many episodes.
func (b *buffer) keepNewest(episodes int) {
	for len(b.entries) > episodes {
		b.dropOldest()
	}
}

func (b *buffer) dropOldest() {
	b.first = b.entries[0].end
	b.entries[0] = entry{}
	b.entries = b.entries[1:]
}

func (b *buffer) size() int { return b.end - b.first }

func (b *buffer) sample(rng *rand.Rand) Sample {
	number := b.first + rng.IntN(b.size())
	e := b.entries[sort.Search(len(b.entries), func(i int) bool { return b.entries[i].end > number })]
	return Sample{
		Episode: e.episode, Index: len(e.episode.Targets) - (e.end - number),
		Symmetry: rng.IntN(1 + len(b.game.Symmetries)), Start: e.start,
	}
}
