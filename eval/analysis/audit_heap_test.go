package analysis

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// pile is the game "heap", one to solve by hand. A move takes one stone or two and the last stone wins, so
// the seat to move loses if and only if the stones are a multiple of three.
type pile struct {
	stones int
	toMove env.Seat
}

const takeOne, takeTwo env.Action = 0, 1

func (h *pile) ToMove() env.Seat        { return h.toMove }
func (h *pile) Observe([]float32)       {}
func (h *pile) Clone() env.State        { return new(*h) }
func (h *pile) CopyFrom(from env.State) { *h = *from.(*pile) }
func (h *pile) String() string          { return strings.Repeat("o", h.stones) }
func (h *pile) Position() string        { return strconv.Itoa(h.stones) }
func (h *pile) Play(action env.Action)  { *h = pile{h.stones - 1 - int(action), h.toMove.Other()} }
func (h *pile) SetKey(key []uint64)     { *h = pile{int(key[0] / 2), env.Seat(key[0] % 2)} }

func (h *pile) Key(dst []uint64, _ int) []uint64 {
	return append(dst, uint64(2*h.stones+int(h.toMove)))
}

func (h *pile) Outcome() env.Outcome {
	if h.stones == 0 {
		return env.Win(h.toMove.Other())
	}
	return env.Ongoing
}

func (h *pile) Legal(dst []env.Action) []env.Action {
	return append(dst, []env.Action{takeOne, takeTwo}[:min(2, h.stones)]...)
}

// heapPlayer takes two stones when it says so, and counts in heapPlayersOpen until it is closed.
type heapPlayer struct{ takesTwo func(stones int) bool }

var heapPlayersOpen int

func (heapPlayer) Close() { heapPlayersOpen-- }

func (p heapPlayer) Move(turn env.Turn) (env.Action, error) {
	if p.takesTwo(turn.State.(*pile).stones) {
		return takeTwo, nil
	}
	return takeOne, nil
}

func init() {
	baseline := func(name string, takesTwo func(stones int) bool) env.Baseline {
		return env.Baseline{Name: name, New: func(*env.Game, *spec.Values) env.Player {
			heapPlayersOpen++
			return heapPlayer{takesTwo}
		}}
	}
	ownDice := env.Rand(1)
	env.Register(env.Definition{
		Name:    "heap",
		Options: []spec.Option{{Name: "least", Default: "7"}, {Name: "spread", Default: "1"}},
		New: func(options *spec.Values) (*env.Game, error) {
			least, spread := options.Int("least", 1, 100), options.Int("spread", 1, 100)
			return &env.Game{
				Seats: [2]string{"first", "second"}, Moves: []string{"one", "two"}, RandomStart: spread > 1,
				Start: func(rng *rand.Rand) env.State { return &pile{stones: least + rng.IntN(spread)} },
			}, options.Err()
		},
		Baselines: []env.Baseline{
			baseline("timid", func(int) bool { return false }),
			baseline("wise", func(stones int) bool { return stones%3 == 2 }),
			baseline("rash", func(int) bool { return true }),
			baseline("fickle", func(stones int) bool { return stones > 1 && ownDice.IntN(2) == 0 }),
		},
	})
}
