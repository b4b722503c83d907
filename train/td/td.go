// Package td is TD(λ) self-play, as in TD-Gammon (Tesauro, 1995). The network has a value and no
// policy. A move is chosen by rating the position after each legal one, and each position learns a
// blend of the ratings that followed it and the game's result. There is no search, and the network
// is a pattern network, so it plays some fifty games in the time that AlphaZero takes for one.
package td

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

type td struct{ neural.Kit }

func newTD(setup learner.Setup, settings Settings) (learner.Learner, error) {
	network, err := newNetwork(setup, settings)
	if err != nil {
		return nil, err
	}
	kit, err := neural.NewKitFor(setup, network, models.ValueObjective, selfplay.Actors{
		GamesAtOnce: 1,
		New: func(board learner.Setup, network *models.Network) selfplay.Actor {
			return (&actor{Setup: board, Settings: settings, rater: learned.NewRater(board.Game, network)}).playAll
		},
	})
	return &td{kit}, err
}

// Advance is one generation: play, store, sample, step, average.
func (t *td) Advance(ctx context.Context, generation learner.Generation) (learner.Stats, error) {
	episodes, stats, err := t.Pool.Play(ctx, generation)
	if err != nil {
		return stats, err
	}
	// The other cores play the next generation meanwhile. Its targets come from the weights that
	// play it, so those are the newest, and not their average.
	t.Pool.Publish(t.Trainer.Online)
	wait := t.Pool.PlayAhead(ctx, generation)
	defer wait()
	t.Pool.AdjustHandicap(stats)

	ctx, cancel := selfplay.WithGrace(ctx)
	defer cancel()
	t.Replay.Add(episodes, generation.First)
	for t.Replay.Due() {
		batch := t.Replay.Sample(t.Trainer.NextStep())
		if err := t.Trainer.Step(ctx, batch, fillExample, generation.Progress, &stats); err != nil {
			return stats, err
		}
	}
	// A step touches few of the weights, and the average touches them all.
	t.Trainer.UpdateAverage(stats.Updates)
	return stats, t.Trainer.CheckLoss(stats)
}

// actor plays training games on one core.
type actor struct {
	learner.Setup
	Settings
	rater *learned.Rater
	legal []env.Action
	steps []step
}

// step is a position of a game. Its values are for the seat to move.
type step struct {
	ply  int
	seat env.Seat
	// best is the best move's rating, and regret what the move that was played gave up.
	best, regret float32
}

func (a *actor) playAll(ctx context.Context, games []selfplay.Game) (err error) {
	for i := 0; i < len(games) && err == nil; i++ {
		err = cmp.Or(ctx.Err(), a.play(ctx, games[i]))
	}
	return err
}

// play plays a game, and leaves in its episode a value to learn for each position.
func (a *actor) play(ctx context.Context, game selfplay.Game) error {
	a.rater.Reset()
	a.steps = a.steps[:0]
	turn := game.Begin(ctx, a.Game)
	for turn.State.Outcome() == env.Ongoing && len(turn.Moves) < a.Config.SelfPlay.MaxMoves {
		action, err := a.move(game, turn)
		if err != nil {
			return err
		}
		ply := len(turn.Moves)
		game.Step(&turn, action)
		if last := len(a.steps) - 1; len(turn.Moves) > ply+1 && last >= 0 && a.steps[last].ply == ply {
			// Bad luck counts as regret, and good luck against it, which takes the dice's noise out of the return.
			s := &a.steps[last]
			s.regret = s.best - a.rater.Value(turn.State, s.seat)
		}
	}
	game.Outcome, game.Targets = turn.State.Outcome(), a.targets(turn.State)
	return nil
}

// move takes the move whose rating is highest after noise, or now and then any.
func (a *actor) move(game selfplay.Game, turn env.Turn) (action env.Action, err error) {
	state, ply := turn.State, len(turn.Moves)
	seat := state.ToMove()
	a.legal = state.Legal(a.legal[:0])
	played := game.Rand.IntN(len(a.legal))
	if ply < min(game.Opening[0], game.Opening[1]) {
		return a.legal[played], nil
	}
	ratings := a.rater.Rate(state, a.legal)
	best := bestOf(ratings)
	for _, rating := range ratings {
		game.Passes += 1 + int(rating.More)
	}
	switch {
	case ply < game.Opening[seat]:
	case game.Opponent != nil && seat != game.Seat:
		if action, err = game.OpponentsMove(turn); err != nil {
			return 0, err
		}
		// The opponent's way of playing is part of the game, so its move has no regret.
		played = slices.Index(a.legal, action)
		best = ratings[played].Value
	case game.Rand.Float64() >= a.Config.SelfPlay.Epsilon:
		played = a.noisyBest(ratings, best, game.Rand)
	}
	a.steps = append(a.steps, step{ply, seat, best, best - ratings[played].Value})
	return a.legal[played], nil
}

func bestOf(ratings []search.Rating) float32 {
	best := float32(-1)
	for _, rating := range ratings {
		if rating.Value > best {
			best = rating.Value
		}
	}
	return best
}

// noisyBest draws no noise for a move that is too far behind for any to matter.
func (a *actor) noisyBest(ratings []search.Rating, best float32, rng *rand.Rand) (chosen int) {
	const reach = 6
	highest := math.Inf(-1)
	for i, rating := range ratings {
		if float64(best-rating.Value) > reach*a.Noise {
			continue
		}
		if noisy := float64(rating.Value) + a.Noise*rng.NormFloat64(); noisy > highest {
			highest, chosen = noisy, i
		}
	}
	return chosen
}

// targets gives each position its λ-return, working back from the last:
//
//	G[t] = γ · ((1−λ)·best[t] + λ·(sign·G[t+1] + regret[t]))
//
// A value belongs to the seat that moves, so sign is -1 where the seat changes. The regret is added
// back, so that the return is that of best play, however the game explored.
func (a *actor) targets(last env.State) []selfplay.Target {
	seat := last.ToMove()
	ahead := last.Outcome().Reward(seat)
	if a.legal = last.Legal(a.legal[:0]); len(a.legal) > 0 {
		// The game was cut short.
		ahead = bestOf(a.rater.Rate(last, a.legal))
	}
	targets, lambda, discount := make([]selfplay.Target, len(a.steps)), float32(a.Lambda), float32(a.Config.SelfPlay.Discount)
	for i, s := range slices.Backward(a.steps) {
		ahead = discount * ((1-lambda)*s.best + lambda*(learner.Sign(seat, s.seat)*ahead+s.regret))
		ahead, seat = min(max(ahead, -1), 1), s.seat
		targets[i] = selfplay.Target{Ply: s.ply, Value: ahead}
	}
	return targets
}

func fillExample(shard *neural.Shard, sample *neural.Sample, example *models.Example) {
	shard.Seek(sample)
	shard.Observe(example.Observation, sample.Symmetry)
	example.Seat, example.Value = int(shard.State.ToMove()), sample.Target().Value
}
