package envtest_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	_ "github.com/pounce/pounce/docs/pig/rules"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
)

// tug is a rope that a seat pulls left or right, and then the wind does. The seat whose turn takes it to an end wins.
type tug struct {
	at      int
	toMove  env.Seat
	rolling bool
	fault   string
	seed    uint64
}

const tugEnd = 3

var tugOdds = map[string][]float64{"short": {1}, "light": {0.5, 0.4}, "negative": {1.5, -0.5}, "leaning": {0.25, 0.75}, "": {0.5, 0.5}}

func tugGame(fault string) *env.Game {
	return &env.Game{
		Seats: [2]string{"a", "b"}, Moves: []string{"left", "right"}, Rolls: []string{"west", "east"}, Rows: 1, Cols: 2, Planes: []string{"rope"},
		Symmetries: []env.Symmetry{{Cells: []int{1, 0}, Actions: []env.Action{1, 0}}},
		Start:      func(rng *rand.Rand) env.State { return &tug{rolling: true, fault: fault, seed: rng.Uint64()} },
	}
}

func (s *tug) ToMove() env.Seat         { return s.toMove }
func (s *tug) Clone() env.State         { return new(*s) }
func (s *tug) CopyFrom(other env.State) { *s = *other.(*tug) }
func (s *tug) String() string           { return fmt.Sprint(s.at) }
func (s *tug) Position() string         { return s.String() }
func (s *tug) Observe(dst []float32)    { dst[0], dst[1] = float32(s.at)/8, float32(-s.at)/8 }

func (s *tug) Outcome() env.Outcome {
	if max(s.at, -s.at) >= tugEnd {
		return env.Win(s.toMove)
	}
	return env.Ongoing
}

func (s *tug) refuseIfRolling() {
	if s.Odds() != nil {
		panic("a roll is due")
	}
}

func (s *tug) Evaluate() int { s.refuseIfRolling(); return 0 }

func (s *tug) Legal(dst []env.Action) []env.Action {
	if s.refuseIfRolling(); s.Outcome() != env.Ongoing {
		return dst
	}
	return append(dst, 0, 1)
}

func (s *tug) Play(action env.Action) {
	s.refuseIfRolling()
	if s.fault == "seeded" {
		s.seed = env.Seed(s.seed)
		action = env.Action(s.seed & 1)
	}
	s.at, s.rolling = s.at+2*int(action)-1, true
}

func (s *tug) Odds() []float64 {
	switch {
	case s.fault == "afterlife" && s.Outcome() != env.Ongoing:
	case !s.rolling || s.Outcome() != env.Ongoing:
		return nil
	case s.fault == "wasteful":
		return []float64{0.5, 0.5}
	case tugOdds[s.fault] != nil:
		return tugOdds[s.fault]
	}
	return tugOdds[""]
}

var looseDice = env.Rand(1)

func (s *tug) Roll(outcome int) {
	if s.fault == "loose" && s.at != 0 {
		outcome = looseDice.IntN(2)
	}
	s.at, s.toMove, s.rolling = s.at+2*outcome-1, s.toMove.Other(), false
}

func (s *tug) Key(dst []uint64, symmetry int) []uint64 {
	rolling := uint64(0)
	if s.rolling && s.fault != "forgetful" {
		rolling = 1
	}
	return append(dst, uint64(s.at*(1-2*symmetry)), uint64(s.toMove), rolling)
}

func (s *tug) SetKey(key []uint64) {
	s.at, s.toMove = int(key[0]), env.Seat(key[1])
	if s.fault != "forgetful" {
		s.rolling = key[2] == 1
	}
}

// plainTug has no keys.
type plainTug struct{ env.Chance }

func (s plainTug) Clone() env.State         { return plainTug{s.Chance.Clone().(env.Chance)} }
func (s plainTug) CopyFrom(other env.State) { s.Chance.CopyFrom(other.(plainTug).Chance) }

func plainTugGame(fault string) *env.Game {
	game := tugGame(fault)
	game.Start = func(rng *rand.Rand) env.State { return plainTug{tugGame(fault).Start(rng).(env.Chance)} }
	return game
}

func TestSoundDicePass(t *testing.T) {
	for _, game := range []*env.Game{makeGame(t, "pig"), tugGame(""), plainTugGame("")} {
		if err := envtest.Check(game); err != nil {
			t.Error(err)
		}
	}
}

func TestFaultyDiceFail(t *testing.T) {
	for fault, want := range map[string]string{
		"short":     "1 Odds for 2 Rolls",
		"light":     "must add up to 1",
		"negative":  "none below 0",
		"afterlife": "over, but Odds is not nil",
		"wasteful":  "must not allocate",
		"loose":     "st has two results",
		"seeded":    "as if the state hid a seed",
		"forgetful": "a roll is due in only one",
		"leaning":   "does not lead to the image",
	} {
		t.Run(fault, func(t *testing.T) { wantFault(t, tugGame(fault), want) })
	}
	wantFault(t, plainTugGame("leaning"), "in the image")

	type withGenerator struct {
		env.Chance
		dice [1]*rand.PCG
	}
	for want, spoil := range map[string]func(*env.Game){
		"no space":            func(g *env.Game) { g.Rolls[0] = "1 2" },
		"two rolls are named": func(g *env.Game) { g.Rolls[0] = "East" },
		"methods Odds":        func(g *env.Game) { g.Start = bare(t, "strip").Start },
		"holds a rand.PCG": func(g *env.Game) {
			g.Start = func(*rand.Rand) env.State { return withGenerator{&tug{}, [1]*rand.PCG{}} }
		},
	} {
		game := tugGame("")
		spoil(game)
		wantFault(t, game, want)
	}
}
