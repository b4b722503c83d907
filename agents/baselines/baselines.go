// Package baselines holds the fixed opponents that can play any game.
package baselines

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// Baseline is a fixed opponent. Make an agent of it with [Named].
type Baseline struct {
	env.Baseline
	// prepare takes the place of New, for players that share something or can be refused.
	prepare func(*env.Game, *spec.Values) (func() env.Player, error)
}

// For returns every baseline that plays a game: those of this package, then the game's own.
func For(definition *env.Definition) []Baseline {
	all := slices.Clone(generic)
	for _, own := range definition.Baselines {
		all = append(all, Baseline{Baseline: own})
	}
	return all
}

// players checks the options and the game, and returns a source of players.
func (b Baseline) players(game *env.Game, options *spec.Values) (newPlayer func() env.Player, err error) {
	if b.prepare != nil {
		return b.prepare(game, options)
	}
	// A baseline reads its options as it is built, so a trial player finds the bad ones.
	b.New(game, options)
	return func() env.Player { return b.New(game, options) }, options.Err()
}

var generic = []Baseline{
	{Baseline: env.Baseline{
		Name: "random",
		Help: "any legal move, all equally likely",
		New:  func(*env.Game, *spec.Values) env.Player { return &random{} },
	}},
	{Baseline: env.Baseline{
		Name:    "mcts",
		Help:    "Monte Carlo tree search (UCT) with random playouts",
		Options: []spec.Option{{Name: "sims", Default: "1000", Help: "playouts a move"}},
		New:     newMCTS,
	}},
	{Baseline: env.Baseline{
		Name:    "alphabeta",
		Help:    "alpha-beta search with the game's evaluation, ties at random",
		Options: []spec.Option{{Name: "depth", Default: "4", Help: "plies to look ahead"}},
		New:     newAlphaBeta,
	}},
	{Baseline: env.Baseline{
		Name: "perfect",
		Help: "an optimal move, on a board that can be solved",
		Options: []spec.Option{
			{Name: "memory", Default: strconv.Itoa(solver.DefaultMegabytes), Help: "megabytes for the solver"},
		},
	}, prepare: preparePerfect},
	{Baseline: env.Baseline{
		Name: "expert",
		Help: "pretrained with search (or mcts, in a game with no policy), and the solver where it can prove a move",
	}, prepare: prepareExpert},
}

type random struct{ legal []env.Action }

func (r *random) Move(turn env.Turn) (env.Action, error) {
	r.legal = turn.State.Legal(r.legal[:0])
	return r.legal[turn.Rand.IntN(len(r.legal))], nil
}

// shuffledMoves puts the legal moves in dst in random order, so that taking the first of
// several equals is a fair draw among them.
func shuffledMoves(dst []env.Action, state env.State, rng *rand.Rand) []env.Action {
	moves := state.Legal(dst[:0])
	rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return moves
}
