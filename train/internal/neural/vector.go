package neural

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/internal/learn"
	"github.com/pounce/pounce/train/learner"
)

// VectorGames is how many games a vector actor should be given, so that the network sees them as one batch.
const VectorGames = 8

// Choice is a position in which a vector actor must move, and the network's outputs for it.
type Choice struct {
	*env.Info
	// Rand is the game's own.
	Rand *rand.Rand
	// InOpening says that the move is to be drawn at random.
	InOpening bool
	// Logits is by action, and Value is before its tanh.
	Logits []float32
	Value  float32
}

// Draw returns a legal move from softmax(logits / temperature), by adding Gumbel noise.
func (c Choice) Draw(temperature float64) env.Action {
	action, best := c.Legal[0], math.Inf(-1)
	for _, candidate := range c.Legal {
		noisy := float64(c.Logits[candidate]) - temperature*math.Log(c.Rand.ExpFloat64())
		if noisy > best {
			action, best = candidate, noisy
		}
	}
	return action
}

// Any returns a legal move at random.
func (c Choice) Any() env.Action { return c.Legal[c.Rand.IntN(len(c.Legal))] }

// Choose picks a move, and gives the position's target unless there is nothing to learn from it.
type Choose func(Choice) (action env.Action, target Target, learned bool)

// vectorActor plays with no search, through the vector gym environment.
type vectorActor struct {
	learner.Setup
	choose       Choose
	evaluator    *inference.Evaluator
	opponents    *learn.Opponents
	observations []float32
}

// NewVectorActor returns an actor that steps its games together, and closes the opponents when it is closed.
func NewVectorActor(setup learner.Setup, network *models.Network, opponents *learn.Opponents, choose Choose) Actor {
	return &vectorActor{Setup: setup, choose: choose, evaluator: inference.NewEvaluator(network), opponents: opponents}
}

func (a *vectorActor) Close() { a.opponents.Close() }

// explorer is the randomness of one game, and its pairing.
type explorer struct {
	rng     *rand.Rand
	opening learn.Opening
	learn.Pairing
}

func (a *vectorActor) Play(ctx context.Context, episodes []*Episode, first int, handicap float64) error {
	seed, settings := a.Config.Seed, &a.Config.SelfPlay
	envs, explorers := make([]*env.Env, len(episodes)), make([]explorer, len(episodes))
	for i := range episodes {
		episodes[i] = &Episode{Seed: learner.Starts.Seed(seed, first+i), Handicap: min(handicap, 1)}
		rng := learner.Moves.Rand(seed, first+i)
		explorers[i] = explorer{rng, learn.DrawOpening(settings, rng), a.opponents.Pair(first+i).Eased(a.Game, handicap)}
		envs[i] = explorers[i].NewEnv(ctx, a.Game.WithHelp(episodes[i].Handicap), env.Settings{MaxMoves: settings.MaxMoves})
	}
	vector, actions := env.NewVector(envs...), make([]env.Action, len(envs))
	steps, err := vector.Reset(episodes[0].Seed)
	for ; err == nil && ctx.Err() == nil && a.gather(steps); steps, err = vector.Step(actions) {
		logits, values := a.evaluator.Evaluate(a.observations)
		for i := range steps {
			actions[i] = env.Skip
			if !steps[i].Done() {
				actions[i] = a.move(episodes[i], explorers[i], &steps[i].Info, logits[:len(a.Game.Moves)], values[0])
				logits, values = logits[len(a.Game.Moves):], values[1:]
			}
		}
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	for i, step := range steps {
		a.finish(episodes[i], step)
	}
	return nil
}

// gather collects the observations of the games still going, and says whether there are any.
func (a *vectorActor) gather(steps []env.Step) bool {
	a.observations = a.observations[:0]
	for i := range steps {
		if !steps[i].Done() {
			a.observations = append(a.observations, steps[i].Observation...)
		}
	}
	return len(a.observations) > 0
}

func (a *vectorActor) move(episode *Episode, e explorer, info *env.Info, logits []float32, value float32) env.Action {
	ply := len(info.Moves)
	action, target, learned := a.choose(Choice{Info: info, Rand: e.rng, InOpening: ply < e.opening[info.ToMove], Logits: logits, Value: value})
	if learned && e.Trains(info.ToMove) {
		target.Ply = ply
		episode.Targets = append(episode.Targets, target)
	}
	return action
}

func (a *vectorActor) finish(episode *Episode, last env.Step) {
	episode.Outcome = last.Info.Outcome
	for _, move := range last.Info.Moves {
		episode.Moves = append(episode.Moves, uint16(move))
	}
	if last.Truncated {
		_, values := a.evaluator.Evaluate(last.Observation)
		episode.Bootstrap = learner.Sign(last.Info.ToMove, 0) * models.Tanh(values[0])
	}
}
