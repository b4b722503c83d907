package envtest_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
)

// readable is a strip that reads its line, with one fault chosen by name.
type readable struct{ *strip }

func (r readable) Clone() env.State         { return readable{r.strip.Clone().(*strip)} }
func (r readable) CopyFrom(other env.State) { r.strip.CopyFrom(other.(readable).strip) }
func (r readable) Position() string         { return fmt.Sprintf("%05b %d", *r.taken, r.toMove) }

func (r readable) SetPosition(line string) error {
	_, err := fmt.Sscanf(line, "%b %d", r.taken, &r.toMove)
	switch {
	case r.fault == "seatless":
		r.toMove = 0
	case r.fault == "fussy" && r.full():
		return errors.New("the game is over")
	case r.fault == "credulous":
		return nil
	case r.fault == "brittle" && line == "":
		panic("no line")
	}
	return err
}

func readableStrip(t *testing.T, spec string) *env.Game {
	game, full := bare(t, spec), makeGame(t, spec)
	game.Start = func(rng *rand.Rand) env.State { return readable{full.Start(rng).(*strip)} }
	return game
}

func TestSoundReaderPasses(t *testing.T) {
	if err := envtest.Check(readableStrip(t, "strip")); err != nil {
		t.Error(err)
	}
}

func TestFaultyReadersFail(t *testing.T) {
	for fault, want := range map[string]string{
		"seatless":  "SetPosition gives another position: seat 0 is to move",
		"fussy":     "SetPosition refuses 11111",
		"credulous": "must be refused",
		"brittle":   `reading positions: SetPosition(""): panic: no line`,
	} {
		t.Run(fault, func(t *testing.T) { wantFault(t, readableStrip(t, "strip:fault="+fault), want) })
	}
}
