package proof

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/pounce/pounce/env"
)

const (
	maxStrategyLines = 20_000_000
	// longestGame keeps a strategy that leads on for ever from exhausting the stack.
	longestGame = 100_000
)

// checkStrategy checks the general kind of proof, whose lines are "POSITION : MOVE". It plays
// those moves for one seat against every move of the other, and looks at how each game ends.
// Unless the claim is simply a win, it does so for both seats.
func checkStrategy(s Statement, lines iter.Seq[string]) error {
	start, keyed := s.Turn.State.(env.Keyed)
	if !keyed {
		return errors.New("the game's positions have no names")
	}
	moves := map[string]string{}
	for line := range lines {
		at := strings.LastIndex(line, " : ")
		if at < 0 || len(moves) == maxStrategyLines {
			return fmt.Errorf("%.40q is not POSITION : MOVE, or is past the limit of %d such lines", line, maxStrategyLines)
		}
		moves[line[:at]] = line[at+len(" : "):]
	}
	for seat := range env.Seat(2) {
		if s.isScored() || s.Outcome != env.Win(seat.Other()) {
			w := walk{Statement: s, seat: seat, moves: moves, done: map[string]bool{}}
			if err := w.from(start, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

type walk struct {
	Statement
	seat  env.Seat
	moves map[string]string
	// done is false for the positions of the current game, and true for those checked before.
	done map[string]bool
}

func (w *walk) from(state env.Keyed, ply int) error {
	position := state.Position()
	if state.Outcome() != env.Ongoing {
		if !w.suffices(state) {
			return fmt.Errorf("%s does worse than it claims in %s", w.Game.Seats[w.seat], position)
		}
		return nil
	}
	done, met := w.done[position]
	if done {
		return nil
	}
	if met || ply == longestGame {
		return fmt.Errorf("play can go on for ever from %s", position)
	}
	w.done[position] = false
	actions := state.Legal(nil)
	if state.ToMove() == w.seat {
		action, err := w.Game.ParseMove(state, w.moves[position])
		if err != nil {
			return fmt.Errorf("it gives no legal move in %s", position)
		}
		actions = []env.Action{action}
	}
	next := state.Clone().(env.Keyed)
	for _, action := range actions {
		next.CopyFrom(state)
		next.Play(action)
		if err := w.from(next, ply+1); err != nil {
			return err
		}
	}
	w.done[position] = true
	return nil
}

// suffices says whether a finished game is at least as good for the seat as the claim.
func (w *walk) suffices(end env.State) bool {
	if scored, ok := end.(env.Scored); ok {
		return (scored.Lead()-w.Margin)*(1-2*int(w.seat)) >= 0
	}
	return end.Outcome().Reward(w.seat) >= w.Outcome.Reward(w.seat)
}
