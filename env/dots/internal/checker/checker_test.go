package checker

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"testing"
)

// sample returns a checker for some of the lines of a board, those that a random walk crosses.
func sample(rng *rand.Rand, rows, cols, lines int) *checker {
	var board Board
	for line := range 2*rows*cols + rows + cols {
		board.Names = append(board.Names, fmt.Sprint(line))
	}
	for box := range rows * cols {
		left := (rows+1)*cols + box/cols*(cols+1) + box%cols
		board.Boxes = append(board.Boxes, [4]int{box, box + cols, left, left + 1})
	}
	// A walk makes chains, loops and joints common.
	chosen, open := map[int]bool{}, []int(nil)
	for row, col := rows/2, cols/2; len(open) < lines; {
		side := rng.IntN(4)
		line := board.Boxes[row*cols+col][side]
		if !chosen[line] {
			chosen[line], open = true, append(open, line)
		}
		row = min(rows-1, max(0, row+[4]int{-1, 1, 0, 0}[side]))
		col = min(cols-1, max(0, col+[4]int{0, 0, -1, 1}[side]))
		if rng.IntN(12) == 0 {
			row, col = rng.IntN(rows), rng.IntN(cols)
		}
	}
	return board.newChecker(open)
}

// minimax returns the value of every set of the open lines, by the rules alone.
func minimax(c *checker) []int16 {
	values, left := make([]int16, c.start+1), make([]int16, c.start+1)
	for open := uint64(1); open <= c.start; open++ {
		values[open], left[open] = -1000, int16(c.left(open))
		for rest := open; rest != 0; rest &= rest - 1 {
			next := open &^ (1 << bits.TrailingZeros64(rest))
			worth := -values[next]
			if taken := left[open] - left[next]; taken > 0 {
				worth = taken + values[next]
			}
			values[open] = max(values[open], worth)
		}
	}
	return values
}

// With the true value of each quiet position, the rule must give the true value of every other.
// With looser bounds, it must give bounds that hold.
func TestRuleForCaptures(t *testing.T) {
	samples := 24
	if testing.Short() {
		samples = 8
	}
	rng, prices := rand.New(rand.NewPCG(1, 1)), map[int]int{}
	for i := range samples {
		c := sample(rng, 2+i%4, 4, 15)
		values := minimax(c)
		for _, slack := range []int{1, 6} {
			for open, value := range values {
				if c.takeable(uint64(open)) == 0 {
					c.proved[uint64(open)] = interval{value - int16(rng.IntN(slack)), value + int16(rng.IntN(slack))}
				}
			}
			for open, value := range values {
				low, high := c.bounds(uint64(open))
				if low > int(value) || high < int(value) || slack == 1 && low != high {
					t.Fatalf("boxes %x, lines %x: got %d to %d, but the value is %d", c.boxes, open, low, high, value)
				}
			}
		}
		countDeclines(c, values, prices)
	}
	if prices[2] == 0 || prices[4] == 0 {
		t.Errorf("declining should be best at each price in some position: %v", prices)
	}
}

// countDeclines counts, by price, the positions that are worth more than taking everything.
func countDeclines(c *checker, values []int16, prices map[int]int) {
	for open := range c.start {
		rest := open
		for c.takeable(rest) != 0 {
			rest &^= c.takeable(rest)
		}
		if int(values[open]) > c.left(open)-c.left(rest)+int(values[rest]) {
			prices[c.price(open&^rest&^c.takeable(open), rest)]++
		}
	}
}
