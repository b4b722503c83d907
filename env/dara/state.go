package dara

import "github.com/pounce/pounce/env"

// phase is the kind of move that is due.
type phase uint8

const (
	dropping phase = iota
	capturing
	sliding
)

type state struct {
	variant *variant
	// placed holds each seat's pieces on the board.
	placed [2]cellSet
	// quiet counts the slides since the last capture. It is zero in the other phases.
	quiet int
	// barred is the slide that each seat may not make next.
	barred  [2]slide
	phase   phase
	toMove  env.Seat
	outcome env.Outcome
}

func (s *state) ToMove() env.Seat         { return s.toMove }
func (s *state) Outcome() env.Outcome     { return s.outcome }
func (s *state) Unsettled() bool          { return s.phase == capturing }
func (s *state) CopyFrom(other env.State) { *s = *other.(*state) }
func (s *state) Clone() env.State         { return new(*s) }

func (s *state) empty() cellSet { return s.variant.all &^ (s.placed[xSeat] | s.placed[oSeat]) }

func (s *state) dropsLeft() int {
	if s.phase != dropping {
		return 0
	}
	return 2*s.variant.pieces - (s.placed[xSeat] | s.placed[oSeat]).count()
}

// exposed returns the pieces of a seat that may be captured.
func (s *state) exposed(seat env.Seat) cellSet {
	if s.variant.protect {
		return s.placed[seat] &^ inThrees(s.placed[seat])
	}
	return s.placed[seat]
}

func (s *state) Legal(dst []env.Action) []env.Action {
	if s.outcome != env.Ongoing {
		return dst
	}
	if s.phase == capturing {
		return s.variant.appendActions(dst, s.exposed(s.toMove.Other()), capture)
	}
	var own lineMasks
	own.scan(s.placed[s.toMove], s.empty())
	if s.phase == dropping {
		return s.variant.appendActions(dst, own.drops(s.variant), drop)
	}
	own.bar(s.barred[s.toMove])
	return s.variant.appendSlides(dst, &own)
}

func (v *variant) appendActions(dst []env.Action, cells cellSet, k kind) []env.Action {
	for ; cells != 0; cells = cells.rest() {
		dst = append(dst, v.action(cells.first(), k))
	}
	return dst
}

func (v *variant) appendSlides(dst []env.Action, own *lineMasks) []env.Action {
	toUp, toLeft, toRight, toDown := own.sliders()
	for movers := toUp | toLeft | toRight | toDown; movers != 0; movers = movers.rest() {
		at := movers.first() & 63
		// One loop over the open directions mispredicts less than a test of each.
		open := toUp>>at&1<<up | toLeft>>at&1<<left | toRight>>at&1<<right | toDown>>at&1<<down
		for ; open != 0; open = open.rest() {
			dst = append(dst, v.action(at, kind(open.first())))
		}
	}
	return dst
}

func (s *state) Play(action env.Action) {
	at, own, enemy := s.variant.spots[action/actionKinds], s.toMove, s.toMove.Other()
	switch k := kind(action % actionKinds); k {
	case drop:
		s.placed[own] |= only(at)
		if s.dropsLeft() == 0 {
			s.phase = sliding
		}
	case capture:
		s.placed[enemy] &^= only(at)
		if s.barred[enemy].from() == at {
			s.barred[enemy] = noSlide
		}
		s.phase = sliding
	default:
		to := at.toward(k)
		s.placed[own] ^= only(at) | only(to)
		if !s.variant.reverse {
			s.barred[own] = slideOf(to, k.opposite())
		}
		if inThrees(s.placed[own]).has(to) && s.exposed(enemy) != 0 {
			s.phase, s.quiet = capturing, 0
			return
		}
		s.quiet++
	}
	s.toMove = enemy
	s.judge()
}

// judge works out the outcome from the rest of the state. A loss comes before the draw.
func (s *state) judge() {
	switch {
	case s.phase == sliding && s.placed[s.toMove].count() < minPieces, s.stuck():
		s.outcome = env.Win(s.toMove.Other())
	case s.quiet >= s.variant.quietLimit:
		s.outcome = env.Draw
	default:
		s.outcome = env.Ongoing
	}
}

// stuck says whether the seat to move has no legal move.
func (s *state) stuck() bool {
	var own lineMasks
	own.scan(s.placed[s.toMove], s.empty())
	switch s.phase {
	case dropping:
		return own.drops(s.variant) == 0
	case sliding:
		own.bar(s.barred[s.toMove])
		toUp, toLeft, toRight, toDown := own.sliders()
		return toUp|toLeft|toRight|toDown == 0
	default:
		return false
	}
}

// Evaluate is the difference in pieces. Those yet to be dropped count, and a piece about to
// be captured does not.
func (s *state) Evaluate() int {
	lead := s.placed[xSeat].count() - s.placed[oSeat].count()
	switch {
	case s.phase == dropping:
		return 0
	case s.phase == sliding:
		return lead
	case s.toMove == xSeat:
		return lead + 1
	default:
		return lead - 1
	}
}
