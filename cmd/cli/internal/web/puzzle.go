package web

import (
	"context"
	"errors"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/analysis"
)

type puzzleRequest struct {
	// The starts are tried from Seed upwards.
	startRequest
	Seat  env.Seat `json:"seat"`
	Level string   `json:"level"`
	// Only tries Seed alone, to check the puzzle of a link.
	Only bool `json:"only"`
}

type puzzleReply struct {
	// Found is false if the time ran out. Some puzzles are rare, so the page then asks again.
	Found bool `json:"found"`
	// Seed draws the start, and Moves lead from it to the puzzle.
	Seed  uint64   `json:"seed"`
	Moves []string `json:"moves"`
	// Winning counts first moves that win, of Legal. For an easy puzzle there may be more.
	Winning int `json:"winning"`
	Legal   int `json:"legal"`
}

func (s *server) puzzle(ctx context.Context, r puzzleRequest) (puzzleReply, error) {
	game, err := env.Make(r.Game)
	if err != nil {
		return puzzleReply{}, err
	}
	if r.Seat != 0 && r.Seat != 1 {
		return puzzleReply{}, spec.Errorf("seat is %d: must be 0 or 1", r.Seat)
	}
	leave, err := s.enter(ctx)
	if err != nil {
		return puzzleReply{}, err
	}
	defer leave()
	ctx, cancel := analysis.WithLimit(ctx, s.moveLimit)
	defer cancel()
	for search := (analysis.PuzzleSearch{Game: game, Seat: r.Seat, Level: r.Level, Seed: r.Seed}); ctx.Err() == nil; search.Seed++ {
		found, turn, err := search.Try(ctx)
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			return puzzleReply{}, err
		}
		if found != nil {
			return puzzleReply{true, search.Seed, append([]string{}, game.MoveNames(turn.Moves)...), len(found.Winning), found.Legal}, nil
		}
		if r.Only {
			break
		}
	}
	return puzzleReply{}, nil
}
