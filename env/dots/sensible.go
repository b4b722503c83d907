package dots

import (
	"slices"

	"github.com/pounce/pounce/env"
)

// Sensible leaves one way to take each box or to decline it, and one way to open each chain.
func (s *state) Sensible(dst []env.Action) []env.Action {
	var v structure
	v.read(s)
	before := len(dst)
	dst = s.sensibleCaptures(&v, dst)
	if len(dst) == before {
		dst = s.sensibleOpenings(&v, dst)
	}
	return dst
}

// sensibleCaptures takes any box at once, but for the last two of a chain or four of a loop. Of
// several such offers, a chain's is kept to the last, since it is cheaper to decline.
func (s *state) sensibleCaptures(v *structure, dst []env.Action) []env.Action {
	g := s.grid
	first, offers := outside, 0
	for b := range box(g.boxes) {
		if v.sides[b].count() != 3 {
			continue
		}
		switch c := v.chains[b]; {
		case c.openEnds == 1 && c.length == 2:
			// A loop is met at both its ends, so a chain counts twice too.
			offers += 2
			if first == outside {
				first = b
			}
		case c.openEnds == 2 && c.length == longLoop:
			first, offers = b, offers+1
		default:
			return append(dst, g.around[b][v.sides[b].other().first()])
		}
	}
	if first == outside {
		return dst
	}
	way := v.sides[first].other().first()
	if offers > 2 {
		return append(dst, g.around[first][way])
	}
	// The next box has two lines open: one takes the first box, and the other declines.
	for _, line := range g.around[g.across[first][way]] {
		if !s.drawn.has(line) {
			dst = append(dst, line)
		}
	}
	slices.Sort(dst[len(dst)-2:])
	return dst
}

// sensibleOpenings lists the lines of a position in which no box can be taken. A chain of two is
// opened only in the middle, where it cannot be declined. All the lines of any other chain or
// loop come to the same, and so do the outer lines of a corner.
func (s *state) sensibleOpenings(v *structure, dst []env.Action) []env.Action {
	var opened, facedOutside boxSet
	before := len(dst)
	all := s.Legal(dst)
	dst = all[:before]
	for _, action := range all[before:] {
		boxes := s.grid.lines[action].boxes
		one, other := v.chains[boxes[0]], v.chains[boxes[1]]
		within := one
		if one.length == 0 {
			within = other
		}
		switch {
		case within.length == 2 && one != other:
			continue
		case within.length > 0:
			if opened.has(within.first) {
				continue
			}
			opened.add(within.first)
		case boxes[1] == outside:
			if facedOutside.has(boxes[0]) {
				continue
			}
			facedOutside.add(boxes[0])
		}
		dst = append(dst, action)
	}
	return dst
}
