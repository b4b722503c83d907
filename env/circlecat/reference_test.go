package circlecat

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

// reference is the rules with no bitboard and no shortcut. Cells are numbered row by row.
type reference struct {
	board     *board
	blocked   []bool
	cats      []int
	eats      int
	catToMove bool
}

func (r *reference) name(cell int) string { return env.CellName(cell/r.board.cols, cell%r.board.cols) }

func (r *reference) names(include func(cell int) bool) string {
	var names []string
	for cell := range r.blocked {
		if include(cell) {
			names = append(names, r.name(cell))
		}
	}
	return strings.Join(names, "+")
}

func (r *reference) hasCat(cell int) bool { return slices.Contains(r.cats, cell) }

func (r *reference) onEdge(cell int) bool { return len(touching(r.board, cell)) < 6 }

// escapes tries every walk from a cell, unless it has been there with as many eats.
func (r *reference) escapes(cell, eats int, been map[int]int) bool {
	if most, ok := been[cell]; eats < 0 || ok && most >= eats {
		return false
	}
	been[cell] = eats
	return r.onEdge(cell) || slices.ContainsFunc(touching(r.board, cell), func(next int) bool {
		if r.blocked[next] {
			return r.escapes(next, eats-1, been)
		}
		return r.escapes(next, eats, been)
	})
}

func (r *reference) winner() string {
	switch {
	case slices.ContainsFunc(r.cats, r.onEdge):
		return "cat"
	case slices.ContainsFunc(r.cats, func(cat int) bool { return r.escapes(cat, r.eats, map[int]int{}) }):
		return ""
	default:
		return "blocker"
	}
}

// moves gives what each legal move does, by its name.
func (r *reference) moves() map[string]func() {
	moves := map[string]func(){}
	if r.winner() != "" {
		return moves
	}
	for cell, blocked := range r.blocked {
		if r.hasCat(cell) {
			continue
		}
		if !r.catToMove && !blocked {
			moves[r.name(cell)] = func() { r.blocked[cell] = true }
		}
		for i, cat := range r.cats {
			if !r.catToMove || blocked && r.eats == 0 || !slices.Contains(touching(r.board, cat), cell) {
				continue
			}
			name := r.name(cell)
			if len(r.cats) > 1 {
				name = r.name(cat) + "-" + name
			}
			moves[name] = func() {
				if r.cats[i], r.blocked[cell] = cell, false; blocked {
					r.eats--
				}
			}
		}
	}
	return moves
}

func (r *reference) position(hasEats bool) string {
	eats, seat := "", "blocker"
	if hasEats {
		eats = fmt.Sprint(" eats=", r.eats)
	}
	if r.catToMove {
		seat = "cat"
	}
	return "cat=" + r.names(r.hasCat) + eats + " to_move=" + seat + " blocked=" + r.names(func(cell int) bool { return r.blocked[cell] })
}

func TestRulesAgreeWithTheReference(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	endings := map[string]int{}
	for seed := range uint64(1000) {
		rng := env.Rand(seed)
		rows, cols, eats := 3+rng.IntN(9), 3+rng.IntN(9), rng.IntN(4)
		r := reference{board: newBoard(rows, cols), eats: eats, catToMove: seed%2 == 1}
		var cats []string
		for range 1 + rng.IntN(4) {
			// Near the middle, where they meet.
			row, col := min(max(rows/2-1+rng.IntN(3), 1), rows-2), min(max(cols/2-1+rng.IntN(3), 1), cols-2)
			if cell := row*cols + col; !r.hasCat(cell) {
				r.cats, cats = append(r.cats, cell), append(cats, r.name(cell))
			}
		}
		game := makeGame(t, fmt.Sprintf("circlecat:rows=%d,cols=%d,blocks=%d-%d,cat=%s,eats=%d,first=%s",
			rows, cols, rows*cols/3, rows*cols/2, strings.Join(cats, "+"), eats, seatNames[seed%2]))
		s := game.Start(rng).(*state)
		for _, at := range s.board.spots {
			r.blocked = append(r.blocked, !s.open.has(at))
		}
		for ply := 0; ; ply++ {
			moves, legal, winner := r.moves(), game.MoveNames(s.Legal(nil)), r.winner()
			want := slices.Sorted(maps.Keys(moves))
			if s.Position() != r.position(eats > 0) || game.OutcomeName(s.outcome) != winner || !slices.Equal(slices.Sorted(slices.Values(legal)), want) {
				t.Fatalf("seed %d: want %s, winner %q and moves %v\n%s", seed, r.position(eats > 0), winner, want, s)
			}
			if (winner == "") != (len(moves) > 0) || winner != "" && ply == 0 {
				t.Fatalf("seed %d: winner %q with %d legal moves at ply %d\n%s", seed, winner, len(moves), ply, s)
			}
			if winner != "" {
				endings[winner+" wins with "+seatNames[s.toMove]+" to move"]++
				break
			}
			chosen := rng.IntN(len(legal))
			// Random play seldom comes near to a cut-off, so some games have a good blocker and a bad cat.
			switch {
			case !r.catToMove && seed%3 > 0:
				chosen = slices.Index(legal, s.board.name(circle(s, rng)))
			case r.catToMove && seed%3 == 1:
				worst := s.cheapestStep(rng, func(step spot) int { return -s.measureOn(step, byDistance) })
				chosen = slices.Index(s.Legal(nil), s.board.stepAction(s.catFor(worst, rng), worst))
			}
			s.Play(s.Legal(nil)[chosen])
			moves[legal[chosen]]()
			r.catToMove = !r.catToMove
		}
	}
	for _, ending := range []string{"cat wins with blocker to move", "blocker wins with cat to move", "blocker wins with blocker to move"} {
		if endings[ending] < 10 {
			t.Errorf("too few games end as %s: %v", ending, endings)
		}
	}
}
