package dara

// This file holds the variant reverse=false, in which a seat may not undo its last slide: what
// that adds to the legal moves, the key, the position's line and the raw planes.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/notation"
)

// slide numbers a spot and a direction, from 1. With reverse=false a state holds the one that would
// undo each seat's last.
type slide uint16

const noSlide slide = 0

func slideOf(from spot, direction kind) slide { return 1 + slide(from)*directions + slide(direction) }

// from is far off the board for noSlide.
func (s slide) from() spot      { return spot((s - 1) / directions) }
func (s slide) direction() kind { return kind((s - 1) % directions) }
func (s slide) to() spot        { return s.from().toward(s.direction()) }

func (s slide) String() string {
	if s == noSlide {
		return "none"
	}
	return s.from().String() + "-" + s.to().String()
}

func (k kind) opposite() kind { return directions - 1 - k }

// bar forbids a slide as a line of four would.
func (p *lineMasks) bar(s slide) {
	if s != noSlide {
		p.four[s.direction()] |= only(s.to())
	}
}

// barredKey is the last word of a key.
func (s *state) barredKey(symmetry int) (word uint64) {
	for seat, barred := range s.barred {
		if v := s.variant; barred != noSlide && symmetry > 0 {
			image := v.keys.symmetries[symmetry-1].Actions[v.action(barred.from(), barred.direction())]
			barred = slideOf(v.spots[image/actionKinds], kind(image%actionKinds))
		}
		word |= uint64(barred) << (16 * seat)
	}
	return word
}

// barredFields are in a position's line if reverse is false.
var barredFields = [2]string{xSeat: "x_barred", oSeat: "o_barred"}

func (s *state) readBarred(seat env.Seat, fields *notation.Fields) error {
	text := fields.Text(barredFields[seat])
	if text == noSlide.String() {
		return nil
	}
	origin, destination, _ := strings.Cut(text, "-")
	from, fromOK := s.variant.parse(origin)
	to, toOK := s.variant.parse(destination)
	direction := slices.Index(steps[:], step{to.row() - from.row(), to.col() - from.col()})
	if !fromOK || !toOK || direction < 0 || s.phase == dropping || !s.placed[seat].has(from) || s.placed[seat].has(to) {
		return fmt.Errorf("%s=%.20s: must be none or, after the drops, the slide that would take a piece of %s back",
			barredFields[seat], text, seatNames[seat])
	}
	s.barred[seat] = slideOf(from, kind(direction))
	return nil
}

var barredPlaneNames = []string{"own_barred_from", "own_barred_to", "enemy_barred_from", "enemy_barred_to"}

// observeBarred marks those planes, which follow the other raw ones.
func (s *state) observeBarred(dst []float32, planes int) {
	for i, seat := range []env.Seat{s.toMove, s.toMove.Other()} {
		if barred := s.barred[seat]; barred != noSlide {
			for end, at := range []spot{barred.from(), barred.to()} {
				dst[(at.row()*s.variant.cols+at.col())*planes+rawPlaneCount+2*i+end] = 1
			}
		}
	}
}
