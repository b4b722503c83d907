package baselines

import (
	"context"
	"errors"
	"runtime"
	"testing"

	"github.com/pounce/pounce/env"
)

// wide is a game of two moves, each one of thousands, that calls played at every move.
type wide struct {
	plies  int
	played func()
}

func (w *wide) ToMove() env.Seat         { return env.Seat(w.plies % 2) }
func (w *wide) Play(env.Action)          { w.plies++; w.played() }
func (w *wide) Observe([]float32)        {}
func (w *wide) Clone() env.State         { return new(*w) }
func (w *wide) CopyFrom(other env.State) { *w = *other.(*wide) }
func (w *wide) String() string           { return "" }

const wideMoves = 2500

func (w *wide) Outcome() env.Outcome {
	if w.plies == 2 {
		return env.Draw
	}
	return env.Ongoing
}

func (w *wide) Legal(dst []env.Action) []env.Action {
	for action := range wideMoves * min(1, 2-w.plies) {
		dst = append(dst, env.Action(action))
	}
	return dst
}

func TestAFullTreeAndItsGarbageKeepToTheStatedMemory(t *testing.T) {
	state := &wide{played: func() {}}
	player := &mcts{simulations: 2 * wideMoves, state: state.Clone()}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := player.Move(env.Turn{State: state, Rand: env.Rand(1)})
	runtime.ReadMemStats(&after)
	if taken := (after.TotalAlloc - before.TotalAlloc) >> 20; err != nil || len(player.nodes) < mostNodes-wideMoves || taken > 128 {
		t.Errorf("%d nodes took %d MiB, with the error %v", len(player.nodes), taken, err)
	}
}

func TestSearchesStopWithinAPositionOfTheirContextsEnd(t *testing.T) {
	history := [2][]int64{make([]int64, wideMoves), make([]int64, wideMoves)}
	for _, player := range []env.Player{&mcts{simulations: maxSimulations, state: new(wide)}, &alphaBeta{depth: 2, history: history}} {
		ctx, cancel := context.WithCancel(t.Context())
		moves := 0
		state := &wide{played: func() { moves++; cancel() }}
		if _, err := player.Move(env.Turn{State: state, Rand: env.Rand(1)}.WithContext(ctx)); !errors.Is(err, context.Canceled) || moves > 2 {
			t.Errorf("%T ended with %v after %d moves", player, err, moves)
		}
	}
}
