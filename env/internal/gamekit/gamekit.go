// Package gamekit holds what the built-in games share: bitboards,
// the frame of a baseline, and the race between a solver's workers. No proof's checker uses it.
package gamekit

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"sync"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// Members yields the set bits of a bitboard, in ascending order.
func Members[T ~int](words []uint64) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i, word := range words {
			for ; word != 0; word &= word - 1 {
				if !yield(T(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Indicator is how a plane shows a fact: 1 if it holds, and otherwise 0.
func Indicator(holds bool) float32 {
	var value int32
	if holds {
		value = 1
	}
	return float32(value)
}

// Choose is the binomial coefficient, for counts of positions that may not fit an integer.
func Choose(n, k int) float64 {
	ways := 1.0
	for i := range k {
		ways = ways * float64(n-i) / float64(i+1)
	}
	return ways
}

// OneSeat returns a baseline with no options that plays only that seat. Pick is asked only about
// unfinished positions with the seat to move.
func OneSeat(name string, seat env.Seat, pick func(env.Turn) env.Action, help string) env.Baseline {
	return env.Baseline{
		Name:  name,
		Help:  help,
		Seats: []env.Seat{seat},
		New:   func(game *env.Game, _ *spec.Values) env.Player { return oneSeat{game, name, seat, pick} },
	}
}

type oneSeat struct {
	game *env.Game
	name string
	seat env.Seat
	pick func(env.Turn) env.Action
}

func (p oneSeat) Move(turn env.Turn) (env.Action, error) {
	if turn.State.Outcome() != env.Ongoing {
		return 0, env.ErrGameOver
	}
	if turn.State.ToMove() != p.seat {
		return 0, fmt.Errorf("%s plays only the %s", p.name, p.game.Seats[p.seat])
	}
	return p.pick(turn), nil
}

// ErrOvertaken is what a worker of a [Race] returns when it sees that another has ended.
var ErrOvertaken = errors.New("another worker has ended")

// Race runs workers on one question, the first on the calling goroutine, and waits for them all.
// It returns the answer of one that has it, or else the first error that is not ErrOvertaken.
func Race[T any](workers int, run func(worker int) (T, error)) (answer T, err error) {
	answers, errs := make([]T, workers), make([]error, workers)
	var others sync.WaitGroup
	for i := 1; i < workers; i++ {
		others.Go(func() { answers[i], errs[i] = run(i) })
	}
	answers[0], errs[0] = run(0)
	others.Wait()
	if i := slices.Index(errs, nil); i >= 0 {
		return answers[i], nil
	}
	return answer, cmp.Or(slices.DeleteFunc(errs, func(err error) bool { return errors.Is(err, ErrOvertaken) })...)
}
