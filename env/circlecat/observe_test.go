package circlecat

import (
	"math"
	"slices"
	"testing"

	"github.com/pounce/pounce/env"
)

// touching lists a cell's neighbours from its row and column, with no bitboard.
func touching(b *board, cell int) (cells []int) {
	row, col := cell/b.cols, cell%b.cols
	left := col - 1 + row%2
	for _, next := range [][2]int{{row - 1, left}, {row - 1, left + 1}, {row, col - 1}, {row, col + 1}, {row + 1, left}, {row + 1, left + 1}} {
		if next[0] >= 0 && next[0] < b.rows && next[1] >= 0 && next[1] < b.cols {
			cells = append(cells, next[0]*b.cols+next[1])
		}
	}
	return cells
}

// relax gives the sources 0, and every other open cell 1 + the value of that rank among its
// neighbours outside ends.
func relax(s *state, sources, ends *cellSet, rank int) []int {
	b := s.board
	values := slices.Repeat([]int{unreachable}, b.cells)
	for changed := true; changed; {
		changed = false
		for cell, at := range b.spots {
			around := []int{unreachable, unreachable}
			for _, next := range touching(b, cell) {
				if !ends.has(b.spots[next]) {
					around = append(around, values[next])
				}
			}
			slices.Sort(around)
			value := around[rank] + 1
			if sources.has(at) {
				value = 0
			}
			if s.open.has(at) && value < values[cell] {
				values[cell], changed = value, true
			}
		}
	}
	return values
}

// eating gives the steps between the sources and every cell for a cat that has still to step
// on to that cell: relax once for each count of eats, each fed by the one before.
func eating(s *state, sources, ends *cellSet, rank int) []int {
	b := s.board
	fewer := slices.Repeat([]int{unreachable}, b.cells)
	for eats := 0; ; eats++ {
		values := slices.Repeat([]int{unreachable}, b.cells)
		for changed := true; changed; {
			changed = false
			for cell, at := range b.spots {
				around, eaten := []int{unreachable, unreachable}, unreachable
				for _, next := range touching(b, cell) {
					if ends.has(b.spots[next]) {
						continue
					}
					if eaten = min(eaten, fewer[next]); s.open.has(b.spots[next]) {
						around = append(around, values[next])
					}
				}
				slices.Sort(around)
				value := min(around[rank], eaten) + 1
				if sources.has(at) {
					value = 0
				}
				if value < values[cell] {
					values[cell], changed = value, true
				}
			}
		}
		if eats == s.eats {
			blocked := s.blocked()
			for at := range b.each(&blocked) {
				values[b.cell[at]] = fewer[b.cell[at]]
			}
			return values
		}
		fewer = values
	}
}

func catCells(s *state) (cells []int) {
	for cat := range s.board.each(&s.cats) {
		cells = append(cells, int(s.board.cell[cat]))
	}
	return cells
}

// plainObservation follows the planes' definitions one cell at a time.
func plainObservation(s *state) (observation []float32, evaluation int) {
	b := s.board
	var none cellSet
	toEdge, two, fromCat := relax(s, &b.edge, &none, 0), relax(s, &b.edge, &none, 1), relax(s, &s.cats, &b.edge, 0)
	eatingToEdge, eatingTwo, eatingFromCat := eating(s, &b.edge, &none, 0), eating(s, &b.edge, &none, 1), eating(s, &s.cats, &b.edge, 0)
	shortest, leastTwo := unreachable, unreachable
	for _, cat := range catCells(s) {
		shortest, leastTwo = min(shortest, toEdge[cat]), min(leastTwo, two[cat])
	}
	onPath := func(cell int) bool { return shortest != unreachable && toEdge[cell]+fromCat[cell] == shortest }
	leadsOn := func(cell int) bool { return onPath(cell) && toEdge[cell] > 0 }
	around := none
	for cell, distance := range fromCat {
		if distance <= 1 && shortest > 0 {
			around.add(b.spots[cell])
		}
	}
	reach, share, twoShare := relax(s, &around, &b.edge, 1), traffic(s, toEdge), traffic(s, two)
	flag := map[bool]float32{true: 1}
	near := func(distance int) float32 {
		return flag[distance != unreachable] * float32(math.Pow(0.8, float64(distance)))
	}
	evaluation = math.MaxInt
	for cell, at := range b.spots {
		open, cat := s.open.has(at), s.cats.has(at)
		observation = append(observation,
			flag[open && !cat], flag[!open], flag[cat], flag[open && !cat && b.edge.has(at)],
			flag[s.toMove == catSeat], near(toEdge[cell]), near(fromCat[cell]), near(two[cell]),
			flag[two[cell] != unreachable], flag[onPath(cell)],
			flag[open && !onPath(cell) && slices.ContainsFunc(touching(b, cell), leadsOn)],
			flag[leastTwo != unreachable], share[cell], twoShare[cell],
			flag[shortest != unreachable && fromCat[cell] != unreachable && toEdge[cell] != unreachable]*
				float32(math.Pow(0.64, float64(max(0, toEdge[cell]+fromCat[cell]-shortest)))),
			flag[!cat]*near(reach[cell]))
		observation = append(observation, plainEffects(s, cell, two, fromCat)...)
		if b.hasEats {
			observation = append(observation,
				float32(1-math.Pow(0.5, float64(s.eats))), near(eatingToEdge[cell]), near(eatingFromCat[cell]), near(eatingTwo[cell]))
		}
		// The cats' cells are judged, or on their turn the cells one step away.
		if eatingFromCat[cell] == int(flag[s.toMove == catSeat]) {
			evaluation = min(evaluation, min(eatingTwo[cell], 99)*100+min(eatingToEdge[cell], 99)-s.eats+int(flag[!open]))
		}
	}
	return observation, evaluation
}

// plainEffects blocks the cell, and finds every two-distance again.
func plainEffects(s *state, cell int, before, fromCat []int) []float32 {
	b, blocked := s.board, *s
	if before[cell] == unreachable || fromCat[cell] == 0 || s.outcome != env.Ongoing {
		return make([]float32, 3)
	}
	blocked.open.remove(b.spots[cell])
	after := slices.Repeat([]int{unreachable}, b.cells)
	var w wavefront
	w.startAtEdge(b, &blocked.open)
	for distance, more := 0, true; more; distance, more = distance+1, w.advanceByTwo(b, &blocked.open) {
		for at := range b.each(&w.front) {
			after[b.cell[at]] = distance
		}
	}
	delay := func(steps int) float32 {
		was, is := unreachable, unreachable
		for other, distance := range fromCat {
			if distance == steps {
				was, is = min(was, before[other]), min(is, after[other])
			}
		}
		if is == unreachable && was != unreachable {
			return 1
		}
		return float32(1 - math.Pow(0.8, float64(is-was)))
	}
	var cut float32
	for other, distance := range fromCat {
		if distance >= 1 && distance <= 5 && before[other] != unreachable && after[other] == unreachable {
			cut += float32(int(32) >> distance)
		}
	}
	return []float32{delay(1), delay(0), cut / (cut + 8)}
}

// traffic moves the cats' chances on, one step of all their walks at a time.
func traffic(s *state, distance []int) []float32 {
	total, walks := make([]float32, s.board.cells), map[int]float64{}
	for _, cat := range catCells(s) {
		walks[cat] = 1 / float64(s.board.cats)
	}
	for len(walks) > 0 {
		onward := map[int]float64{}
		for cell, chance := range walks {
			total[cell] += float32(chance)
			nearer := slices.DeleteFunc(touching(s.board, cell), func(next int) bool { return distance[next] >= distance[cell] })
			for _, next := range nearer {
				onward[next] += chance / float64(len(nearer))
			}
		}
		walks = onward
	}
	return total
}

func TestBitboardsAgreeWithTheDefinitions(t *testing.T) {
	rng := env.Rand(1)
	for _, options := range []string{
		"rows=3,cols=3,blocks=0-4", "rows=3,cols=26,blocks=0-39", "rows=26,cols=3,blocks=0-39", "rows=4,cols=5,blocks=0-10",
		"rows=8,cols=8,blocks=0-32", "rows=7,cols=9,blocks=0-31", "blocks=0-60", "rows=12,cols=15,blocks=0-90", "rows=26,cols=26,blocks=0-338",
		"cat=e6+g6,blocks=0-60", "eats=1,blocks=30-60", "rows=4,cols=5,eats=2,blocks=10", "rows=3,cols=26,cat=b2+c2+y2,eats=1,blocks=39",
		"rows=12,cols=15,cat=f6+g6+g7+k4,eats=3,blocks=90", "rows=7,cols=7,cat=c3+d3+c4+d4+d5,blocks=10-24",
	} {
		game := makeGame(t, "circlecat:"+options)
		got := make([]float32, game.ObservationSize())
		s := game.Start(rng).(*state)
		positions := 60
		if testing.Short() {
			positions = 6
		}
		for range positions {
			if s.outcome != env.Ongoing {
				s = game.Start(rng).(*state)
			}
			for moves := 1 + rng.IntN(6); moves > 0 && s.outcome == env.Ongoing; moves-- {
				legal := s.Legal(nil)
				s.Play(legal[rng.IntN(len(legal))])
			}
			s.Observe(got)
			want, evaluation := plainObservation(s)
			for i := range want {
				if math.Abs(float64(got[i]-want[i])) > 1e-5 {
					t.Fatalf("%s of %s is %v, want %v\n%s",
						game.Planes[i%len(game.Planes)], s.board.name(s.board.spots[i/len(game.Planes)]), got[i], want[i], s)
				}
			}
			if s.outcome == env.Ongoing && s.Evaluate() != evaluation {
				t.Fatalf("the evaluation is %d, want %d\n%s", s.Evaluate(), evaluation, s)
			}
		}
	}
}
