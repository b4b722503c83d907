package policy

import (
	"context"
	"slices"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// NewGuide returns the agent as a guide for a prover, on one goroutine. A trained agent guides by
// its network or table, with no search. Any other only points to the move that it would play.
// Give the guide's Close, if it has one, a call when the prover is done with.
func (a *Agent) NewGuide() env.Guide {
	if a.Checkpoint == nil {
		return &moveGuide{agent: a, turn: env.Turn{Rand: env.Rand(1)}}
	}
	return a.newEvaluator(learned.NewInt8Network)
}

// newEvaluator reads the checkpoint, by withPolicy if it is a network that has a policy.
func (a *Agent) newEvaluator(withPolicy func(*env.Game, *inference.Network) *learned.Network) env.Guide {
	switch {
	case a.Checkpoint.Table != nil:
		return learned.NewTable(a.shown, a.Checkpoint.Table)
	case a.Checkpoint.Network.Architecture.Head == inference.ValueHead:
		return learned.NewRater(a.shown, a.Checkpoint.Network)
	default:
		return withPolicy(a.shown, a.Checkpoint.Network)
	}
}

// moveGuide has no opinion where its agent fails, since a guide changes no result.
type moveGuide struct {
	agent  *Agent
	player env.Player
	failed bool
	turn   env.Turn
}

func (g *moveGuide) Evaluate(state env.State, legal []env.Action, logits []float32) float32 {
	clear(logits)
	if g.failed || !slices.Contains(g.agent.Seats(), state.ToMove()) {
		return 0
	}
	action, err := g.move(state)
	g.failed = err != nil
	if at := slices.Index(legal, action); at >= 0 && !g.failed {
		logits[at] = 1
	}
	return 0
}

func (g *moveGuide) move(state env.State) (env.Action, error) {
	if g.player == nil {
		g.player = g.agent.NewPlayer()
	}
	g.turn.State, g.turn.Start = state, state
	if keyed, ok := state.(env.Keyed); ok {
		g.turn.Position = keyed.Position()
	}
	return g.player.Move(g.turn)
}

// Until makes the agent give up its searches when ctx ends.
func (g *moveGuide) Until(ctx context.Context) { g.turn = g.turn.WithContext(ctx) }

func (g *moveGuide) Close() { Close(g.player) }
