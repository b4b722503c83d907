package train_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// These games are written as a user would write them, with plain planes and few extras. No learner
// was tuned for any of them.

func init() {
	for name, game := range map[string]func() *env.Game{"hex": hexGame, "breakthrough": breakthroughGame, "reversi": reversiGame, "kalah": kalahGame} {
		env.Register(env.Definition{Name: name, New: func(*spec.Values) (*env.Game, error) { return game(), nil }})
	}
}

func numbered(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("m", i))
	}
	return names
}

// board has a seat's number plus one on each cell that it holds.
type board struct {
	cells   [70]int8
	seat    env.Seat
	outcome env.Outcome
}

func (b *board) ToMove() env.Seat     { return b.seat }
func (b *board) Outcome() env.Outcome { return b.outcome }
func (b *board) String() string       { return fmt.Sprint(b.cells, b.seat) }
func (b *board) own() int8            { return int8(b.seat) + 1 }

var boardPlanes = []string{"own", "other", "second_seat"}

func (b *board) Observe(dst []float32) {
	shown := [3][3]float32{{2: float32(b.seat)}, {2: float32(b.seat)}, {2: float32(b.seat)}}
	shown[b.own()][0], shown[3-b.own()][1] = 1, 1
	for cell := range len(dst) / 3 {
		*(*[3]float32)(dst[3*cell:]) = shown[b.cells[cell]]
	}
}

// Hex is on a rhombus of side 7, which lies in a grid of 7 by 10. The first seat joins top and bottom.
type hex struct{ board }

const hexSide, hexCols = 7, 10

func hexCell(row, col int) int { return row*hexCols + col + row/2 }

func hexGame() *env.Game {
	grid := &env.Grid{Neighbourhood: env.Hex, Kinds: 1}
	for i := range hexSide * hexSide {
		grid.Slots = append(grid.Slots, hexCell(i/hexSide, i%hexSide))
	}
	return &env.Game{
		Seats: [2]string{"down", "across"}, Moves: numbered(hexSide * hexSide), Rows: hexSide, Cols: hexCols, Planes: boardPlanes, Grid: grid,
		Start: func(*rand.Rand) env.State { return &hex{} },
	}
}

func (h *hex) Clone() env.State         { return new(*h) }
func (h *hex) CopyFrom(other env.State) { *h = *other.(*hex) }

func (h *hex) Legal(dst []env.Action) []env.Action {
	for i := 0; i < hexSide*hexSide && h.outcome == env.Ongoing; i++ {
		if h.cells[hexCell(i/hexSide, i%hexSide)] == 0 {
			dst = append(dst, env.Action(i))
		}
	}
	return dst
}

func (h *hex) Play(action env.Action) {
	row, col := int(action)/hexSide, int(action)%hexSide
	h.cells[hexCell(row, col)] = h.own()
	var seen uint64
	if lines := h.span(row, col, &seen); lines&1 != 0 && lines>>(hexSide-1) != 0 {
		h.outcome = env.Win(h.seat)
	}
	h.seat = h.seat.Other()
}

// span has a bit for each row, or for the second seat each column, that a cell's group reaches.
func (h *hex) span(row, col int, seen *uint64) (lines int) {
	if min(row, col) < 0 || max(row, col) >= hexSide || h.cells[hexCell(row, col)] != h.own() || *seen>>(row*hexSide+col)&1 != 0 {
		return 0
	}
	*seen |= 1 << (row*hexSide + col)
	for _, step := range [...][2]int{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, -1}, {-1, 1}} {
		lines |= h.span(row+step[0], col+step[1], seen)
	}
	return lines | 1<<[2]int{row, col}[h.seat]
}

// Breakthrough is on 6 by 6. A pawn steps forward or aslant, takes only aslant, and wins on the far row.
type breakthrough struct{ board }

const side = 6

func breakthroughGame() *env.Game {
	return &env.Game{
		Seats: [2]string{"down", "up"}, Moves: numbered(3 * side * side), Rows: side, Cols: side, Planes: boardPlanes,
		Grid: &env.Grid{Neighbourhood: env.Square, Kinds: 3},
		Start: func(*rand.Rand) env.State {
			b := &breakthrough{}
			for cell := range 2 * side {
				b.cells[cell], b.cells[side*side-1-cell] = 1, 2
			}
			return b
		},
	}
}

func (b *breakthrough) Clone() env.State         { return new(*b) }
func (b *breakthrough) CopyFrom(other env.State) { *b = *other.(*breakthrough) }

func (b *breakthrough) target(action env.Action) int {
	return int(action/3+action%3-1) + side*(1-2*int(b.seat))
}

func (b *breakthrough) Legal(dst []env.Action) []env.Action {
	for from := 0; from < side*side && b.outcome == env.Ongoing; from++ {
		for slant := 0; slant < 3 && b.cells[from] == b.own(); slant++ {
			action, col := env.Action(3*from+slant), from%side+slant-1
			if col >= 0 && col < side && b.cells[b.target(action)] != b.own() && (slant != 1 || b.cells[b.target(action)] == 0) {
				dst = append(dst, action)
			}
		}
	}
	return dst
}

func (b *breakthrough) Play(action env.Action) {
	to := b.target(action)
	b.cells[action/3], b.cells[to] = 0, b.own()
	if to < side || to >= side*(side-1) || !slices.Contains(b.cells[:], 3-b.own()) {
		b.outcome = env.Win(b.seat)
	}
	b.seat = b.seat.Other()
}

// Reversi is on 6 by 6, and has no Grid. A seat moves again if the other cannot.
type reversi struct{ board }

func reversiGame() *env.Game {
	return &env.Game{
		Seats: [2]string{"black", "white"}, Moves: numbered(side * side), Rows: side, Cols: side, Planes: boardPlanes,
		Start: func(*rand.Rand) env.State { return &reversi{board{cells: [70]int8{14: 2, 15: 1, 20: 1, 21: 2}}} },
	}
}

func (r *reversi) Clone() env.State         { return new(*r) }
func (r *reversi) CopyFrom(other env.State) { *r = *other.(*reversi) }

// flips has a bit for each disc that a move on a cell would turn.
func (r *reversi) flips(cell int) (all uint64) {
	for way := 0; way < 9 && r.cells[cell] == 0; way++ {
		var line uint64
		for row, col := cell/side+way/3-1, cell%side+way%3-1; min(row, col) >= 0 && max(row, col) < side && r.cells[row*side+col] != 0; row, col = row+way/3-1, col+way%3-1 {
			if r.cells[row*side+col] == r.own() {
				all |= line
				break
			}
			line |= 1 << (row*side + col)
		}
	}
	return all
}

func (r *reversi) Legal(dst []env.Action) []env.Action {
	for cell := range side * side {
		if r.flips(cell) != 0 {
			dst = append(dst, env.Action(cell))
		}
	}
	return dst
}

func (r *reversi) Play(action env.Action) {
	for turned := r.flips(int(action)) | 1<<action; turned != 0; turned &= turned - 1 {
		r.cells[bits.TrailingZeros64(turned)] = r.own()
	}
	for range 2 {
		r.seat = r.seat.Other()
		for cell := range side * side {
			if r.flips(cell) != 0 {
				return
			}
		}
	}
	lead := 0
	for _, disc := range r.cells {
		lead += [3]int{0, 1, -1}[disc]
	}
	r.outcome = env.OutcomeOfLead(lead)
}

// Kalah has six pits of four seeds a side, and no board. A last seed in the mover's store gives another move.
type kalah struct{ board }

const pits, ring = 6, 14

func kalahGame() *env.Game {
	return &env.Game{
		Seats: [2]string{"south", "north"}, Moves: numbered(pits), Rows: 1, Cols: 1, Planes: numbered(ring),
		Start: func(*rand.Rand) env.State {
			return &kalah{board{cells: [70]int8{4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4}}}
		},
	}
}

func (k *kalah) Clone() env.State         { return new(*k) }
func (k *kalah) CopyFrom(other env.State) { *k = *other.(*kalah) }

// pit counts round from the mover's first.
func (k *kalah) pit(i int) *int8 { return &k.cells[(i+int(k.seat)*ring/2)%ring] }

func (k *kalah) Observe(dst []float32) {
	for i := range dst {
		dst[i] = float32(*k.pit(i)) / 4
	}
}

func (k *kalah) Legal(dst []env.Action) []env.Action {
	for i := 0; i < pits && k.outcome == env.Ongoing; i++ {
		if *k.pit(i) > 0 {
			dst = append(dst, env.Action(i))
		}
	}
	return dst
}

func (k *kalah) Play(action env.Action) {
	at, seeds := int(action), *k.pit(int(action))
	for *k.pit(at) = 0; seeds > 0; seeds-- {
		at = (at + 1) % (ring - 1)
		*k.pit(at)++
	}
	if facing := k.pit(2*pits - at); at < pits && *k.pit(at) == 1 && *facing > 0 {
		*k.pit(pits), *k.pit(at), *facing = *k.pit(pits)+1+*facing, 0, 0
	}
	var left [2]int
	for i := range pits {
		left[0], left[1] = left[0]+int(k.cells[i]), left[1]+int(k.cells[ring/2+i])
	}
	if left[0] == 0 || left[1] == 0 {
		k.outcome = env.OutcomeOfLead(left[0] + int(k.cells[pits]) - left[1] - int(k.cells[ring-1]))
	} else if at != pits {
		k.seat = k.seat.Other()
	}
}

func init() {
	env.Register(env.Definition{Name: "raid", New: func(*spec.Values) (*env.Game, error) { return raidGame(), nil }})
	env.Register(env.Definition{Name: "coin", Options: []spec.Option{{Name: "heads", Default: "50"}}, New: func(options *spec.Values) (*env.Game, error) {
		heads, sides := float64(options.Int("heads", 0, 100))/100, []string{"heads", "tails"}
		return &env.Game{
			Seats: [2]string{"caller", "other"}, Moves: sides, Rolls: sides, Rows: 1, Cols: 1, Planes: []string{"nothing"},
			Start: func(*rand.Rand) env.State { return &coin{odds: []float64{heads, 1 - heads}} },
		}, nil
	}})
}

// coin is won by calling it. Its observation does not even show the call.
type coin struct {
	odds []float64
	// call and fell are 0 until they are known.
	call, fell uint64
}

func (c *coin) ToMove() env.Seat                 { return 0 }
func (c *coin) Clone() env.State                 { return new(*c) }
func (c *coin) CopyFrom(other env.State)         { *c = *other.(*coin) }
func (c *coin) String() string                   { return fmt.Sprint(c.call, c.fell) }
func (c *coin) Position() string                 { return c.String() }
func (c *coin) Observe(dst []float32)            { dst[0] = 1 }
func (c *coin) Roll(outcome int)                 { c.fell = uint64(outcome) + 1 }
func (c *coin) Play(action env.Action)           { c.call = uint64(action) + 1 }
func (c *coin) Key(dst []uint64, _ int) []uint64 { return append(dst, c.call, c.fell) }
func (c *coin) SetKey(key []uint64)              { c.call, c.fell = key[0], key[1] }

func (c *coin) Odds() []float64 {
	if c.call == 0 || c.fell != 0 {
		return nil
	}
	return c.odds
}

func (c *coin) Outcome() env.Outcome {
	switch c.fell {
	case 0:
		return env.Ongoing
	case c.call:
		return env.Win(0)
	}
	return env.Win(1)
}

func (c *coin) Legal(dst []env.Action) []env.Action {
	if c.call == 0 {
		return append(dst, 0, 1)
	}
	if c.fell == 0 {
		panic("a roll is due")
	}
	return dst
}

// raid is breakthrough in which a die picks the pair of columns that must move, if it can.
type raid struct {
	breakthrough
	// pair is 0 while the roll is due.
	pair int
}

var thirds = []float64{1.0 / 3, 1.0 / 3, 1.0 / 3}

func raidGame() *env.Game {
	game := breakthroughGame()
	start := game.Start
	game.Rolls, game.Symmetries, game.Planes = []string{"left", "middle", "right"}, nil, append(slices.Clone(boardPlanes), "rolled")
	game.Start = func(rng *rand.Rand) env.State { return &raid{breakthrough: *start(rng).(*breakthrough)} }
	return game
}

func (r *raid) Clone() env.State         { return new(*r) }
func (r *raid) CopyFrom(other env.State) { *r = *other.(*raid) }
func (r *raid) Roll(outcome int)         { r.pair = outcome + 1 }
func (r *raid) rolled(cell int) bool     { return cell%side/2 == r.pair-1 }

func (r *raid) Odds() []float64 {
	if r.pair != 0 || r.outcome != env.Ongoing {
		return nil
	}
	return thirds
}

func (r *raid) Legal(dst []env.Action) []env.Action {
	if r.Odds() != nil {
		panic("a roll is due")
	}
	all, kept := r.breakthrough.Legal(dst), len(dst)
	for _, action := range all[len(dst):] {
		if r.rolled(int(action) / 3) {
			all[kept], kept = action, kept+1
		}
	}
	if kept == len(dst) {
		return all
	}
	return all[:kept]
}

func (r *raid) Play(action env.Action) {
	r.breakthrough.Play(action)
	r.pair = 0
}

func (r *raid) Observe(dst []float32) {
	r.breakthrough.Observe(dst[:3*side*side])
	for cell := side*side - 1; cell >= 0; cell-- {
		copy(dst[4*cell:], dst[3*cell:][:3])
		if dst[4*cell+3] = 0; r.rolled(cell) {
			dst[4*cell+3] = 1
		}
	}
}
