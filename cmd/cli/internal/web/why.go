package web

import (
	"context"
	"slices"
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
	legal, clicks := turn.State.Legal(nil), game.Picture(turn.State).Clicks
	like := slices.IndexFunc(legal, func(action env.Action) bool { return len(clicks[action]) == len(r.Spots) })
	if like < 0 {
		return whyReply{"no move begins on " + r.Spots[0]}, nil
	}
	example := legal[like]
	spots := clicks[example]
	var swaps []string
	for i, spot := range spots {
		swaps = append(swaps, spot, r.Spots[i])
	}
	move := strings.NewReplacer(swaps...).Replace(game.Moves[example])
	// Of a name that is no move, only the game can say more than how to spell one.
	_, explains := turn.State.(env.Explained)
	if _, err := game.ParseMove(turn.State, move); err != nil && (explains || slices.Contains(game.Moves, move)) {
		return whyReply{err.Error()}, nil
	}
	return whyReply{"no move goes from " + strings.Join(r.Spots, " to ")}, nil
}
