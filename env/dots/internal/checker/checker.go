// Package checker checks proofs of the value of a position of Dots and Boxes, with no search.
//
// The value of a position is the lead that the seat to move gets, under perfect play, in the boxes
// that are left. A position is quiet if no box can be taken. Each line of a proof bounds the value
// of one quiet position, and must follow in one move from the lines before it:
//
//	1f3 >= 2 a1-b1    the value is at least 2, because that move gives so much
//	1f3 <= 2          it is at most 2, because no move gives more
//	value 2           the last line: the start is worth exactly 2
//
// The number, in hexadecimal, is the position. It has a bit for each line that is open at the
// start, in the order of their actions. The one lemma is the rule for captures, in bounds.
// docs/proofs-dots.md proves it.
package checker

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

const (
	// maxOpen is the most open lines that a start may have.
	maxOpen = 64
	// maxPositions is the most that a proof may bound. It keeps the checker within about 300 MB.
	maxPositions = 1 << 22
)

// Board is the rules: the name of each line, and the four lines round each box.
type Board struct {
	Names []string
	Boxes [][4]int
}

type interval struct{ low, high int16 }

type checker struct {
	// moves gives the bit of each open line by its name, and boxes the bits round each box.
	moves  map[string]uint64
	boxes  []uint64
	start  uint64
	proved map[uint64]interval
}

// Check returns nil if the lines prove that the position with those open lines has that value.
func (b *Board) Check(open []int, value int, lines iter.Seq[string]) error {
	if len(open) > maxOpen {
		return fmt.Errorf("%d lines are open, and a proof covers at most %d", len(open), maxOpen)
	}
	c := b.newChecker(open)
	number, ended := 0, false
	for line := range lines {
		number++
		var err error
		stated, last := strings.CutPrefix(line, "value ")
		switch {
		case ended:
			err = errors.New("the proof has already ended")
		case last:
			ended, err = true, c.conclude(stated, value)
		default:
			err = c.step(line)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	if !ended {
		return fmt.Errorf("line %d: the proof stops before its value", number+1)
	}
	return nil
}

func (b *Board) newChecker(open []int) *checker {
	c := &checker{moves: map[string]uint64{}, proved: map[uint64]interval{}}
	bitOf := make([]uint64, len(b.Names))
	for i, line := range open {
		bitOf[line], c.moves[b.Names[line]] = 1<<i, 1<<i
		c.start |= 1 << i
	}
	for _, sides := range b.Boxes {
		c.boxes = append(c.boxes, bitOf[sides[0]]|bitOf[sides[1]]|bitOf[sides[2]]|bitOf[sides[3]])
	}
	c.boxes = slices.DeleteFunc(c.boxes, func(sides uint64) bool { return sides == 0 })
	return c
}

func (c *checker) conclude(stated string, value int) error {
	if stated != strconv.Itoa(value) {
		return fmt.Errorf("the value is given as %.20q, but the claim needs %d", stated, value)
	}
	low, high := c.bounds(c.start)
	if low != value || high != value {
		return fmt.Errorf("the lines show only that the value is from %d to %d", low, high)
	}
	return nil
}

// step checks a bound, and remembers it.
func (c *checker) step(line string) error {
	fields := strings.SplitN(line, " ", 4)
	atLeast, atMost := len(fields) == 4 && fields[1] == ">=", len(fields) == 3 && fields[1] == "<="
	if !atLeast && !atMost {
		return fmt.Errorf("%.40q is not a bound", line)
	}
	open, err := strconv.ParseUint(fields[0], 16, 64)
	if err != nil || open == 0 || open&^c.start != 0 || c.takeable(open) != 0 {
		return fmt.Errorf("%.20q is not a quiet position that can follow the start", fields[0])
	}
	bound, err := strconv.Atoi(fields[2])
	if err != nil {
		return fmt.Errorf("%.20q is not a number", fields[2])
	}
	// No move of a quiet position takes a box, so each is worth the opposite of what it leaves.
	low, high := c.known(open)
	if atLeast {
		move := c.moves[fields[3]] & open
		if move == 0 {
			return fmt.Errorf("%.20q is not an open line", fields[3])
		}
		_, most := c.bounds(open &^ move)
		if -most < bound {
			return fmt.Errorf("%s is not shown to give %d or more", fields[3], bound)
		}
		return c.remember(open, max(low, bound), high)
	}
	for rest := open; rest != 0; rest &= rest - 1 {
		least, _ := c.bounds(open &^ (rest & -rest))
		if -least > bound {
			return fmt.Errorf("not every move is shown to give %d or less", bound)
		}
	}
	return c.remember(open, low, min(high, bound))
}

func (c *checker) remember(open uint64, low, high int) error {
	c.proved[open] = interval{int16(low), int16(high)}
	if len(c.proved) > maxPositions {
		return fmt.Errorf("a proof may bound at most %d positions", maxPositions)
	}
	return nil
}

// known returns the bounds of a quiet position. At first they are that one seat gets every box.
func (c *checker) known(open uint64) (low, high int) {
	proved, found := c.proved[open]
	if found {
		return int(proved.low), int(proved.high)
	}
	return -c.left(open), c.left(open)
}

// bounds returns what is known of any position. By the rule for captures, the mover either takes
// all that it can and moves first in the quiet rest, or pays a price and moves second.
func (c *checker) bounds(open uint64) (low, high int) {
	first, rest := c.takeable(open), open
	for next := first; next != 0; next = c.takeable(rest) {
		rest &^= next
	}
	low, high = c.known(rest)
	if rest == open {
		return low, high
	}
	taken, price := c.left(open)-c.left(rest), c.price(open&^rest&^first, rest)
	if price == 0 {
		return taken + low, taken + high
	}
	declined := taken - 2*price
	// The larger of the two choices is at least their mean.
	return max(taken+low, declined-high, taken-price), max(taken+high, declined-low)
}

// price is how many boxes it costs to decline, or 0 if the mover cannot. The later lines are those
// that take a box only after others have.
func (c *checker) price(later, rest uint64) int {
	if later == 0 {
		return 0
	}
	// inner gathers the later lines that have a box which falls on both hands.
	var seen, inner uint64
	for _, sides := range c.boxes {
		if sides&rest == 0 {
			inner |= seen & sides & later
			seen |= sides
		}
	}
	if inner == later {
		return 4
	}
	return 2
}

// takeable returns the lines that would complete a box.
func (c *checker) takeable(open uint64) (lines uint64) {
	for _, sides := range c.boxes {
		sides &= open
		if sides&(sides-1) == 0 {
			lines |= sides
		}
	}
	return lines
}

// left counts the boxes that are not complete.
func (c *checker) left(open uint64) (boxes int) {
	for _, sides := range c.boxes {
		if sides&open != 0 {
			boxes++
		}
	}
	return boxes
}
