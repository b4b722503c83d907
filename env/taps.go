package env

// Where a move of a game with no Picture is tapped. Its name suggests a place, and the random games
// that were watched must bear that out. A move with no such place gets a button.

import (
	"slices"
	"strconv"
)

// taps says where moves are tapped. At most one of its ways is set.
type taps struct {
	// pits gives, in a game of counts, the cell that a seat's move takes from.
	pits map[seatMove]int
	// cells gives the cells that each move names. If upward, their rows count from the bottom.
	cells  [][]int
	upward bool
	// columns gives the move that each column is tapped for.
	columns []string
}

type seatMove struct {
	seat Seat
	move Action
}

func (r *reading) findTaps(sights []sight) {
	g := r.game
	numbers := slices.DeleteFunc(slices.Clone(g.Moves), func(move string) bool {
		_, err := strconv.Atoi(move)
		return err != nil
	})
	cells, columns := make([][]int, len(g.Moves)), numbers
	for action, move := range g.Moves {
		if cells[action] = cellsIn(move, g.Rows, g.Cols); len(numbers) == g.Rows*g.Cols && slices.Contains(numbers, move) {
			cells[action] = []int{slices.Index(numbers, move)}
		}
	}
	if len(columns) != g.Cols {
		columns = nil
		for col := range g.Cols {
			columns = append(columns, columnName(col))
		}
	}
	if !slices.ContainsFunc(cells, func(named []int) bool { return len(named) > 1 }) {
		if r.pits = r.findPits(sights); len(r.pits) > 0 {
			return
		}
	}
	var named, downward, upward, dropped, landed int
	count := func(tally *int, holds bool) {
		if holds {
			*tally++
		}
	}
	for i, s := range sights {
		if s.move == Skip {
			continue
		}
		if path := cells[s.move]; path != nil {
			named++
			count(&downward, r.differs(sights[i-1], s, path[len(path)-1]))
			count(&upward, r.differs(sights[i-1], s, r.upsideDown(path[len(path)-1])))
		}
		if cell := slices.Index(columns, g.Moves[s.move]); cell >= 0 {
			for cell < g.Rows*g.Cols && !r.differs(sights[i-1], s, cell) {
				cell += g.Cols
			}
			dropped++
			count(&landed, cell < g.Rows*g.Cols)
		}
	}
	switch {
	case 2*max(downward, upward) > named:
		r.cells, r.upward = cells, upward > downward
	case 2*landed > dropped:
		r.columns = columns
	}
}

func (r *reading) upsideDown(cell int) int {
	return (r.game.Rows-1-cell/r.game.Cols)*r.game.Cols + cell%r.game.Cols
}

// findPits finds the moves that take from one and the same cell each time, whatever else they capture.
func (r *reading) findPits(sights []sight) map[seatMove]int {
	if !slices.ContainsFunc(r.layers, func(l layer) bool { return l.counted }) {
		return nil
	}
	taken := map[seatMove][]int{}
	for i, s := range sights {
		if s.move == Skip {
			continue
		}
		key := seatMove{sights[i-1].state.ToMove(), s.move}
		always, seen := taken[key]
		taken[key] = nil
		for cell := range r.game.Rows * r.game.Cols {
			if gains := r.gains(sights[i-1], s, cell); slices.Min(gains[:]) < 0 && (!seen || slices.Contains(always, cell)) {
				taken[key] = append(taken[key], cell)
			}
		}
	}
	pits := map[seatMove]int{}
	for key, cells := range taken {
		if len(cells) == 1 {
			pits[key] = cells[0]
		}
	}
	if 2*len(pits) <= len(taken) {
		return nil
	}
	return pits
}

// sowers lists, in no order, the moves that take from a pit.
func (r *reading) sowers(cell int) (moves []seatMove) {
	for move, pit := range r.pits {
		if pit == cell {
			moves = append(moves, move)
		}
	}
	return moves
}

// clicks leaves out a move whose spots are, or begin, those of another.
func (r *reading) clicks(state State) map[Action][]string {
	g := r.game
	clicks, uses := map[Action][]string{}, map[[2]string]int{}
	for _, action := range state.Legal(nil) {
		var path []int
		switch pit, isPit := r.pits[seatMove{state.ToMove(), action}]; {
		case isPit:
			path = []int{pit}
		case r.cells != nil && r.cells[action] != nil:
			path = slices.Compact([]int{r.cells[action][0], r.cells[action][len(r.cells[action])-1]})
		case slices.Contains(r.columns, g.Moves[action]):
			clicks[action] = []string{g.Moves[action]}
		}
		for _, cell := range path {
			clicks[action] = append(clicks[action], CellName(cell/g.Cols, cell%g.Cols))
			uses[pairOf(clicks[action])]++
		}
	}
	for action, spots := range clicks {
		if uses[pairOf(spots)] > 1 {
			delete(clicks, action)
		}
	}
	return clicks
}

func pairOf(spots []string) (pair [2]string) {
	copy(pair[:], spots)
	return pair
}
