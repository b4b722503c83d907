package solver

import (
	"context"
	"fmt"
	"io"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/inference"
)

// Prove writes a strategy: a move for each position that the other seat can lead to, as
// "POSITION : MOVE". A draw or a margin needs one for each seat.
func (p generalProver) Prove(ctx context.Context, state env.State, claim env.Claim, out io.Writer) error {
	var failure error
	_, err := ask(ctx, p.Solver, func(s *search) struct{} {
		words := len(state.(env.Keyed).Key(nil, 0))
		for seat := range env.Seat(2) {
			if s.scored || claim.Outcome != env.Win(seat.Other()) {
				w := strategyWriter{search: s, seat: seat, out: out, seen: inference.NewIndex(words), mostBytes: p.megabytes << 20 / 4}
				w.visit(state.(env.Keyed))
				failure = w.failure
			}
			if failure != nil || s.err != nil {
				break
			}
		}
		// To forget and begin again, as after any full table, would write lines twice.
		if s.err == errFull { //nolint:errorlint // The search sets it unwrapped.
			s.err, failure = nil, tooLarge(s.game, p.megabytes)
		}
		return struct{}{}
	})
	if err != nil {
		return err
	}
	return failure
}

type strategyWriter struct {
	*search
	seat      env.Seat
	out       io.Writer
	seen      *inference.Index
	mostBytes int
	failure   error
}

func (w *strategyWriter) visit(state env.Keyed) {
	key := state.Key(nil, 0)
	if w.err != nil || w.failure != nil || state.Outcome() != env.Ongoing || w.seen.Find(key) >= 0 {
		return
	}
	w.seen.Add(key)
	w.err = w.ctx.Err()
	if w.seen.Bytes() > w.mostBytes {
		w.err = errFull
	}
	moves := state.Legal(nil)
	if state.ToMove() == w.seat {
		moves = []env.Action{w.keepingMove(state)}
		_, w.failure = fmt.Fprintf(w.out, "%s : %s\n", state.Position(), w.game.Moves[moves[0]])
	}
	next := state.Clone().(env.Keyed)
	for _, action := range moves {
		next.CopyFrom(state)
		next.Play(action)
		w.visit(next)
	}
}
