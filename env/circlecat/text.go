package circlecat

import (
	"fmt"
	"strings"

	"github.com/pounce/pounce/env"
)

// String draws a cat as C, a blocked cell as # and a free one as a dot.
func (s *state) String() string {
	b := s.board
	text := env.BoardText(b.rows, b.cols, env.Hex, func(row, col int) byte { return s.symbol(b.spots[row*b.cols+col]) })
	if b.hasEats {
		text += s.caption() + "\n"
	}
	return text
}

// caption is the line under the board, in a game with eats.
func (s *state) caption() string {
	if !s.board.hasEats {
		return ""
	}
	return fmt.Sprintf("eats left: %d", s.eats)
}

func (s *state) symbol(at spot) byte {
	switch {
	case s.cats.has(at):
		return 'C'
	case s.open.has(at):
		return '.'
	default:
		return '#'
	}
}

func (s *state) StartOptions() map[string]string {
	b := s.board
	options := map[string]string{"blocks": "0", "blocked": ""}
	if layout := b.list(s.blocked()); layout != "" {
		options["blocks"], options["blocked"] = "", layout
	}
	// These let a later position be a start too.
	if s.cats != b.startCats {
		options["cat"] = b.list(s.cats)
	}
	if s.toMove != b.startSeat {
		options["first"] = seatNames[s.toMove]
	}
	return options
}

func (b *board) aCat() string {
	if b.cats > 1 {
		return "a cat"
	}
	return "the cat"
}

func (s *state) WhyIllegal(move string) string {
	b := s.board
	origin, target, named := strings.Cut(move, "-")
	if !named {
		target = origin
	}
	from, fromErr := b.parse(origin)
	to, toErr := b.parse(target)
	stepping, choosing := s.toMove == catSeat, s.toMove == catSeat && b.cats > 1
	if !named {
		from = s.catNextTo(to)
	}
	switch {
	case fromErr != nil || toErr != nil || named && b.cats == 1:
		return ""
	case named && !stepping:
		return "it is the blocker's turn: write one cell to block"
	case named && !s.cats.has(from):
		return "there is no cat on " + b.name(from)
	case s.cats.has(to):
		return b.aCat() + " is on " + b.name(to)
	case !s.open.has(to) && (!stepping || !b.hasEats):
		return b.name(to) + " is blocked"
	case !s.open.has(to) && s.eats == 0:
		return b.name(to) + " is blocked, and no eats are left"
	case choosing && !named && b.direction(from, to) < 0:
		return b.name(to) + " is not next to a cat"
	case choosing && !named:
		return fmt.Sprintf("name the cat's cell too, as in %s-%s", b.name(from), b.name(to))
	case stepping && b.direction(from, to) < 0:
		return b.name(to) + " is not next to the cat on " + b.name(from)
	default:
		return ""
	}
}

// catNextTo returns the first cat that is next to a cell, or else the last cat.
func (s *state) catNextTo(at spot) (cat spot) {
	for cat = range s.board.each(&s.cats) {
		if s.board.direction(cat, at) >= 0 {
			break
		}
	}
	return cat
}
