package rollout

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

// epoch steps through the samples in a random order, until each has been in a batch. A graph
// takes a fixed number, so the last batch is filled up with the first samples again.
func (l *onPolicy) epoch(ctx context.Context, samples []Sample, progress float64, stats *learner.Stats) error {
	if at := slices.IndexFunc(samples, func(sample Sample) bool { return sample.Step.game == nil }); at >= 0 {
		return fmt.Errorf("%s: sample %d has no Step: give it one of a rollout", l.Config.Algorithm, at)
	}
	rng := learner.Batches.Rand(l.Config.Seed, l.Trainer.Steps)
	decks, batch := l.shuffle(samples, rng), neural.NewBatch(l.Config.Optimizer)
	// Dealing from the least dealt spreads each board's samples evenly over the epoch.
	leastDealt := func() *deck {
		return slices.MinFunc(decks, func(a, b *deck) int { return cmp.Compare(a.share(), b.share()) })
	}
	for len(decks) > 0 && leastDealt().share() < 1 {
		for _, shard := range batch {
			leastDealt().deal(shard)
		}
		if err := l.Trainer.Step(ctx, batch, fillExample, progress, stats); err != nil {
			return err
		}
		l.Trainer.UpdateAverage(1)
	}
	return nil
}

// fillExample gives an example the legal moves, and a policy that is 1 for the move made.
func fillExample(shard *neural.Shard, sample *neural.Sample, example *models.Example) {
	shard.Seek(sample)
	shard.Observe(example.Observation, sample.Symmetry)
	shard.SetPolicy(example, []selfplay.Share{{Action: sample.Episode.Moves[sample.Target().Ply], Weight: 1}}, sample.Symmetry)
	example.Value, example.Extra = sample.Value, append(example.Extra[:0], sample.Extra...)
}

// deck is an epoch's samples of one board.
type deck struct {
	samples []neural.Sample
	dealt   int
}

// shuffle returns a deck for each board that has samples.
func (l *onPolicy) shuffle(samples []Sample, rng *rand.Rand) (decks []*deck) {
	for range l.Pool.Boards {
		decks = append(decks, new(deck))
	}
	for _, i := range rng.Perm(len(samples)) {
		located := *samples[i].Step.game
		located.Index, located.Value, located.Extra = samples[i].Step.number, samples[i].Value, samples[i].Extra
		d := decks[located.Episode.Board]
		d.samples = append(d.samples, located)
	}
	return slices.DeleteFunc(decks, func(d *deck) bool { return len(d.samples) == 0 })
}

func (d *deck) share() float64 { return float64(d.dealt) / float64(len(d.samples)) }

// deal fills a shard. Each sample is shown as it was played, since its LogProb holds for no other view.
func (d *deck) deal(shard []neural.Sample) {
	for i := range shard {
		shard[i] = d.samples[d.dealt%len(d.samples)]
		shard[i].Symmetry = int(shard[i].Target().Symmetry)
		d.dealt++
	}
}
