// Package checker checks a proof of Circle the Cat, with one cat and no eats. It does not
// search, and knows nothing of the prover: only which cells touch, and which are on the edge.
//
// A proof is a list of lemmas, numbered from 1. Each is a line
//
//	KIND CAT : CELLS : PREMISES
//
// that names the cat's cell, a set of other cells, and earlier lemmas that it rests on.
//
//   - "wall" claims that if the cells are blocked, the blocker wins with the cat to move.
//   - "zone" claims that if the cells are free, the cat wins with the blocker to move.
//
// The last lemma must apply to the position. docs/proofs.md shows why these checks are enough.
package checker

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Board gives the rules. Cells are numbers below 256.
type Board struct {
	// Cells gives the number of each cell's name.
	Cells map[string]uint8
	// Neighbours lists those of each inner cell. An edge cell has none, since the game ends there.
	Neighbours [256][]uint8
}

func (b *Board) onEdge(cell uint8) bool { return b.Neighbours[cell] == nil }

// Position is an unfinished game.
type Position struct {
	Cat      uint8
	Blocks   []uint8
	CatMoves bool
}

type lemma struct {
	isWall bool
	cat    uint8
	cells  set
}

// Check returns nil if the lines prove that the cat wins, or else that the blocker does.
func (b *Board) Check(position Position, catWins bool, lines iter.Seq[string]) error {
	var proved []lemma
	for line := range lines {
		l, premises, err := b.parse(line, proved)
		switch {
		case err != nil:
		case l.cells.has(l.cat):
			err = errors.New("its cells include the cat's own")
		case l.isWall:
			err = b.checkWall(l, premises)
		default:
			err = b.checkZone(l, premises)
		}
		if err != nil {
			return fmt.Errorf("lemma %d: %w", len(proved)+1, err)
		}
		proved = append(proved, l)
	}
	if len(proved) == 0 || !b.settles(proved[len(proved)-1], position, catWins) {
		return errors.New("the last lemma does not give that winner from this position")
	}
	return nil
}

// checkWall accepts a wall that shuts the cat in, or that answers each of its steps with a wall
// that lacks one block at most. The cells that the step burns count as blocked.
func (b *Board) checkWall(wall lemma, premises []lemma) error {
	if len(premises) == 0 {
		if b.escapes(wall.cat, wall.cells) {
			return errors.New("the wall leaves a way to the edge")
		}
		return nil
	}
	if b.onEdge(wall.cat) {
		return errors.New("the cat is on the edge")
	}
	for _, step := range b.Neighbours[wall.cat] {
		blocked := wall.cells.with(wall.cat).with(b.Neighbours[wall.cat]...)
		answers := func(next lemma) bool {
			return next.isWall && next.cat == step && next.cells.minus(blocked).count() <= 1
		}
		if !wall.cells.has(step) && !slices.ContainsFunc(premises, answers) {
			return errors.New("a step of the cat has no answer")
		}
	}
	return nil
}

// escapes says whether a path avoids the blocks from a cell to the edge.
func (b *Board) escapes(from uint8, blocks set) bool {
	seen := blocks.with(from)
	for queue := []uint8{from}; len(queue) > 0; queue = queue[1:] {
		if b.onEdge(queue[0]) {
			return true
		}
		for _, next := range b.Neighbours[queue[0]] {
			if !seen.has(next) {
				seen, queue = seen.with(next), append(queue, next)
			}
		}
	}
	return false
}

// checkZone accepts a cat on the edge, or threats within the zone that no one block stops. A
// threat is a step on to the cell of another zone.
func (b *Board) checkZone(zone lemma, premises []lemma) error {
	if b.onEdge(zone.cat) {
		return nil
	}
	stoppers := zone.cells
	for _, next := range premises {
		threat := next.cells.with(next.cat)
		if next.isWall || !slices.Contains(b.Neighbours[zone.cat], next.cat) || threat.minus(zone.cells).count() > 0 {
			return errors.New("a premise is no threat within the zone")
		}
		stoppers = stoppers.and(threat)
	}
	if len(premises) == 0 || stoppers.count() > 0 {
		return errors.New("one block stops every threat")
	}
	return nil
}

// settles says whether a lemma gives that winner of the position.
func (b *Board) settles(l lemma, p Position, catWins bool) bool {
	blocks := set{}.with(p.Blocks...)
	switch {
	case l.isWall == catWins:
		return false
	case l.isWall && p.CatMoves:
		return l.cat == p.Cat && l.cells.minus(blocks).count() == 0
	case l.isWall:
		return l.cat == p.Cat && l.cells.minus(blocks).count() <= 1
	case p.CatMoves:
		return slices.Contains(b.Neighbours[p.Cat], l.cat) && l.cells.with(l.cat).and(blocks).count() == 0
	default:
		return l.cat == p.Cat && l.cells.and(blocks).count() == 0
	}
}

func (b *Board) parse(line string, proved []lemma) (l lemma, premises []lemma, err error) {
	parts := strings.Split(line, ":")
	head := strings.Fields(parts[0])
	if len(parts) != 3 || len(head) != 2 || head[0] != "wall" && head[0] != "zone" {
		return l, nil, fmt.Errorf("%.40q is not of the form KIND CAT : CELLS : PREMISES", line)
	}
	l.isWall = head[0] == "wall"
	for i, name := range append(head[1:], strings.Fields(parts[1])...) {
		cell, known := b.Cells[name]
		switch {
		case !known:
			return l, nil, fmt.Errorf("%.20q is no cell", name)
		case i == 0:
			l.cat = cell
		default:
			l.cells = l.cells.with(cell)
		}
	}
	for text := range strings.FieldsSeq(parts[2]) {
		number, err := strconv.Atoi(text)
		if err != nil || number < 1 || number > len(proved) {
			return l, nil, fmt.Errorf("%.20q is no earlier lemma", text)
		}
		premises = append(premises, proved[number-1])
	}
	return l, premises, nil
}
