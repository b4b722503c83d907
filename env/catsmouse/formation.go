package catsmouse

import (
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
)

var baselines = []env.Baseline{
	gamekit.OneSeat("formation", catsSeat, formation, "advances the cats as a wall by five fixed rules; it can be beaten"),
}

// rule offers a legal move for the cats, or none.
type rule func(*state) (action env.Action, offered bool)

var formationRules = [...]rule{trap, coverGap, bringUpStraggler, closeIn, completeRow, fallBack}

// formation plays the first of its rules that offers a legal move. It uses no randomness, so
// that a line which beats it once always does: ties go to the left.
func formation(turn env.Turn) env.Action {
	s := turn.State.(*state)
	for _, offer := range formationRules {
		if action, ok := offer(s); ok {
			return action
		}
	}
	return s.Legal(nil)[0]
}

// The sides are steps along a row.
const (
	left  = -1
	right = 1
)

func (s *state) hasCat(row, col int) bool { return s.grid.at(row, col)&s.cats != 0 }

// step offers to move the cat on a square, if there is one, forward to one side.
func (s *state) step(row, col, side int) (env.Action, bool) {
	g := s.grid
	if !s.hasCat(row, col) || g.at(row-1, col+side)&s.free() == 0 {
		return 0, false
	}
	d := upLeft
	if side == right {
		d = upRight
	}
	return g.action[g.at(row, col).first()][d], true
}

// stepTowardMouse lets a cat in the mouse's column go either way.
func (s *state) stepTowardMouse(cat square) (env.Action, bool) {
	g := s.grid
	for _, side := range [...]int{left, right} {
		if action, ok := s.step(g.row[cat], g.col[cat], side); ok && (g.col[s.mouse]-g.col[cat])*side >= 0 {
			return action, true
		}
	}
	return 0, false
}

// trap fills the mouse's only free neighbour.
func trap(s *state) (env.Action, bool) {
	g := s.grid
	exits := g.around(s.mouse.set()) & s.free()
	if exits.count() != 1 {
		return 0, false
	}
	row, col := g.row[exits.first()], g.col[exits.first()]
	if action, ok := s.step(row+1, col-1, right); ok {
		return action, true
	}
	return s.step(row+1, col+1, left)
}

// coverGap sends the cat ahead of the mouse to the open side, when two others hold the other.
func coverGap(s *state) (env.Action, bool) {
	row, col := s.grid.row[s.mouse], s.grid.col[s.mouse]
	for _, open := range [...]int{left, right} {
		if action, ok := s.step(row+2, col, open); ok && s.hasCat(row+2, col-2*open) && s.hasCat(row+3, col-open) {
			return action, true
		}
	}
	return 0, false
}

// bringUpStraggler moves a cat that is two rows or more behind all the others.
func bringUpStraggler(s *state) (env.Action, bool) {
	rear := s.cats.last()
	if others := s.cats &^ rear.set(); s.grid.row[rear]-s.grid.row[others.last()] < 2 {
		return 0, false
	}
	return s.stepTowardMouse(rear)
}

// closeIn tightens a cup of four cats round the mouse from the side with more room.
func closeIn(s *state) (env.Action, bool) {
	row, col := s.grid.row[s.mouse], s.grid.col[s.mouse]
	if !s.hasCat(row, col-2) || !s.hasCat(row, col+2) || !s.hasCat(row+1, col-1) || !s.hasCat(row+1, col+1) {
		return 0, false
	}
	if col < s.grid.size/2 {
		return s.step(row, col+2, left)
	}
	return s.step(row, col-2, right)
}

// completeRow moves the rearmost of the cats to which the edge and the other cats leave one
// forward square. The mouse does not count: a cat that stepped round it would open the wall.
func completeRow(s *state) (best env.Action, offered bool) {
	g, bestRow := s.grid, 0
	for cat := range s.cats.each() {
		row, col, ahead := g.row[cat], g.col[cat], g.above(cat.set())&^s.cats
		if ahead.count() != 1 || row <= bestRow {
			continue
		}
		if action, ok := s.step(row, col, g.col[ahead.first()]-col); ok {
			best, bestRow, offered = action, row, true
		}
	}
	return best, offered
}

// fallBack moves the cat whose column is farthest from the mouse's.
func fallBack(s *state) (env.Action, bool) {
	g, farthest := s.grid, s.cats.first()
	gap := func(cat square) int { return max(g.col[cat]-g.col[s.mouse], g.col[s.mouse]-g.col[cat]) }
	for cat := range s.cats.each() {
		if gap(cat) > gap(farthest) || gap(cat) == gap(farthest) && g.col[cat] < g.col[farthest] {
			farthest = cat
		}
	}
	return s.stepTowardMouse(farthest)
}
