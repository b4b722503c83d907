// Package alphazero is Gumbel AlphaZero (Danihelka et al., 2022). A network plays itself through a
// small search, and learns to predict what the search chose and how the game went. A better network
// makes a better search, which gives better targets, and so on.
//
// This file has the whole algorithm, in the order that it runs; the search is package [search]. Two
// things may be added to it: resigning (resign.go), and true results from a solver (solver.go).
// Beyond the paper, a game may open at random, make a share ε of random moves, be played against
// another player, or be one of the simpler game of an [env.Reducible] state.
package alphazero

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

type alphaZero struct {
	neural.Kit
	Settings
}

func newAlphaZero(setup learner.Setup, settings Settings) (_ learner.Learner, err error) {
	a := &alphaZero{Settings: settings}
	a.Kit, err = neural.NewKit(setup, models.PolicyHead, objective(setup.Config.Optimizer.ValueWeight), selfplay.Actors{
		GamesAtOnce: 1,
		New: func(board learner.Setup, network *models.Network) selfplay.Actor {
			return newActor(board, settings, network).playAll
		},
	})
	return a, err
}

// Advance is one generation: play, store, sample, step, average.
func (a *alphaZero) Advance(ctx context.Context, generation learner.Generation) (learner.Stats, error) {
	episodes, stats, err := a.Pool.Play(ctx, generation)
	if err != nil {
		return stats, err
	}
	// The other cores play the next generation meanwhile, on the average as it is now.
	a.Pool.Publish(a.Trainer.Average)
	wait := a.Pool.PlayAhead(ctx, generation)
	defer wait()
	// The curriculum, in a game that has one.
	a.Pool.AdjustHandicap(stats)

	// An interrupt leaves the steps a moment to end, so that the generation can be saved whole.
	ctx, cancel := selfplay.WithGrace(ctx)
	defer cancel()
	a.Replay.Add(episodes, generation.First)
	for a.Replay.Due() {
		batch := a.Replay.Sample(a.Trainer.NextStep())
		if err := a.Trainer.Step(ctx, batch, fillExample, generation.Progress, &stats); err != nil {
			return stats, err
		}
		a.Trainer.UpdateAverage(1)
	}
	return stats, a.Trainer.CheckLoss(stats)
}

// Model says how the network searched, so that it searches alike at play.
func (a *alphaZero) Model() *models.Checkpoint {
	model := a.Kit.Model()
	model.Search = inference.Search{RootMoves: a.RootMoves, ValueRange: a.ValueRange, Sensible: a.Sensible, Reduced: a.Reduced > 0}
	return model
}

// actor plays training games on one core.
type actor struct {
	learner.Setup
	Settings
	network *learned.Cached
	search  *search.Gumbel
}

func newActor(board learner.Setup, settings Settings, network *models.Network) *actor {
	cached := learned.NewCachedFor(board.Game, network)
	return &actor{board, settings, cached, search.NewGumbel(cached, search.Settings{
		Simulations: settings.Simulations, RootMoves: settings.RootMoves, ValueRange: float32(settings.ValueRange),
		Discount: float32(board.Config.SelfPlay.Discount), Sensible: settings.Sensible, Reduced: settings.Reduced > 0,
	})}
}

func (a *actor) playAll(ctx context.Context, games []selfplay.Game) (err error) {
	for i := 0; i < len(games) && err == nil; i++ {
		a.network.Forget()
		before := a.network.Passes()
		err = a.play(ctx, games[i])
		games[i].Passes = a.network.Passes() - before
	}
	return err
}

// game is a training game in progress.
type game struct {
	selfplay.Game
	turn        env.Turn
	resignation resignation
	// labeller is nil in a run with no solver.
	labeller *labeller
}

// play plays a game, and leaves in its episode a policy and a value to learn for each position.
func (a *actor) play(ctx context.Context, ready selfplay.Game) (err error) {
	g := &game{Game: ready, turn: ready.Begin(ctx, a.Game)}
	// Another player may err where the network would not, so its games are played out, by the true rules.
	if g.Opponent == nil {
		g.resignation = newResignation(a.Resign, g.Number)
		_, reducible := g.turn.Start.(env.Reducible)
		g.Reduced = reducible && a.Reduced > 0 && g.Rand.Float64() < a.Reduced
	}
	if g.labeller, err = a.newLabeller(ctx); err != nil {
		return err
	}
	state, settled := g.turn.State, false
	g.Outcome = state.Outcome()
	for g.Outcome == env.Ongoing && len(g.Moves) < a.Config.SelfPlay.MaxMoves {
		if settled = g.labeller.settles(g); settled {
			break
		}
		action, err := a.move(g)
		if err != nil {
			return err
		}
		g.Step(&g.turn, action)
		g.Outcome = g.resignation.outcome(state)
	}
	a.setValueTargets(g, settled)
	g.Targets = append(g.Targets, g.labeller.targets(g.Rand)...)
	// A solver that was stopped has given no labels.
	return ctx.Err()
}

// move picks the next move. If the search picks it, its improved policy is the position's target.
func (a *actor) move(g *game) (env.Action, error) {
	state, ply := g.turn.State, len(g.Moves)
	seat := state.ToMove()
	switch {
	case ply < g.Opening[seat]:
		// A random move comes between the last target and the next.
		if before := len(g.Targets) - 1; before >= 0 {
			g.Targets[before].Explored = true
		}
		return anyOf(state.Legal(nil), g.Rand), nil
	case g.Opponent != nil && seat != g.Seat:
		action, err := g.OpponentsMove(g.turn)
		g.imitate(action)
		return action, err
	}
	found, err := a.search.SearchContext(g.turn.Context(), state, g.Rand)
	if err != nil {
		return 0, err
	}
	// A one-sided opening is there to be followed to its end.
	if ply >= g.Opening[seat.Other()] {
		g.resignation.observe(seat, found.Value)
	}
	if !g.Trains(seat) {
		g.imitate(found.Action)
		return found.Action, nil
	}
	explored := g.Rand.Float64() < a.Config.SelfPlay.Epsilon
	g.Targets = append(g.Targets, selfplay.Target{Ply: ply, Seat: seat, Explored: explored, Value: found.Value, Policy: compress(found)})
	if explored {
		return anyOf(found.Legal, g.Rand), nil
	}
	return found.Action, nil
}

// imitate has the network learn to predict a move of a seat that the run never trains. The search
// asks about that seat's positions too, and would otherwise get noise.
func (g *game) imitate(action env.Action) {
	if g.OneSeat {
		g.Targets = append(g.Targets, selfplay.Target{Ply: len(g.Moves), Seat: g.turn.State.ToMove(), Policy: evenly([]env.Action{action})})
	}
}

// setValueTargets turns the search's values into λ-returns, working back from the last position:
//
//	G[t] = (1−λ)·V[t] + λ·γ·sign·G[t+1]
//
// A value belongs to the seat that moves, so sign is -1 where the seat changes. What follows a
// random move says nothing of the position before it, which keeps the search's value.
func (a *actor) setValueTargets(g *game, settled bool) {
	last := g.turn.State
	seat, ply := last.ToMove(), len(g.Moves)
	ahead := g.Outcome.Reward(seat)
	if legal := last.Legal(nil); len(legal) > 0 && !settled {
		// The game was resigned or cut short.
		ahead = a.network.Evaluate(last, legal, make([]float32, len(legal)))
	}
	for i := range slices.Backward(g.Targets) {
		target := &g.Targets[i]
		later := selfplay.Discount(a.Config.SelfPlay.Discount, ply-target.Ply) * learner.Sign(seat, target.Seat) * ahead
		switch {
		case !g.Trains(target.Seat):
			target.Value = later
		case !target.Explored:
			target.Value += float32(a.Lambda) * (later - target.Value)
		}
		ahead, seat, ply = target.Value, target.Seat, target.Ply
	}
}

// fillExample shows a sample to the network. A solver's label is marked by an entry in Extra.
func fillExample(shard *neural.Shard, sample *neural.Sample, example *models.Example) {
	target := sample.Target()
	shard.Seek(sample)
	shard.Observe(example.Observation, sample.Symmetry)
	example.Value, example.Extra = target.Value, example.Extra[:0]
	if target.IsLabel() {
		example.Extra = append(example.Extra, 1)
	}
	if len(target.Policy) > 0 {
		shard.SetPolicy(example, target.Policy, sample.Symmetry)
	} else {
		// A lost position has no right move, and a choice of one action teaches the policy nothing.
		example.Actions, example.Policy = append(example.Actions[:0], 0), append(example.Policy[:0], 1)
	}
}

// objective is the paper's loss: the policy's cross-entropy with the search's, plus the value's.
// A solver's label only asks for any one of its moves.
func objective(valueWeight float64) models.Objective {
	loss := models.PolicyObjective(valueWeight)
	return func(example *models.Example, logits []float32, value float32) (models.Loss, float32) {
		if isLabel := len(example.Extra) > 0; isLabel {
			shareByLogits(example.Policy, logits)
		}
		return loss(example, logits, value)
	}
}

// compress keeps the moves that are at least a thousandth as likely as the likeliest.
func compress(found search.Result) []selfplay.Share {
	var shares []selfplay.Share
	top := slices.Max(found.Policy)
	for i, probability := range found.Policy {
		if probability >= top/1000 {
			shares = append(shares, selfplay.Share{Action: uint16(found.Legal[i]), Weight: uint16(probability / top * math.MaxUint16)})
		}
	}
	return slices.Clone(shares)
}

func anyOf(actions []env.Action, rng *rand.Rand) env.Action { return actions[rng.IntN(len(actions))] }
