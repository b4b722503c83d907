package web

import (
	"context"
	"fmt"
	"io"

	"github.com/pounce/pounce/eval/record"
)

// recordedGame is a [record.Game] as the page lists it.
type recordedGame struct {
	Start    string   `json:"start"`
	Agent    string   `json:"agent"`
	Seat     string   `json:"seat"`
	Opponent string   `json:"opponent"`
	Winner   string   `json:"winner"`
	Opening  int      `json:"opening"`
	Moves    []string `json:"moves"`
}

// readRecord leaves the moves to be checked when a game is shown, unless they must tell who won.
func readRecord(ctx context.Context, body io.Reader) (any, error) {
	games, err := record.Read(body, maxRecordGames)
	if err != nil {
		return nil, fmt.Errorf("%w; open a .jsonl or .csv record of pounce eval", err)
	}
	listed := make([]recordedGame, len(games))
	for i, game := range games {
		if game.Winner == "" && ctx.Err() == nil {
			if rules, end, err := game.Replay(); err == nil {
				game.Winner = rules.OutcomeName(end.State.Outcome())
			}
		}
		listed[i] = recordedGame{
			Start: game.Start, Agent: game.Agents[game.Seat], Seat: game.Seat, Opponent: game.Opponent(),
			Winner: game.Winner, Opening: game.Opening, Moves: append([]string{}, game.Moves...),
		}
	}
	return listed, nil
}
