package eval

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/arena"
)

// BatchPlayer picks a move in each of up to 512 positions at once. The same match always asks for
// the same batches, so a player with its own seeded randomness repeats its games.
type BatchPlayer func(states []env.State) ([]env.Action, error)

const batchGames = 512

// batchedGames plays groups of games in step: the opponent moves in each until the agent is due,
// and the agent then moves in all.
func (m Match) batchedGames(ctx context.Context) iter.Seq2[*episode, error] {
	return func(yield func(*episode, error) bool) {
		players := m.newPlayers()
		defer closePlayers(players)
		for first := 0; first < m.Games; first += batchGames {
			games := make([]*episode, min(batchGames, m.Games-first))
			for i := range games {
				games[i] = m.begin(first + i)
			}
			var err error
			for due := games; len(due) > 0; {
				due, err = m.playRound(ctx, players, due)
			}
			for _, game := range games {
				if !yield(game, err) {
					return
				}
			}
		}
	}
}

// playRound returns the games in which the agent had a move.
func (m Match) playRound(ctx context.Context, players [][2]env.Player, games []*episode) (due []*episode, err error) {
	advance := func(ctx context.Context, worker, i int) (*episode, error) {
		return games[i], m.advance(ctx, players[worker], games[i])
	}
	var states []env.State
	for game, err := range arena.InOrder(ctx, len(games), len(players), advance) {
		if err != nil {
			return nil, err
		}
		if !game.over() {
			due, states = append(due, game), append(states, game.state)
		}
	}
	if len(due) == 0 {
		return nil, nil
	}
	actions, err := m.Batch(states)
	if err != nil {
		return nil, err
	}
	if len(actions) != len(due) {
		return nil, fmt.Errorf("%s gave %d actions for %d positions", m.Agent.Name, len(actions), len(due))
	}
	for i, game := range due {
		if !slices.Contains(game.state.Legal(nil), actions[i]) {
			return nil, fmt.Errorf("%s, at move %d: %w %d", m.Agent.Name, len(game.moves)+1, env.ErrIllegalAction, actions[i])
		}
		game.play(actions[i])
	}
	return due, nil
}
