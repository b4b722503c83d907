package selfplay

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/learner"
)

// Choice is a position in which a vector actor must move, and the network's outputs for it.
type Choice struct {
	*env.Info
	// Rand is the game's own.
	Rand *rand.Rand
	// InOpening says that the move is to be drawn at random.
	InOpening bool
	// Logits are those of the Legal moves, and Value is before its tanh.
	Logits []float32
	Value  float32
}

// Any returns a legal move at random.
func (c Choice) Any() env.Action { return c.Legal[c.Rand.IntN(len(c.Legal))] }

// Choose picks a move, and gives the position's target unless there is nothing to learn from it.
type Choose func(Choice) (action env.Action, target Target, learned bool)

// vectorActor plays with no search, through the vector gym environment.
type vectorActor struct {
	learner.Setup
	choose                    Choose
	evaluator                 *inference.Evaluator
	observations, legalLogits []float32
	// turns says that each position is seen under a random symmetry, and symmetries has the latest of each game.
	turns      bool
	symmetries []int
}

// VectorActors play with no search. Each steps a few games together, so that the network sees them as one batch.
func VectorActors(choose Choose) Actors { return vectorActors(choose, false) }

// TurningActors are [VectorActors] that see each position under a random symmetry, which its target records.
// A learner that trains on the same view meets the very probabilities that were played.
func TurningActors(choose Choose) Actors { return vectorActors(choose, true) }

func vectorActors(choose Choose, turns bool) Actors {
	return Actors{GamesAtOnce: 8, New: func(board learner.Setup, network *models.Network) Actor {
		return (&vectorActor{Setup: board, choose: choose, turns: turns, evaluator: inference.NewEvaluator(network)}).play
	}}
}

func (a *vectorActor) play(ctx context.Context, games []Game) error {
	envs := make([]*env.Env, len(games))
	for i, game := range games {
		envs[i] = game.NewEnv(ctx, a.Game.WithHelp(game.Handicap), env.Settings{MaxMoves: a.Config.SelfPlay.MaxMoves})
	}
	vector, actions := env.NewVector(envs...), make([]env.Action, len(envs))
	steps, err := vector.Reset(games[0].Seed)
	for ; err == nil && ctx.Err() == nil && a.gather(games, steps); steps, err = vector.Step(actions) {
		logits, values := a.evaluator.Evaluate(a.observations)
		for i := range steps {
			actions[i] = env.Skip
			if !steps[i].Done() {
				actions[i] = a.move(games[i], &steps[i].Info, a.symmetries[i], logits[:len(a.Game.Moves)], values[0])
				logits, values = logits[len(a.Game.Moves):], values[1:]
			}
		}
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	for i, step := range steps {
		a.finish(games[i].Episode, step)
	}
	return nil
}

// gather collects the observations of the games still going, and says whether there are any.
func (a *vectorActor) gather(games []Game, steps []env.Step) bool {
	a.observations, a.symmetries = a.observations[:0], append(a.symmetries[:0], make([]int, len(steps))...)
	for i := range steps {
		if steps[i].Done() {
			continue
		}
		at := len(a.observations)
		a.observations = append(a.observations, steps[i].Observation...)
		if a.turns {
			a.symmetries[i] = games[i].Rand.IntN(1 + len(a.Game.Symmetries))
		}
		if symmetry := a.symmetries[i]; symmetry > 0 {
			a.Game.Symmetries[symmetry-1].Observation(a.observations[at:], steps[i].Observation)
		}
	}
	return len(a.observations) > 0
}

func (a *vectorActor) move(game Game, info *env.Info, symmetry int, logits []float32, value float32) env.Action {
	a.legalLogits = a.legalLogits[:0]
	for _, action := range info.Legal {
		a.legalLogits = append(a.legalLogits, logits[a.Game.Image(action, symmetry)])
	}
	game.Passes++
	ply := len(info.Moves)
	action, target, learned := a.choose(Choice{Info: info, Rand: game.Rand, InOpening: ply < game.Opening[info.ToMove], Logits: a.legalLogits, Value: value})
	if learned && game.Trains(info.ToMove) {
		target.Ply, target.Symmetry = ply, uint16(symmetry)
		game.Targets = append(game.Targets, target)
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
