package dots

import "github.com/pounce/pounce/env/internal/gamekit"

// The planes of the sides are in the order of the sides.
const (
	topPlane = iota
	bottomPlane
	leftPlane
	rightPlane
	noSidesPlane
	oneSidePlane
	twoSidesPlane
	threeSidesPlane
	fourSidesPlane
	safeSidesPlane
	pairPlane
	longPlane
	lengthPlane
	loopPlane
	capturablePlane
	leadPlane
	leadSharePlane
	oddLinesPlane
	safeLinesPlane
	oddSafeLinesPlane
	oddLongChainsPlane
	wantsOddChainsPlane
	controlPlane
	canDeclinePlane
	planeCount
)

var planeNames = [planeCount]string{
	topPlane: "top", bottomPlane: "bottom", leftPlane: "left", rightPlane: "right",
	noSidesPlane: "sides_0", oneSidePlane: "sides_1", twoSidesPlane: "sides_2",
	threeSidesPlane: "sides_3", fourSidesPlane: "sides_4", safeSidesPlane: "safe_sides",
	pairPlane: "chain_2", longPlane: "chain_3", lengthPlane: "chain_length",
	loopPlane: "loop", capturablePlane: "capturable",
	leadPlane: "lead", leadSharePlane: "lead_share", oddLinesPlane: "odd_lines",
	safeLinesPlane: "safe_lines", oddSafeLinesPlane: "odd_safe_lines", oddLongChainsPlane: "odd_long_chains",
	wantsOddChainsPlane: "wants_odd_chains", controlPlane: "control", canDeclinePlane: "can_decline",
}

// The planes are written in three runs, the first two from tables.
type (
	sidePlanes  [safeSidesPlane]float32
	chainPlanes [loopPlane - pairPlane]float32
	boardPlanes [planeCount - leadPlane]float32
)

var (
	planesOfSides  = tabulateSides()
	planesOfLength = tabulateLengths()
)

func tabulateSides() (table [allSides + 1]sidePlanes) {
	for sides := range allSides + 1 {
		for which := range sideCount {
			table[sides][topPlane+which] = float32(sides >> which & 1)
		}
		table[sides][noSidesPlane+sides.count()] = 1
	}
	return table
}

func tabulateLengths() (table [maxBoxes + 1]chainPlanes) {
	for length := range table {
		table[length] = chainPlanes{gamekit.Indicator(length >= 2), gamekit.Indicator(length >= longChain), squash(length, 4)}
	}
	return table
}

// Observe shows the position to the seat to move, without saying which seat that is.
func (s *state) Observe(dst []float32) {
	var v structure
	v.read(s)
	everywhere := s.boardPlanes(&v)
	for b := range s.grid.boxes {
		planes, c := (*[planeCount]float32)(dst[b*planeCount:]), v.chains[b]
		*(*sidePlanes)(planes[:]) = planesOfSides[v.sides[b]&allSides]
		planes[safeSidesPlane] = float32(v.safeSides[b].count()) / float32(sideCount)
		*(*chainPlanes)(planes[pairPlane:]) = planesOfLength[c.length]
		planes[loopPlane], planes[capturablePlane] = gamekit.Indicator(c.loop), gamekit.Indicator(c.openEnds > 0)
		*(*boardPlanes)(planes[leadPlane:]) = everywhere
	}
}

func (s *state) boardPlanes(v *structure) boardPlanes {
	lead := int(s.scores[s.toMove]) - int(s.scores[s.toMove.Other()])
	// The turn will pass once for each line left, less one for each box, plus one for each line
	// that takes two boxes. The seat in control gives away such a line in every long chain but
	// the last, and makes the last move: this is the long chain rule.
	passes := int(s.linesLeft) - s.boxesLeft() + v.doubleCrosses
	return boardPlanes{
		squash(lead, 2),
		max(-1, min(1, float32(lead)/float32(s.boxesLeft()+1))),
		odd(int(s.linesLeft)),
		squash(v.safeLines, 4),
		odd(v.safeLines),
		odd(v.longChains),
		odd(passes + 1),
		2*odd(passes+v.longChains) - 1,
		gamekit.Indicator(v.canDecline),
	}
}

// squash maps counts into ±1, and half to ½, keeping small counts well apart.
func squash(count, half int) float32 { return float32(count) / float32(max(count, -count)+half) }

func odd(count int) float32 { return float32(count & 1) }
