package dara

import (
	"slices"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/internal/gamekit"
)

// eachMove visits every move of some random games, with the position before it.
func eachMove(game *env.Game, games uint64, visit func(before *state, action env.Action)) {
	for seed := range games {
		rng := env.Rand(seed)
		for s := game.Start(rng).(*state); s.outcome == env.Ongoing; {
			legal := s.Legal(nil)
			action := legal[rng.IntN(len(legal))]
			visit(s, action)
			s.Play(action)
		}
	}
}

func windows(rows, cols, length int) (all []cellSet) {
	for _, along := range []step{steps[right], steps[down]} {
		for row := range rows - along.down*(length-1) {
			for col := range cols - along.right*(length-1) {
				var window cellSet
				for i := range length {
					window |= only(spotAt(row+i*along.down, col+i*along.right))
				}
				all = append(all, window)
			}
		}
	}
	return all
}

func TestWindowsAndPhases(t *testing.T) {
	threes, fours := windows(5, 6, 3), windows(5, 6, 4)
	if len(threes) != 38 || len(fours) != 27 {
		t.Fatalf("%d windows of three and %d of four", len(threes), len(fours))
	}
	sumWithin := func(s *state, windows []cellSet, limit int) {
		for _, window := range windows {
			if sum := (window & s.placed[xSeat]).count() - (window & s.placed[oSeat]).count(); sum < -limit || sum > limit {
				t.Fatalf("the window from %s sums to %d\n%s", window.first(), sum, s)
			}
		}
	}
	played := 0
	eachMove(makeGame(t, "dara"), 500, func(before *state, action env.Action) {
		onBoard, k := (before.placed[xSeat] | before.placed[oSeat]).count(), kind(action%actionKinds)
		if onBoard == 0 {
			played = 0
		}
		if (k == drop) != (played < 24) || played == 24 && (onBoard != 24 || before.toMove != xSeat || k == capture) {
			t.Fatalf("move %d is of kind %d in %s", played+1, k, before.Position())
		}
		played++
		after := *before
		after.Play(action)
		sumWithin(&after, fours, 3)
		if k == drop {
			sumWithin(&after, threes, 2)
		}
	})
}

// longestLine walks from a cell, as if it held a piece, so that it shares nothing with the shifts.
func longestLine(pieces cellSet, at spot) int {
	var runs [directions]int
	for direction, step := range steps {
		row, col := at.row()+step.down, at.col()+step.right
		for ; min(row, col) >= 0 && max(row, col) < maxSide && pieces.has(spotAt(row, col)); row, col = row+step.down, col+step.right {
			runs[direction]++
		}
	}
	return 1 + max(runs[up]+runs[down], runs[left]+runs[right])
}

func beside(a, b spot) bool {
	return slices.Contains(steps[:], step{a.row() - b.row(), a.col() - b.col()})
}

// slideLines returns the longest line that each legal slide of a piece would make.
func slideLines(s *state, pieces cellSet, from spot) (lines []int) {
	for _, to := range s.variant.spots {
		if pieces.has(from) && beside(from, to) && s.empty().has(to) {
			if line := longestLine(pieces&^only(from), to); line < 4 {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func slowCanDrop(s *state, seat env.Seat, at spot) bool {
	return s.phase == dropping && s.empty().has(at) && longestLine(s.placed[seat], at) < 3
}

func slowTightness(s *state, seat env.Seat) float32 {
	if s.phase != dropping || s.placed[seat].count() == s.variant.pieces {
		return 0
	}
	// Drops are numbered from 0, and x makes the even ones.
	spare := (s.placed[xSeat] | s.placed[oSeat]).count() - (2*(s.variant.pieces-1) + int(seat))
	for _, at := range s.variant.spots {
		spare += int(gamekit.Indicator(slowCanDrop(s, seat, at)))
	}
	return map[int]float32{0: 1, 1: 0.5, 2: 0.25}[max(0, spare)]
}

func slowPlanes(s *state, at spot) map[string]float32 {
	v, empty := s.variant, s.empty().has(at)
	planes := map[string]float32{
		"empty":           gamekit.Indicator(empty),
		"dropping":        gamekit.Indicator(s.phase == dropping),
		"drops_left":      share(s.dropsLeft(), 2*v.pieces),
		"slides_first":    gamekit.Indicator(s.phase == dropping && s.toMove == xSeat),
		"capture_pending": gamekit.Indicator(s.Unsettled()),
		"quiet":           share(s.quiet, v.quietLimit),
	}
	for side, seat := range map[string]env.Seat{"own": s.toMove, "enemy": s.toMove.Other()} {
		pieces := s.placed[seat]
		line, slides := longestLine(pieces, at), slideLines(s, pieces, at)
		planes[side] = gamekit.Indicator(pieces.has(at))
		planes[side+"_in_three"] = gamekit.Indicator(pieces.has(at) && line == 3)
		planes[side+"_gap"] = gamekit.Indicator(empty && line == 3)
		planes[side+"_can_make_three"] = gamekit.Indicator(slices.Contains(slides, 3))
		planes[side+"_can_slide"] = gamekit.Indicator(len(slides) > 0)
		planes[side+"_can_drop"] = gamekit.Indicator(slowCanDrop(s, seat, at))
		planes[side+"_count"] = share(pieces.count(), v.pieces)
		planes[side+"_tightness"] = slowTightness(s, seat)
		if s.dropsLeft() <= lastDrops && slowCanDrop(s, s.toMove, at) {
			after := *s
			after.placed[s.toMove] |= only(at)
			planes[side+"_tightness_after"] = slowTightness(&after, seat)
		}
		planes[side+"_threats"] = slowThreats(s, seat)
	}
	for k, name := range [actionKinds]string{"up", "left", "right", "down", "after", "after"} {
		if action := v.action(at, kind(k)); slices.Contains(s.Legal(nil), action) {
			after := *s
			after.Play(action)
			planes["own_threats_"+name], planes["enemy_threats_"+name] = slowThreats(&after, s.toMove), slowThreats(&after, s.toMove.Other())
			planes["three_"+name] = gamekit.Indicator(k < directions && longestLine(after.placed[s.toMove], at.toward(kind(k))) == 3)
		}
	}
	return planes
}

func slowThreats(s *state, seat env.Seat) float32 {
	pieces, cells := s.placed[seat], map[spot]bool{}
	for _, to := range s.variant.spots {
		for from := pieces; from != 0 && s.empty().has(to); from = from.rest() {
			if beside(from.first(), to) && longestLine(pieces&^only(from.first()), to) == 3 {
				cells[to] = true
			}
		}
	}
	return share(len(cells), len(cells)+1)
}

func TestPlanesAndSlidesMatchAWalkOfTheBoard(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for _, spec := range []string{"dara", "dara:rows=8,cols=8,pieces=26,quiet=20"} {
		game := makeGame(t, spec)
		observation := make([]float32, game.ObservationSize())
		eachMove(game, 4, func(s *state, _ env.Action) {
			s.Observe(observation)
			slides := 0
			for cell, at := range s.variant.spots {
				slides += len(slideLines(s, s.placed[s.toMove], at))
				want := slowPlanes(s, at)
				for plane, name := range game.Planes {
					if got := observation[cell*len(game.Planes)+plane]; got != want[name] {
						t.Fatalf("%s at %s is %v, want %v, in %s", name, at, got, want[name], s.Position())
					}
				}
			}
			if got := len(s.Legal(nil)); s.phase == sliding && got != slides {
				t.Fatalf("%d slides, want %d, in %s", got, slides, s.Position())
			}
		})
	}
}
