package dots

// Dots and Boxes is decided by chains: runs of boxes that all fall once a line of one is drawn.
// The taker may hand back the last two, which makes the other seat open the next chain, and is
// called keeping control. This file finds the chains, for the planes and the sensible moves.

import "math/bits"

const (
	// longChain is the least length at which whoever opens a chain cannot stop the taker from
	// keeping control.
	longChain = 3
	// longLoop is the least length at which a run that is open at both ends can be declined.
	longLoop = 4
)

// chain is a run of boxes with two or three sides drawn, joined by undrawn lines.
type chain struct {
	length uint8
	// openEnds counts its boxes with three sides. With one or two, all of it can be taken now.
	openEnds uint8
	loop     bool
	// first is its lowest box, which tells it from others.
	first box
}

// structure is a position's chains and safe lines. Its arrays include the outside, which has no sides.
type structure struct {
	sides  [maxBoxes + 1]sideSet
	chains [maxBoxes + 1]chain
	// safeSides are a box's safe lines: those that give no box a third or fourth side.
	safeSides [maxBoxes + 1]sideSet
	safeLines int
	// longChains counts the long chains not yet opened, without the loops.
	longChains int
	// doubleCrosses counts the runs open at both ends, in which one line will take two boxes.
	doubleCrosses int
	// canDecline says that the mover can take boxes and still hand the last ones back.
	canDecline bool
}

// inChain says that there are two or three sides.
func (s sideSet) inChain() bool { return s&(s-1) != 0 && s != allSides }

// read fills in a structure that is still zero.
func (v *structure) read(s *state) {
	v.readSides(s)
	var members [maxBoxes]box
	for b := range box(s.grid.boxes) {
		if v.chains[b].length == 0 && v.sides[b].inChain() {
			v.count(v.follow(s.grid, b, &members))
		}
	}
}

// readSides works on a row at a time, with a bit for each column.
func (v *structure) readSides(s *state) {
	g := s.grid
	columns := uint64(1)<<g.cols - 1
	// crowded marks the boxes with two sides or more, between two empty rows.
	var crowded [maxSide + 2]uint64
	var horizontals, verticals [maxSide + 1]uint64
	horizontals[0] = s.drawn.from(0)
	for row := range g.rows {
		above, below, beside := horizontals[row], s.drawn.from(g.horizontal(row+1, 0)), s.drawn.from(g.vertical(row, 0))
		horizontals[row+1], verticals[row] = below, beside
		crowded[row+1] = (above&below | beside&(beside>>1) | (above|below)&(beside|beside>>1)) & columns
	}
	safeAbove := columns &^ (horizontals[0] | crowded[1])
	v.safeLines = bits.OnesCount64(safeAbove)
	for row := range g.rows {
		here := crowded[row+1]
		safeBelow := columns &^ (horizontals[row+1] | here | crowded[row+2])
		safeBeside := (columns<<1 | 1) &^ (verticals[row] | here | here<<1)
		v.safeLines += bits.OnesCount64(safeBelow) + bits.OnesCount64(safeBeside)
		unpack(v.sides[row*g.cols:][:g.cols], horizontals[row], horizontals[row+1], verticals[row])
		unpack(v.safeSides[row*g.cols:][:g.cols], safeAbove, safeBelow, safeBeside)
		safeAbove = safeBelow
	}
}

// unpack hands the lines above, below and beside a row of boxes to each box.
func unpack(row []sideSet, above, below, beside uint64) {
	for col := range row {
		row[col] = sideSet(above&1<<top | below&1<<bottom | beside&3<<left)
		above, below, beside = above>>1, below>>1, beside>>1
	}
}

// follow finds the chain through a box and records it in all its boxes. Members is scratch.
func (v *structure) follow(g *grid, start box, members *[maxBoxes]box) chain {
	found := chain{length: 1, loop: true, first: start}
	members[0], v.chains[start] = start, found
	for i := uint8(0); i < found.length; i++ {
		b := members[i]
		open := v.sides[b].other()
		if open&(open-1) == 0 {
			found.openEnds++
			found.loop = false
		}
		for ; open != 0; open &= open - 1 {
			switch next := g.across[b][open.first()]; {
			case !v.sides[next].inChain():
				found.loop = false
			case v.chains[next].length == 0:
				members[found.length], v.chains[next].length = next, 1
				found.length++
			}
		}
	}
	for _, b := range members[:found.length] {
		v.chains[b] = found
	}
	return found
}

func (v *structure) count(c chain) {
	switch {
	case c.openEnds == 2:
		v.doubleCrosses++
		v.canDecline = v.canDecline || c.length >= longLoop
	case c.openEnds == 1:
		v.canDecline = v.canDecline || c.length >= 2
	case !c.loop && c.length >= longChain:
		v.longChains++
	}
}
