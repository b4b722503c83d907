// Package rules registers Pig, the example of a game with dice. See docs/dice.md.
package rules

import (
	"fmt"
	"math/rand/v2"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

func init() {
	env.Register(env.Definition{
		Name:      "pig",
		Title:     "Pig",
		Rules:     "Roll a die as often as you dare, and hold to keep the sum. A 1 loses the turn's points. The first to reach the goal wins.",
		Options:   []spec.Option{{Name: "goal", Default: "100", Help: "points that win, 2 to 200"}},
		Baselines: []env.Baseline{{Name: "twenty", Help: "holds at 20", New: func(*env.Game, *spec.Values) env.Player { return holdAt(20) }}},
		New: func(options *spec.Values) (*env.Game, error) {
			goal := options.Int("goal", 2, 200)
			return &env.Game{
				Seats: [2]string{"first", "second"},
				Moves: []string{"roll", "hold"},
				Rolls: []string{"1", "2", "3", "4", "5", "6"},
				Rows:  1, Cols: 1, Planes: []string{"mover", "opponent", "turn"},
				Start: func(*rand.Rand) env.State { return &state{goal: goal} },
			}, nil
		},
	})
}

const roll, hold = 0, 1

var die = []float64{1.0 / 6, 1.0 / 6, 1.0 / 6, 1.0 / 6, 1.0 / 6, 1.0 / 6}

type state struct {
	goal, turn int
	points     [2]int
	toMove     env.Seat
	rolling    bool
}

func (s *state) ToMove() env.Seat         { return s.toMove }
func (s *state) Clone() env.State         { return new(*s) }
func (s *state) CopyFrom(other env.State) { *s = *other.(*state) }

// Outcome spares the winner the last hold.
func (s *state) Outcome() env.Outcome {
	if s.points[s.toMove]+s.turn >= s.goal {
		return env.Win(s.toMove)
	}
	return env.Ongoing
}

func (s *state) Legal(dst []env.Action) []env.Action {
	switch {
	case s.Outcome() != env.Ongoing:
		return dst
	case s.turn == 0:
		return append(dst, roll)
	default:
		return append(dst, roll, hold)
	}
}

func (s *state) Play(action env.Action) {
	if s.rolling = action == roll; !s.rolling {
		s.points[s.toMove] += s.turn
		s.turn, s.toMove = 0, s.toMove.Other()
	}
}

// The next two methods make the state env.Chance.

func (s *state) Odds() []float64 {
	if s.rolling {
		return die
	}
	return nil
}

func (s *state) Roll(outcome int) {
	s.rolling = false
	if pips := outcome + 1; pips > 1 {
		s.turn += pips
	} else {
		s.turn, s.toMove = 0, s.toMove.Other()
	}
}

func (s *state) Observe(dst []float32) {
	for plane, points := range [...]int{s.points[s.toMove], s.points[s.toMove.Other()], s.turn} {
		dst[plane] = min(1, float32(points)/float32(s.goal))
	}
}

func (s *state) String() string {
	return fmt.Sprintf("first %d, second %d, this turn %d\n", s.points[0], s.points[1], s.turn)
}

// The next three make it env.Keyed, for the table and the solver.

func (s *state) Key(dst []uint64, _ int) []uint64 {
	key := s.points[0] | s.points[1]<<8 | s.turn<<16 | int(s.toMove)<<24
	if s.rolling {
		key |= 1 << 25
	}
	return append(dst, uint64(key))
}

func (s *state) SetKey(words []uint64) {
	key := int(words[0])
	s.points, s.turn = [2]int{key & 0xff, key >> 8 & 0xff}, key>>16&0xff
	s.toMove, s.rolling = env.Seat(key>>24&1), key>>25 == 1
}

func (s *state) Position() string {
	return fmt.Sprintf("%d %d %d %d %t", s.points[0], s.points[1], s.turn, s.toMove, s.rolling)
}

type holdAt int

func (h holdAt) Move(turn env.Turn) (env.Action, error) {
	if turn.State.(*state).turn >= int(h) {
		return hold, nil
	}
	return roll, nil
}
