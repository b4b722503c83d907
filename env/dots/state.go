package dots

import (
	"math/bits"

	"github.com/pounce/pounce/env"
)

type boxSet [(maxBoxes + 63) / 64]uint64

func (s *boxSet) add(b box)      { s[b>>6] |= 1 << (b & 63) }
func (s *boxSet) has(b box) bool { return s[b>>6]>>(b&63)&1 != 0 }

type state struct {
	grid      *grid
	toMove    env.Seat
	scores    [2]uint8
	linesLeft uint16
	// images holds drawn under each symmetry, if the lines fit one word, so that a key costs
	// one load.
	images [maxImages]uint64
	drawn  lineSet
	// owned serves only the drawing. A key does not hold it.
	owned [2]boxSet
}

func newState(g *grid) *state { return &state{grid: g, linesLeft: uint16(len(g.lines))} }

func (s *state) ToMove() env.Seat { return s.toMove }
func (s *state) Lead() int        { return int(s.scores[0]) - int(s.scores[1]) }
func (s *state) Evaluate() int    { return s.Lead() }
func (s *state) boxesLeft() int   { return s.grid.boxes - int(s.scores[0]) - int(s.scores[1]) }

func (s *state) CopyFrom(other env.State) { *s = *other.(*state) }
func (s *state) Clone() env.State         { return new(*s) }

func (s *state) Outcome() env.Outcome {
	if s.linesLeft > 0 {
		return env.Ongoing
	}
	return env.OutcomeOfLead(s.Lead())
}

func (s *state) Legal(dst []env.Action) []env.Action {
	for i, all := range s.grid.all[:s.grid.words] {
		for open := all &^ s.drawn[i]; open != 0; open &= open - 1 {
			dst = append(dst, env.Action(i*64+bits.TrailingZeros64(open)))
		}
	}
	return dst
}

func (s *state) Play(action env.Action) {
	l := &s.grid.lines[action]
	s.drawn.add(action)
	s.linesLeft--
	var completed [2]bool
	if s.grid.words == 1 {
		for i := range s.images {
			s.images[i] |= l.images[i]
		}
		completed[0], completed[1] = l.boxMasks[0]&^s.drawn[0] == 0, l.boxMasks[1]&^s.drawn[0] == 0
	} else {
		completed[0], completed[1] = s.sidesOf(l.boxes[0]) == allSides, s.sidesOf(l.boxes[1]) == allSides
	}
	if !completed[0] && !completed[1] {
		s.toMove = s.toMove.Other()
		return
	}
	for i, b := range l.boxes {
		if completed[i] {
			s.scores[s.toMove]++
			s.owned[s.toMove].add(b)
		}
	}
}

// sideSet has a bit for each side of a box.
type sideSet uint8

const allSides sideSet = 1<<sideCount - 1

func (s sideSet) count() int     { return bits.OnesCount8(uint8(s)) }
func (s sideSet) first() side    { return side(bits.TrailingZeros8(uint8(s))) }
func (s sideSet) other() sideSet { return allSides &^ s }

// sidesOf returns the drawn sides of a box. The outside has none.
func (s *state) sidesOf(b box) sideSet {
	if b == outside {
		return 0
	}
	var sides sideSet
	for which, action := range &s.grid.around[b] {
		if s.drawn.has(action) {
			sides |= 1 << which
		}
	}
	return sides
}
