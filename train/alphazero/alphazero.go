// Package alphazero is Gumbel AlphaZero: a network plays itself through a small search, and
// learns to predict what the search chose and how the game went.
package alphazero

import (
	"math"
	"slices"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/learn"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/learner"
)

type method struct {
	config configs.Config
	game   *env.Game
}

func init() {
	neural.Register(configs.AlphaZero, func(setup learner.Setup) (neural.Method, error) { return New(setup.Config, setup.Game), nil })
}

// New returns the method, for package train.
func New(config configs.Config, game *env.Game) neural.Method { return &method{config, game} }

func (*method) Head() models.Head { return models.PolicyHead }
func (*method) GamesAtOnce() int  { return 1 }

func (m *method) Objective() models.Objective {
	return models.PolicyObjective(m.config.Optimizer.ValueWeight)
}

type actor struct {
	*method
	evaluator *learned.Cached
	search    *search.Gumbel
}

func (m *method) NewActor(network *models.Network) (neural.Actor, error) {
	evaluator := learned.NewCachedFor(m.game, network)
	return &actor{method: m, evaluator: evaluator, search: search.NewGumbel(evaluator, search.Settings{
		Simulations: m.config.Search.Simulations,
		RootMoves:   m.config.Search.RootMoves,
		Discount:    float32(m.config.SelfPlay.Discount),
		ValueRange:  float32(m.config.Search.ValueRange),
	})}, nil
}

func (*actor) Close() {}

func (a *actor) Play(episodes []*neural.Episode, first int, handicap float64) error {
	a.evaluator.Forget()
	for i := range episodes {
		episodes[i] = a.play(first+i, handicap)
	}
	return nil
}

func (a *actor) play(index int, handicap float64) *neural.Episode {
	settings := &a.config.SelfPlay
	episode := &neural.Episode{Seed: learner.Starts.Seed(a.config.Seed, index), Handicap: handicap}
	state, rng := a.game.WithHelp(handicap).Start(env.Rand(episode.Seed)), learner.Moves.Rand(a.config.Seed, index)
	opening, referee := learn.DrawOpening(settings, rng), newReferee(a.config.Search.Resign, index)
	var seats []env.Seat
	for ply := 0; referee.outcome(state) == env.Ongoing && ply < settings.MaxMoves; ply++ {
		var action env.Action
		if ply < opening[state.ToMove()] {
			legal := state.Legal(nil)
			action = legal[rng.IntN(len(legal))]
			if before := len(episode.Targets) - 1; before >= 0 {
				episode.Targets[before].Explored = true
			}
		} else {
			found := a.search.Search(state, rng)
			target := neural.Target{Ply: ply, Explored: rng.Float64() < settings.Epsilon, Value: found.Value, Policy: compress(found)}
			action = found.Action
			if target.Explored {
				action = found.Legal[rng.IntN(len(found.Legal))]
			}
			// A one-sided opening is there to be followed to its end.
			if ply >= opening[state.ToMove().Other()] {
				referee.hear(state.ToMove(), found.Value)
			}
			episode.Targets, seats = append(episode.Targets, target), append(seats, state.ToMove())
		}
		state.Play(action)
		episode.Moves = append(episode.Moves, uint16(action))
	}
	episode.Outcome = referee.outcome(state)
	a.blendValues(episode.Targets, seats, state)
	return episode
}

// blendValues turns the search's values into λ-returns. A game that was truncated or given up
// ends in the network's value; what follows a random move says nothing of the position before it.
func (a *actor) blendValues(targets []neural.Target, seats []env.Seat, last env.State) {
	seat := last.ToMove()
	ahead := last.Outcome().Reward(seat)
	if legal := last.Legal(nil); len(legal) > 0 {
		ahead = a.evaluator.Evaluate(last, legal, make([]float32, len(legal)))
	}
	lambda, discount := float32(a.config.Search.Lambda), float32(a.config.SelfPlay.Discount)
	for i, mover := range slices.Backward(seats) {
		if !targets[i].Explored {
			targets[i].Value += lambda * (discount*learner.Sign(seat, mover)*ahead - targets[i].Value)
		}
		ahead, seat = targets[i].Value, mover
	}
}

// compress keeps the moves that are at least a thousandth as likely as the likeliest.
func compress(found search.Result) []neural.Share {
	var shares []neural.Share
	top := slices.Max(found.Policy)
	for i, probability := range found.Policy {
		if probability >= top/1000 {
			shares = append(shares, neural.Share{Action: uint16(found.Legal[i]), Weight: uint16(probability / top * math.MaxUint16)})
		}
	}
	return slices.Clone(shares)
}

type collator struct {
	game    *env.Game
	state   env.State
	legal   []env.Action
	scratch []float32
}

func (m *method) NewCollator(_, _ *models.Network) neural.Collator {
	return &collator{game: m.game, state: m.game.Start(env.Rand(0)), scratch: make([]float32, m.game.ObservationSize())}
}

func (c *collator) Collate(examples []models.Example, samples []neural.Sample) {
	for i, sample := range samples {
		example, target := &examples[i], &sample.Episode.Targets[sample.Target]
		sample.Seek(c.state, target.Ply)
		sample.Observe(c.game, c.state, example.Observation, c.scratch)
		example.Value, example.Actions, example.Policy = target.Value, example.Actions[:0], example.Policy[:0]

		var total float32
		for _, share := range target.Policy {
			total += float32(share.Weight)
		}
		shares := target.Policy
		c.legal = c.state.Legal(c.legal[:0])
		for _, action := range c.legal {
			var probability float32
			if len(shares) > 0 && env.Action(shares[0].Action) == action {
				probability, shares = float32(shares[0].Weight)/total, shares[1:]
			}
			example.Actions = append(example.Actions, int(c.game.Image(action, sample.Symmetry)))
			example.Policy = append(example.Policy, probability)
		}
	}
}
