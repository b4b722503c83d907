package prover

import (
	"iter"

	"github.com/pounce/pounce/env/internal/gamekit"
)

const (
	// maxBoxes is the most that a board may have.
	maxBoxes = 144
	// outside stands for whatever lies beyond a line of the border.
	outside = maxBoxes
)

// Lines has a bit for each line, by action number.
type Lines [5]uint64

func (s *Lines) has(line int) bool { return s[line>>6]>>(line&63)&1 != 0 }

func (s Lines) without(line int) Lines {
	s[line>>6] &^= 1 << (line & 63)
	return s
}

func (s Lines) each() iter.Seq[int] { return gamekit.Members[int](s[:]) }

// Board says which lines and boxes touch.
type Board struct {
	ends  [][2]uint8
	sides [maxBoxes + 1][]int
}

// NewBoard takes the boxes on either hand of each line. Only the second may be outside.
func NewBoard(ends [][2]uint8) *Board {
	b := &Board{ends: ends}
	for line, boxes := range ends {
		for _, box := range boxes {
			b.sides[box] = append(b.sides[box], line)
		}
	}
	return b
}

func (b *Board) beyond(line int, box uint8) uint8 { return b.ends[line][0] ^ b.ends[line][1] ^ box }

// position is the open lines, with counts that follow from them.
type position struct {
	*Board
	open Lines
	// degree counts the open sides of each box. It is 0 for the outside.
	degree [maxBoxes + 1]uint8
	left   int
}

func (b *Board) position(open Lines) position {
	p := position{Board: b, open: open}
	for line := range open.each() {
		for _, box := range b.ends[line] {
			if box == outside {
				continue
			}
			if p.degree[box] == 0 {
				p.left++
			}
			p.degree[box]++
		}
	}
	return p
}

// draw returns the number of boxes that a line completes.
func (p *position) draw(line int) (completed int) {
	p.open = p.open.without(line)
	for _, box := range p.ends[line] {
		if box == outside {
			continue
		}
		p.degree[box]--
		if p.degree[box] == 0 {
			completed++
		}
	}
	p.left -= completed
	return completed
}

// otherSide returns an open side of a box, but not the one given.
func (p *position) otherSide(box uint8, not int) int {
	for _, line := range p.sides[box] {
		if line != not && p.open.has(line) {
			return line
		}
	}
	panic("prover: a box has no other open side")
}

// offer is the boxes that the seat to move can take in a row.
type offer struct {
	boxes int
	// price is how many of them it must hand back to make the other seat move first in the
	// rest: 2, 4, or 0 if it cannot.
	price int
}

// settle takes every box that can be taken, which leaves the position quiet.
func (p *position) settle() (o offer) {
	before := *p
	for line := range before.open.each() {
		for _, box := range p.ends[line] {
			for p.degree[box] == 1 {
				last := p.otherSide(box, -1)
				o.boxes += p.draw(last)
				box = p.beyond(last, box)
			}
		}
	}
	// A line that was drawn here, but took nothing at first, can be kept for last and declined.
	for line := range before.open.each() {
		one, other := p.ends[line][0], p.ends[line][1]
		switch {
		case p.open.has(line) || before.degree[one] == 1 || before.degree[other] == 1:
		case other == outside || p.degree[one] > 0 || p.degree[other] > 0:
			o.price = chainPrice
		case o.price == 0:
			o.price = loopPrice
		}
	}
	return o
}
