package eval

import (
	"cmp"
	"container/heap"
	"context"
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// A large board has too many lines to try them all, so a hunt tries the likeliest first. Each of
// the opponent's moves adds to the cost of a line the surprise of the pretrained policy at it,
// and a line costs less the better that policy thinks it stands. Where it stands well, the solver
// is asked whether the agent has already gone wrong; if so, perfect play finishes the game.
func knob(name string, usual float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		return v
	}
	return usual
}

var (
	// valueWeight is the cost, in nats, of a value of -1 for the opponent.
	valueWeight = knob("VW", 6)
	// doubtful is the opponent's value above which the solver is asked, and checkPositions how far it looks.
	doubtful, checkPositions = knob("DB", -0.6), int(knob("CP", 100))
)

// lead is a line that has yet to be followed: a turn, and the opponent's next move if it is to move.
type lead struct {
	from           *env.Turn
	action         env.Action
	surprise, cost float64
}

// leads is a heap, the cheapest first.
type leads []lead

func (l leads) Len() int           { return len(l) }
func (l leads) Less(i, j int) bool { return l[i].cost < l[j].cost }
func (l leads) Swap(i, j int)      { l[i], l[j] = l[j], l[i] }
func (l *leads) Push(x any)        { *l = append(*l, x.(lead)) }

func (l *leads) Pop() any {
	last := (*l)[len(*l)-1]
	*l = (*l)[:len(*l)-1]
	return last
}

type hunter struct {
	*exhaustion
	promised solver.Result
	// guide is nil if no pretrained policy fits.
	guide  env.Guide
	prover env.Prover
	leads  leads
	// dropped says that some leads were let go to save memory.
	dropped bool
}

// hunt is [exhaustion.search] for a large board. It ends at the first line that beats the agent.
func (e *exhaustion) hunt(ctx context.Context, start env.State, promised solver.Result) (err error) {
	h := &hunter{exhaustion: e, promised: promised}
	newGuide := policy.PretrainedGuide(e.game)
	if newGuide != nil {
		h.guide = newGuide()
	}
	h.prover, err = solver.NewProver(e.game, env.ProverSettings{Megabytes: solver.DefaultMegabytes, NewGuide: newGuide})
	if err == nil {
		err = h.follow(ctx, env.Turn{State: start.Clone(), Start: start}, 0)
	}
	for err == nil && h.beating.Start == nil && len(h.leads) > 0 {
		next := heap.Pop(&h.leads).(lead)
		err = h.follow(ctx, after(*next.from, next.action), next.surprise)
	}
	if err == nil && h.dropped {
		return errTooManyPositions
	}
	return err
}

func after(turn env.Turn, action env.Action) env.Turn {
	next := env.Turn{State: turn.State.Clone(), Start: turn.Start, Position: turn.Position, Moves: append(slices.Clip(turn.Moves), action)}
	next.State.Play(action)
	return next
}

// follow takes a line on to the opponent's next turn, and adds a lead for each move there.
func (h *hunter) follow(ctx context.Context, turn env.Turn, surprise float64) error {
	if outcome := turn.State.Outcome(); outcome != env.Ongoing {
		if solver.ResultOf(outcome, h.Seat) < h.promised {
			h.beating = turn
		}
		return nil
	}
	if h.beating.Start != nil || !h.seen.insert(turn.State) {
		return nil
	}
	if h.searched >= h.Positions {
		return errTooManyPositions
	}
	h.searched++
	actions, err := h.continuations(ctx, turn)
	if turn.State.ToMove() == h.Seat {
		for i := 0; i < len(actions) && err == nil; i++ {
			err = h.follow(ctx, after(turn, actions[i]), surprise)
		}
		return err
	}

	chances, value := make([]float32, len(actions)), float32(0)
	if h.guide != nil {
		value = h.guide.Evaluate(turn.State, actions, chances)
	}
	if float64(value) > doubtful {
		if err := h.check(ctx, turn); err != nil {
			return err
		}
	}
	inference.Softmax(chances)
	for i, action := range actions {
		total := surprise - math.Log(float64(chances[i])/float64(slices.Max(chances)))*knob("SW", 1) + knob("DW", 0)
		heap.Push(&h.leads, lead{from: &turn, action: action, surprise: total, cost: total - valueWeight*float64(value)})
	}
	h.trim()
	return ctx.Err()
}

// check finishes the game if the solver can soon show that the agent has gone wrong.
func (h *hunter) check(ctx context.Context, turn env.Turn) error {
	answer, solved, err := solver.Attempt(ctx, h.game, h.prover, turn.State, env.Question{Positions: checkPositions, OutcomeOnly: true})
	if !solved || solver.ResultOf(answer.Outcome, h.Seat) >= h.promised {
		return err
	}
	turn.State, turn.Moves, turn.Rand = turn.State.Clone(), slices.Clone(turn.Moves), h.rng
	h.beating, err = h.punish(ctx, h.player, turn)
	return err
}

// trim keeps the cheapest half of the leads when they are too many. A sorted list is a heap.
func (h *hunter) trim() {
	const most = 1 << 18
	if len(h.leads) > most {
		slices.SortStableFunc(h.leads, func(a, b lead) int { return cmp.Compare(a.cost, b.cost) })
		clear(h.leads[most/2:])
		h.leads, h.dropped = h.leads[:most/2], true
	}
}
