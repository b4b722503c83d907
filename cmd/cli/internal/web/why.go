package web

import (
	"context"
	"strings"

	"github.com/pounce/pounce/env"
)

type whyRequest struct {
	line
	// Spots were picked after the line's moves, and make no legal one.
	Spots []string `json:"spots"`
}

type whyReply struct {
	Reason string `json:"reason"`
}

// why spells the spots as a legal move spells its own, and asks the game what is wrong with that.
func why(_ context.Context, r whyRequest) (whyReply, error) {
	game, turn, err := r.replay()
	if err != nil || turn.State.Outcome() != env.Ongoing || env.Odds(turn.State) != nil || len(r.Spots) == 0 {
		return whyReply{}, err
	}
	example := turn.State.Legal(nil)[0]
	spots := game.Picture(turn.State).Clicks[example]
	if len(spots) != len(r.Spots) {
		return whyReply{"no move begins on " + r.Spots[0]}, nil
	}
	var swaps []string
	for i, spot := range spots {
		swaps = append(swaps, spot, r.Spots[i])
	}
	if _, err := game.ParseMove(turn.State, strings.NewReplacer(swaps...).Replace(game.Moves[example])); err != nil {
		return whyReply{err.Error()}, nil //nolint:nilerr // The refusal is the answer.
	}
	return whyReply{"no move goes from " + strings.Join(r.Spots, " to ")}, nil
}
