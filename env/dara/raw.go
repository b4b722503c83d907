package dara

import (
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
)

const (
	rawOwnPlane = iota
	rawEnemyPlane
	rawEmptyPlane
	rawXToMovePlane
	rawDroppingPlane
	rawDropsLeftPlane
	rawCapturePendingPlane
	rawQuietPlane
	rawPlaneCount
)

var rawPlaneNames = [rawPlaneCount]string{
	rawOwnPlane: "own", rawEnemyPlane: "enemy", rawEmptyPlane: "empty", rawXToMovePlane: "x_to_move",
	rawDroppingPlane: "dropping", rawDropsLeftPlane: "drops_left",
	rawCapturePendingPlane: "capture_pending", rawQuietPlane: "quiet",
}

func (v *variant) rawEncoder() env.Encoder {
	planes := rawPlaneNames[:]
	if !v.reverse {
		planes = slices.Concat(planes, barredPlaneNames)
	}
	return env.Encoder{
		Name:    env.RawEncoder,
		Version: 1,
		Planes:  planes,
		Observe: func(s env.State, dst []float32) { s.(*state).observeRaw(dst, len(planes)) },
	}
}

func (s *state) observeRaw(dst []float32, stride int) {
	if stride > rawPlaneCount {
		clear(dst)
		s.observeBarred(dst, stride)
	}
	v := s.variant
	everywhere := [rawPlaneCount]float32{
		rawXToMovePlane:  gamekit.Indicator(s.toMove == xSeat),
		rawDroppingPlane: gamekit.Indicator(s.phase == dropping),
		// The pieces in hand are not on the board, and their number differs from game to game.
		rawDropsLeftPlane:      share(s.dropsLeft(), 2*v.pieces),
		rawCapturePendingPlane: gamekit.Indicator(s.phase == capturing),
		rawQuietPlane:          share(s.quiet, v.quietLimit),
	}
	// A cell has one of three sets of planes, so each is a copy, with no branch.
	kinds := [3][rawPlaneCount]float32{everywhere, everywhere, everywhere}
	kinds[0][rawEmptyPlane], kinds[1][rawOwnPlane], kinds[2][rawEnemyPlane] = 1, 1, 1
	own, enemy := s.placed[s.toMove], s.placed[s.toMove.Other()]
	for row := range v.rows {
		owns, enemies := own.row(row), enemy.row(row)
		for range v.cols {
			*(*[rawPlaneCount]float32)(dst) = kinds[owns&1+2*(enemies&1)]
			dst, owns, enemies = dst[stride:], owns>>1, enemies>>1
		}
	}
}
