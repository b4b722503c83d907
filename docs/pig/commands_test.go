//go:build !js

package main

import (
	"math/rand/v2"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"pig": main}) }

func TestCommands(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }

// strict is a short Pig that panics if it is asked for moves while a roll is due.
type strict struct{ dicey }

type dicey interface {
	env.Chance
	env.Keyed
}

func init() {
	env.Register(env.Definition{Name: "strict", Title: "Strict Pig", New: func(*spec.Values) (*env.Game, error) {
		pig := must(env.Make("pig:goal=12"))
		return &env.Game{
			Seats: pig.Seats, Moves: pig.Moves, Rolls: pig.Rolls, Rows: pig.Rows, Cols: pig.Cols, Planes: pig.Planes,
			Start: func(rng *rand.Rand) env.State { return strict{pig.Start(rng).(dicey)} },
		}, nil
	}})
}

func (s strict) Clone() env.State                    { return strict{s.dicey.Clone().(dicey)} }
func (s strict) CopyFrom(other env.State)            { s.dicey.CopyFrom(other.(strict).dicey) }
func (s strict) Legal(dst []env.Action) []env.Action { return s.toMove().Legal(dst) }
func (s strict) Play(action env.Action)              { s.toMove().Play(action) }

func (s strict) toMove() env.State {
	if s.Odds() != nil {
		panic("a roll is due")
	}
	return s.dicey
}
