package dara

// Dara's rules all ask what line a piece would make on some cell. Shifting a seat's bitboard and
// intersecting it with itself answers that for every cell at once. A slide's answer depends on
// its direction, because the cell that it leaves is no longer part of a line.

// inThrees returns the pieces that stand in a line of three.
func inThrees(pieces cellSet) cellSet {
	across := pieces & pieces.left() & pieces.right()
	along := pieces & pieces.up() & pieces.down()
	return across | across.left() | across.right() | along | along.up() | along.down()
}

// arrivals holds, by direction of travel, the cells on which a sliding piece would make a
// line of at least some length. The cell that it leaves is behind it and no longer counts.
type arrivals [directions]cellSet

// any returns the cells on which a new piece would make such a line, with none leaving.
func (a *arrivals) any() cellSet { return a[up] | a[left] | a[right] | a[down] }

// lineMasks says what lines one more piece would make with those of one seat.
type lineMasks struct {
	pieces, empty cellSet
	three, four   arrivals
}

func (p *lineMasks) scan(pieces, empty cellSet) {
	// above2 holds the cells with a run of two pieces directly above them, and so on.
	above1, below1, left1, right1 := pieces.down(), pieces.up(), pieces.right(), pieces.left()
	above2, below2 := above1&above1.down(), below1&below1.up()
	left2, right2 := left1&left1.right(), right1&right1.left()
	above3, below3 := above1&above2.down(), below1&below2.up()
	left3, right3 := left1&left2.right(), right1&right2.left()

	rowOf3, columnOf3 := left2|right2|left1&right1, above2|below2|above1&below1
	rowOf4 := left3 | right3 | left2&right1 | left1&right2
	columnOf4 := above3 | below3 | above2&below1 | above1&below2

	p.pieces, p.empty = pieces, empty
	p.three = arrivals{up: rowOf3 | above2, left: columnOf3 | left2, right: columnOf3 | right2, down: rowOf3 | below2}
	p.four = arrivals{up: rowOf4 | above3, left: columnOf4 | left3, right: columnOf4 | right3, down: rowOf4 | below3}
}

// drops returns the cells on which a drop makes no line that the rules forbid.
func (p *lineMasks) drops(v *variant) cellSet {
	if v.dropThree {
		return p.empty &^ p.four.any()
	}
	return p.empty &^ p.three.any()
}

// gaps returns the empty cells that would complete a line of exactly three.
func (p *lineMasks) gaps() cellSet { return p.empty & p.three.any() &^ p.four.any() }

// sliders returns, by direction, the pieces that may slide that way.
func (p *lineMasks) sliders() (toUp, toLeft, toRight, toDown cellSet) {
	return p.pieces & (p.empty &^ p.four[up]).down(),
		p.pieces & (p.empty &^ p.four[left]).right(),
		p.pieces & (p.empty &^ p.four[right]).left(),
		p.pieces & (p.empty &^ p.four[down]).up()
}

// movers returns the pieces that may slide, and those of them that may slide into a three.
func (p *lineMasks) movers() (all, intoThree cellSet) {
	toUp, toLeft, toRight, toDown := p.sliders()
	return toUp | toLeft | toRight | toDown,
		toUp&p.three[up].down() | toLeft&p.three[left].right() | toRight&p.three[right].left() | toDown&p.three[down].up()
}

// threats returns the cells that a slide can fill to make a three.
func (p *lineMasks) threats() cellSet {
	toUp, toLeft, toRight, toDown := p.sliders()
	return toUp.up()&p.three[up] | toLeft.left()&p.three[left] | toRight.right()&p.three[right] | toDown.down()&p.three[down]
}
