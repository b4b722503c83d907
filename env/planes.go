package env

// A game with no Picture is drawn from its planes, which were written for a network: they may swap
// the seats or turn the board for the mover, and they hold counts as fractions. A plane's name says
// whose it is. The rest is found by watching a few random games, and taking the reading under which
// a move changes the fewest cells. What cannot be read with confidence is left to the state's text.

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const nobody Seat = 2

var (
	moverWords    = []string{"mover", "movers", "own", "mine", "my", "me", "self", "our", "ours", "us", "friend", "friendly"}
	opponentWords = []string{"opponent", "opponents", "opp", "other", "their", "theirs", "them", "enemy", "foe"}
)

// layer is a plane that holds pieces or counts.
type layer struct {
	plane int
	// unit is the value of one piece. It is negative for the second seat's half of a signed plane.
	unit float32
	// owner is as seat 0 sees it: if relative, the two change places when seat 1 is to move.
	owner    Seat
	relative bool
	// guessed says that the plane's name gave no owner.
	guessed, counted bool
	// letter tells an owner's further kinds of piece from its first.
	letter string
}

// reading is how a game's planes and moves become a board.
type reading struct {
	// game observes through the raw encoder, which has no derived planes to be mistaken for pieces.
	game   *Game
	layers []layer
	// shade is the plane whose cells stand out, or -1.
	shade int
	// turned gives the cell at which seat 1 sees each cell. It is nil if both see the same.
	turned []int
	// partial says that the board may not show all that the state's text does.
	partial bool
	taps
}

// sight is a position as a network sees it, and the move that led there, or Skip.
type sight struct {
	state  State
	values []float32
	move   Action
}

func (r *reading) see(state State, move Action) sight {
	values := make([]float32, r.game.ObservationSize())
	r.game.Observe(state, values)
	return sight{state, values, move}
}

func (r *reading) watch() (sights []sight) {
	const games, mostMoves = 4, 60
	rng := Rand(0)
	for range games {
		state, move := r.game.Start(rng), Skip
		for range mostMoves {
			Roll(state, rng, nil)
			sights = append(sights, r.see(state.Clone(), move))
			legal := state.Legal(nil)
			if len(legal) == 0 {
				break
			}
			move = legal[rng.IntN(len(legal))]
			state.Play(move)
		}
	}
	return sights
}

func (g *Game) read() *reading {
	raw, _ := g.WithEncoder(RawEncoder) // Every game has it.
	r := &reading{game: raw, shade: -1}
	if g.Rows*g.Cols <= 1 {
		return r
	}
	sights := r.watch()
	for plane := range raw.Planes {
		r.addPlane(plane, sights)
	}
	r.settleOwners()
	r.findView(sights)
	r.findTaps(sights)
	return r
}

// addPlane makes layers of a plane, unless it is no more than background.
func (r *reading) addPlane(plane int, sights []sight) {
	name, planes := r.game.Planes[plane], len(r.game.Planes)
	levels, uniform := []float32{0}, true
	for _, s := range sights {
		for at := plane; at < len(s.values); at += planes {
			if i, seen := slices.BinarySearch(levels, s.values[at]); !seen {
				levels = slices.Insert(levels, i, s.values[at])
			}
			uniform = uniform && s.values[at] == s.values[plane]
		}
	}
	if uniform && len(levels) > 1 {
		// A plane that says only whose turn it is hides nothing.
		bySeat := map[Seat]float32{}
		for _, s := range sights {
			value, seen := bySeat[s.state.ToMove()]
			r.partial = r.partial || seen && value != s.values[plane]
			bySeat[s.state.ToMove()] = s.values[plane]
		}
		return
	}
	if name == "empty" || name == "free" {
		return
	}
	l := r.named(plane)
	for i := 1; i < len(levels); i++ {
		l.unit = min(l.unit, levels[i]-levels[i-1])
	}
	l.counted = max(-levels[0], levels[len(levels)-1]) > 1.5*l.unit
	r.partial = r.partial || l.counted
	if l.counted && !r.textAgrees(l, sights) {
		return
	}
	if levels[0] < 0 {
		l.owner %= nobody
		r.layers = append(r.layers, l)
		l.owner, l.unit = l.owner.Other(), -l.unit
	}
	r.layers = append(r.layers, l)
}

// named reads a plane's name, such as "mover kings".
func (r *reading) named(plane int) layer {
	l := layer{plane: plane, unit: 1, owner: nobody, guessed: true}
	for _, word := range strings.FieldsFunc(strings.ToLower(r.game.Planes[plane]), func(c rune) bool { return strings.ContainsRune(" _-'.:", c) }) {
		switch seat := slices.Index(r.game.Seats[:], word); {
		case slices.Contains(moverWords, word):
			l.owner, l.relative, l.guessed = 0, true, false
		case slices.Contains(opponentWords, word):
			l.owner, l.relative, l.guessed = 1, true, false
		case seat >= 0:
			l.owner, l.guessed = Seat(seat), false
		default:
			l.letter = strings.ToUpper(string([]rune(word)[:1]))
		}
	}
	return l
}

// textAgrees says whether the state's text has every count above 1, as a check on the unit.
func (r *reading) textAgrees(l layer, sights []sight) bool {
	for _, s := range sights {
		numbers := strings.FieldsFunc(s.state.String(), func(c rune) bool { return !unicode.IsDigit(c) })
		for at := l.plane; at < len(s.values); at += len(r.game.Planes) {
			exact := math.Abs(float64(s.values[at] / l.unit))
			count := int(math.Round(exact))
			written := func(number string) bool { return strings.TrimLeft(number, "0") == strconv.Itoa(count) }
			if math.Abs(exact-float64(count)) > 0.05 || count > 1 && !slices.ContainsFunc(numbers, written) {
				return false
			}
		}
	}
	return true
}

// settleOwners gives a seat with no plane the next that has no owner. One more shades its cells.
func (r *reading) settleOwners() {
	isSpare := func(l layer) bool { return l.owner == nobody && !l.counted }
	has := func(seat Seat) int { return slices.IndexFunc(r.layers, func(l layer) bool { return l.owner == seat }) }
	spares := slices.DeleteFunc(slices.Clone(r.layers), func(l layer) bool { return !isSpare(l) })
	if len(spares) == 1 && len(r.layers) == 1 {
		// The pieces of a game such as Nim are anyone's.
		return
	}
	for seat := range nobody {
		if spare := slices.IndexFunc(r.layers, isSpare); spare >= 0 && has(seat) < 0 && len(spares) > 1 {
			r.layers[spare].owner = seat
		}
		if first := has(seat); first >= 0 {
			r.layers[first].letter = ""
		}
	}
	if spare := slices.IndexFunc(r.layers, isSpare); spare >= 0 {
		r.shade = r.layers[spare].plane
		r.layers = slices.Delete(r.layers, spare, spare+1)
	}
	r.partial = r.partial || slices.ContainsFunc(r.layers, isSpare)
	r.layers = slices.DeleteFunc(r.layers, isSpare)
}

// findView finds how seat 1 sees the board, and whether the planes with guessed owners swap for it.
func (r *reading) findView(sights []sight) {
	rows, cols := r.game.Rows, r.game.Cols
	// In a ring of pits, each seat may begin with its own half.
	ring := make([]int, rows*cols)
	for cell := range ring {
		ring[cell] = (cell + len(ring)/2) % len(ring)
	}
	views := [][]int{nil, ring}
	for _, transform := range Transforms(rows, cols) {
		views = append(views, transform.Cells(rows, cols))
	}
	best, fewest := *r, math.MaxInt
	for _, relative := range []bool{false, true} {
		r.layers = slices.Clone(r.layers)
		for i, l := range r.layers {
			r.layers[i].relative = l.relative || l.guessed && relative
		}
		for _, r.turned = range views {
			changes := 0
			for i := 1; i < len(sights) && changes < fewest; i++ {
				for cell := range rows * cols {
					if sights[i].move != Skip && r.differs(sights[i-1], sights[i], cell) {
						changes++
					}
				}
			}
			if changes < fewest {
				best, fewest = *r, changes
			}
		}
	}
	*r = best
}

func (r *reading) value(s sight, cell, plane int) float32 {
	if r.turned != nil && s.state.ToMove() == 1 {
		cell = r.turned[cell]
	}
	return s.values[cell*len(r.game.Planes)+plane]
}

// pieces says how many a layer has on a cell, and whose they are.
func (r *reading) pieces(s sight, cell int, l layer) (count int, owner Seat) {
	if owner = l.owner; l.relative && owner != nobody && s.state.ToMove() == 1 {
		owner = owner.Other()
	}
	return max(0, int(math.Round(float64(r.value(s, cell, l.plane)/l.unit)))), owner
}

func (r *reading) differs(before, after sight, cell int) bool {
	return r.gains(before, after, cell) != [nobody + 1]int{}
}

// gains says how many pieces each owner has gained on a cell.
func (r *reading) gains(before, after sight, cell int) (gain [nobody + 1]int) {
	for _, l := range r.layers {
		count, owner := r.pieces(before, cell, l)
		gain[owner] -= count
		count, owner = r.pieces(after, cell, l)
		gain[owner] += count
	}
	return gain
}
