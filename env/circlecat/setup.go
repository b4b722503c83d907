package circlecat

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// setup makes start positions by adding random blocks to a fixed one.
type setup struct {
	fixed                    state
	fewestBlocks, mostBlocks int
}

func readSetup(b *board, options *spec.Values) (*setup, error) {
	cats, err := readCats(b, options)
	if err != nil {
		return nil, err
	}
	first := env.Seat(options.Choice("first", seatNames[:]...))
	eats := options.Int("eats", 0, maxEats)
	b.setVariant(b.countShared(&cats, &b.all), eats)
	b.startCats, b.startSeat = cats, first
	s := &setup{fixed: state{board: b, open: b.all, cats: cats, eats: eats, toMove: first}}
	switch {
	case options.Has("blocked") && options.Has("blocks"):
		err = errors.New("blocks and blocked are both given: keep blocks for a random layout or blocked for an exact one")
	case options.Has("blocked"):
		err = s.readLayout(options.Text("blocked"))
	default:
		err = s.readBlocks(options)
	}
	return s, err
}

func readCats(b *board, options *spec.Values) (cats cellSet, err error) {
	if !options.Has("cat") {
		centre := b.spots[b.rows/2*b.cols+b.cols/2]
		cats.add(centre)
		options.Settle("cat", b.name(centre))
		return cats, nil
	}
	cats, err = b.parseList(options.Text("cat"))
	if err != nil {
		return cats, fmt.Errorf("cat: %w", err)
	}
	for cat := range b.each(&cats) {
		if b.edge.has(cat) {
			return cats, fmt.Errorf("cat: %s is on the edge, where the cat has already won: choose an inner cell", b.name(cat))
		}
	}
	if count := b.countShared(&cats, &b.all); count > maxCats {
		return cats, fmt.Errorf("cat: %d cats are too many: at most %d", count, maxCats)
	}
	return cats, nil
}

func (s *setup) readLayout(layout string) error {
	start, b := &s.fixed, s.fixed.board
	blocked, err := b.parseList(layout)
	if err != nil {
		return fmt.Errorf("blocked: %w", err)
	}
	for cat := range b.each(&start.cats) {
		if blocked.has(cat) {
			return fmt.Errorf("blocked: %s is %s's cell: leave it out, or move the cat with cat=CELL", b.name(cat), b.aCat())
		}
	}
	b.subtract(&start.open, &blocked)
	start.judge()
	switch {
	case start.outcome != env.Ongoing && b.cats > 1:
		return errors.New("blocked: all the cats are cut off at the start: leave one a path to the edge")
	case start.outcome != env.Ongoing:
		return errors.New("blocked: the cat is cut off at the start: leave it a path to the edge")
	case start.toMove == blockerSeat && start.open == start.cats:
		return errors.New("blocked: the blocker has no cell for its first move: leave one free, or add first=cat")
	}
	return nil
}

func (s *setup) readBlocks(options *spec.Values) error {
	b, text := s.fixed.board, options.Text("blocks")
	low, high, isRange := strings.Cut(text, "-")
	if !isRange {
		high = low
	}
	fewest, lowErr := strconv.Atoi(strings.TrimSpace(low))
	most, highErr := strconv.Atoi(strings.TrimSpace(high))
	half := b.cells / 2
	switch {
	case lowErr != nil || highErr != nil || most < 0:
		return fmt.Errorf("blocks=%.60s: must be a count from 0 to %d, or a range such as 2-4", text, half)
	case fewest > most:
		return fmt.Errorf("blocks=%.60s: the range runs backwards: write %d-%d", text, most, fewest)
	case most > half && options.Has("blocks"):
		return fmt.Errorf("blocks=%.60s: too many: at most %d, half of the %dx%d board", text, half, b.rows, b.cols)
	}
	s.fewestBlocks, s.mostBlocks = min(fewest, half), min(most, half)
	if !options.Has("blocks") {
		options.Settle("blocks", strconv.Itoa(s.mostBlocks))
	}
	return nil
}

func (s *setup) start(rng *rand.Rand) env.State {
	if s.mostBlocks == 0 {
		return s.fixed.Clone()
	}
	return s.scatter(rng, s.fewestBlocks+rng.IntN(s.mostBlocks-s.fewestBlocks+1))
}

// helpedStart draws from no blocks up to a count that grows with the help. The crowded boards
// give a beginning blocker some wins to learn from, and the sparse ones keep it honest.
func (s *setup) helpedStart(rng *rand.Rand, help float64) env.State {
	cells := s.fixed.board.cells
	unhelped := max(1.5*float64(s.mostBlocks), 0.1*float64(cells))
	helped := max(unhelped, 0.42*float64(cells))
	most := int(math.Round(unhelped + min(max(help, 0), 1)*(helped-unhelped)))
	return s.scatter(rng, rng.IntN(min(most, cells/2)+1))
}

// scatter blocks that many cells, again and again until some cat has a way out. Half the cells
// is the percolation threshold of this grid, so even at that limit most draws leave one.
func (s *setup) scatter(rng *rand.Rand, count int) *state {
	start, spots := new(state), s.fixed.board.spots
	for {
		*start = s.fixed
		for placed := 0; placed < count; {
			if at := spots[rng.IntN(len(spots))]; !start.cats.has(at) && start.open.has(at) {
				start.open.remove(at)
				placed++
			}
		}
		start.judge()
		if start.outcome == env.Ongoing {
			return start
		}
	}
}
