package dara

// The standard encoder, which shows the board to the seat to move. docs/games/dara.md defines
// each plane. They come in quads, because one instruction writes four values: four bitboards are
// woven into a nibble for each cell, and a table turns the nibble into its quad.

import (
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
)

var planeNames = [...]string{
	"own", "own_in_three", "own_gap", "own_can_make_three",
	"enemy", "enemy_in_three", "enemy_gap", "enemy_can_make_three",
	"own_can_slide", "enemy_can_slide", "own_can_drop", "enemy_can_drop",
	"empty", "dropping", "drops_left", "slides_first",
	"capture_pending", "quiet", "own_count", "enemy_count",
	"own_tightness", "enemy_tightness", "own_tightness_after", "enemy_tightness_after",
	"own_threats", "enemy_threats", "own_threats_after", "enemy_threats_after",
	"own_threats_up", "enemy_threats_up", "three_up", "own_threats_left", "enemy_threats_left", "three_left",
	"own_threats_right", "enemy_threats_right", "three_right", "own_threats_down", "enemy_threats_down", "three_down",
}

type quad = [4]float32

// nibbleQuads turns four bits into four values, and spread moves bit i of a byte to nibble i.
var nibbleQuads, spread = func() (quads [16]quad, spread [256]uint32) {
	for nibble := range quads {
		for i := range quads[nibble] {
			quads[nibble][i] = float32(nibble >> i & 1)
		}
	}
	for row := range spread {
		for col := range maxSide {
			spread[row] |= uint32(row>>col&1) << (4 * col)
		}
	}
	return quads, spread
}()

// marks are the cells that are 1 in each plane of a quad.
type marks [4]cellSet

// nibbles returns one nibble for each cell of a row, with a bit for each plane.
func (m *marks) nibbles(row int) uint32 {
	return spread[m[0].row(row)] | spread[m[1].row(row)]<<1 | spread[m[2].row(row)]<<2 | spread[m[3].row(row)]<<3
}

// marksOf returns a seat's own quad, and where it could slide from and drop.
func (s *state) marksOf(seat env.Seat) (lines marks, movers, drops cellSet) {
	var p lineMasks
	pieces := s.placed[seat]
	p.scan(pieces, s.empty())
	gaps := p.gaps()
	p.bar(s.barred[seat])
	movers, intoThree := p.movers()
	if s.phase == dropping {
		drops = p.drops(s.variant)
	}
	return marks{pieces, inThrees(pieces), gaps, intoThree}, movers, drops
}

func (s *state) Observe(dst []float32) {
	v, ownPieces, enemyPieces := s.variant, s.placed[s.toMove], s.placed[s.toMove.Other()]
	own, ownMovers, ownDrops := s.marksOf(s.toMove)
	enemy, enemyMovers, enemyDrops := s.marksOf(s.toMove.Other())
	mobility := marks{ownMovers, enemyMovers, ownDrops, enemyDrops}

	inDrops, dropsLeft := gamekit.Indicator(s.phase == dropping), share(s.dropsLeft(), 2*v.pieces)
	slidesFirst := gamekit.Indicator(s.phase == dropping && s.toMove == xSeat)
	byEmptiness := [2]quad{{0, inDrops, dropsLeft, slidesFirst}, {1, inDrops, dropsLeft, slidesFirst}}
	counts := quad{
		gamekit.Indicator(s.phase == capturing), share(s.quiet, v.quietLimit),
		share(ownPieces.count(), v.pieces), share(enemyPieces.count(), v.pieces),
	}
	tightness := quad{s.tightness(s.toMove, ownDrops, s.dropsLeft()), s.tightness(s.toMove.Other(), enemyDrops, s.dropsLeft())}

	rest := dst
	for row := range v.rows {
		ownRow, enemyRow, mobilityRow, emptyRow := own.nibbles(row), enemy.nibbles(row), mobility.nibbles(row), s.empty().row(row)
		for range v.cols {
			cell := rest[:len(planeNames)]
			*(*quad)(cell[0:]) = nibbleQuads[ownRow&15]
			*(*quad)(cell[4:]) = nibbleQuads[enemyRow&15]
			*(*quad)(cell[8:]) = nibbleQuads[mobilityRow&15]
			*(*quad)(cell[12:]) = byEmptiness[emptyRow&1]
			*(*quad)(cell[16:]) = counts
			*(*quad)(cell[20:]) = tightness
			clear(cell[threatPlanes:])
			ownRow, enemyRow, mobilityRow, emptyRow = ownRow>>4, enemyRow>>4, mobilityRow>>4, emptyRow>>1
			rest = rest[len(planeNames):]
		}
	}
	s.observeDrops(dst, ownDrops, enemyDrops)
	s.observeThreats(dst, ownDrops)
}

func (v *variant) planesAt(observation []float32, at spot) []float32 {
	return observation[(at.row()*v.cols+at.col())*len(planeNames):]
}

func share(part, whole int) float32 { return float32(part) / float32(whole) }
