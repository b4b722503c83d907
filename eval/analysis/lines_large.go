package analysis

import (
	"cmp"
	"container/heap"
	"context"
	"slices"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/arena"
)

// A large board has too many lines to try them all, so a best-first search tries the likeliest first. The
// pretrained policy stands in for the opponent: each move adds that policy's surprise at it to the
// cost of a line, and a line costs less the better the policy thinks that it stands.

// valueWeight is how many nats of surprise a whole point of value makes up for.
const valueWeight = 30

// node is a line that has yet to be followed: a turn, and the opponent's next move.
type node struct {
	from           *env.Turn
	action         env.Action
	surprise, cost float32
}

// frontier is a heap, the cheapest first.
type frontier []node

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].cost < f[j].cost }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(x any)        { *f = append(*f, x.(node)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

type bestFirstSearch struct {
	*lineSearch
	// guide is nil if no pretrained policy fits.
	guide    env.Guide
	frontier frontier
	// dropped says that some nodes were let go to save memory.
	dropped bool
}

// bestFirst ends at the first line that beats the agent.
func (s *lineSearch) bestFirst(ctx context.Context, start env.Turn) error {
	b := &bestFirstSearch{lineSearch: s}
	if trained, err := policy.Pretrained(s.game, policy.Options{}); err == nil {
		b.guide = trained.NewGuide()
	}
	err := b.follow(ctx, start, 0)
	for err == nil && b.defeat.Start == nil && len(b.frontier) > 0 {
		next := heap.Pop(&b.frontier).(node)
		err = b.follow(ctx, arena.After(*next.from, next.action), next.surprise)
	}
	if err == nil && b.dropped && b.defeat.Start == nil {
		return errTooManyPositions
	}
	return err
}

// follow takes a line on to the opponent's next turn, and adds a node for each move there.
func (b *bestFirstSearch) follow(ctx context.Context, turn env.Turn, surprise float32) error {
	actions, err := b.expand(ctx, turn)
	if len(actions) == 0 {
		return err
	}
	if turn.State.ToMove() == b.Seat {
		for i := 0; i < len(actions) && err == nil && b.defeat.Start == nil; i++ {
			err = b.follow(ctx, arena.After(turn, actions[i]), surprise)
		}
		return err
	}

	logits, value := make([]float32, len(actions)), float32(0)
	if b.guide != nil {
		value = b.guide.Evaluate(turn.State, actions, logits)
	}
	top := slices.Max(logits)
	for i, action := range actions {
		total := surprise + top - logits[i]
		heap.Push(&b.frontier, node{from: &turn, action: action, surprise: total, cost: total - valueWeight*value})
	}
	b.trim()
	return ctx.Err()
}

// trim keeps the cheapest half of the nodes when they are too many. A sorted list is a heap.
func (b *bestFirstSearch) trim() {
	const most = 1 << 18
	if len(b.frontier) > most {
		slices.SortStableFunc(b.frontier, func(a, b node) int { return cmp.Compare(a.cost, b.cost) })
		clear(b.frontier[most/2:])
		b.frontier, b.dropped = b.frontier[:most/2], true
	}
}
