package circlecat

import (
	"slices"

	"github.com/pounce/pounce/env"
)

const (
	rawFreePlane = iota
	rawBlockedPlane
	rawCatPlane
	rawCatToMovePlane
	// Only a game with eats has this plane.
	rawEatsLeftPlane
	rawPlaneCount
)

var rawPlaneNames = [rawPlaneCount]string{
	rawFreePlane: "free", rawBlockedPlane: "blocked", rawCatPlane: "cat",
	rawCatToMovePlane: "cat_to_move", rawEatsLeftPlane: "eats_left",
}

func (b *board) rawPlanes() int {
	if b.hasEats {
		return rawPlaneCount
	}
	return rawEatsLeftPlane
}

func (b *board) rawEncoder() env.Encoder {
	return env.Encoder{
		Name:    env.RawEncoder,
		Version: 1,
		Planes:  slices.Clone(rawPlaneNames[:b.rawPlanes()]),
		Observe: func(s env.State, dst []float32) { s.(*state).observeRaw(dst) },
		Focus:   rawPlaneNames[rawCatPlane],
	}
}

func (s *state) observeRaw(dst []float32) {
	b := s.board
	everywhere := [rawPlaneCount]float32{rawCatToMovePlane: float32(s.toMove), rawEatsLeftPlane: s.eatsLeftValue()}
	count := b.rawPlanes()
	for cell, at := range b.spots {
		planes := dst[cell*count:][:count]
		copy(planes, everywhere[:])
		switch {
		case s.cats.has(at):
			planes[rawCatPlane] = 1
		case s.open.has(at):
			planes[rawFreePlane] = 1
		default:
			planes[rawBlockedPlane] = 1
		}
	}
}
