// Package eval plays agents against each other, records their games, and scores and rates them.
// It links nothing that trains.
package eval

import (
	"cmp"
	"context"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/internal/arena"
)

const maxOpenings = 1000

// Match is a series of games between two agents of the same game, in fixed seats. Matches with
// one Seed and as many Games meet the same starts and openings.
type Match struct {
	Agent, Opponent *policy.Agent
	// Seat is the Agent's.
	Seat  env.Seat
	Games int
	Seed  uint64
	// Openings is how many random moves begin each game. If Fair, they leave its result as it was,
	// and go on where two games would be the same. [Options.WithFairOpenings] sets both.
	Openings int
	Fair     bool
	// Workers is how many games are played at once; 0 means one for each core. It never
	// changes the result.
	Workers int
	// Record, if set, is given every game in order, one call at a time.
	Record func(Game)
	// Batch, if set, moves in place of the Agent's players.
	Batch BatchPlayer

	// opening is set by prepared. The match may be a later part of a longer one, from game first on.
	opening func(index int) []env.Action
	first   int
}

// Play plays the match. A game that reaches 10,000 moves is a draw.
func (m Match) Play(ctx context.Context) (Result, error) { return m.play(ctx, func() {}) }

// play calls counted after each game, one call at a time.
func (m Match) play(ctx context.Context, counted func()) (Result, error) {
	m, err := m.prepared(ctx)
	if err != nil {
		return Result{}, err
	}
	games := m.games(ctx, false)
	if m.Batch != nil {
		games = m.batchedGames(ctx)
	}
	var sum tally
	for game, err := range games {
		if err != nil {
			return Result{}, err
		}
		sum.add(game, m.Seat)
		if m.Record != nil {
			m.Record(m.describe(sum.Games, game))
		}
		counted()
	}
	return sum.result(m), nil
}

// tally sums up the games of a match, in any order.
type tally struct {
	Result
	moves    int
	distinct map[uint64]struct{}
}

func (t *tally) add(game *episode, seat env.Seat) {
	switch game.outcome() {
	case env.Win(seat):
		t.Wins++
	case env.Win(seat.Other()):
		t.Losses++
	default:
		t.Draws++
	}
	if t.distinct == nil {
		t.distinct = map[uint64]struct{}{}
	}
	t.distinct[game.fingerprint] = struct{}{}
	t.Games, t.DistinctGames, t.moves = t.Games+1, len(t.distinct), t.moves+len(game.moves)
}

func (t *tally) result(m Match) Result {
	r := t.Result
	r.Opponent, r.Seat, r.MeanLength = m.Opponent.Name, m.Agent.Game.Seats[m.Seat], float64(t.moves)/float64(r.Games)
	return r.scored()
}

// prepared checks the match, and gives it its openings.
func (m Match) prepared(ctx context.Context) (Match, error) {
	err := m.check()
	if err == nil && m.opening == nil && m.Agent.Game.HasDice() {
		err = m.Agent.Game.Verify()
	}
	if err == nil && m.opening == nil {
		m.opening, err = m.openings(ctx)
	}
	return m, err
}

func (m Match) check() error {
	switch {
	case m.Agent == nil || m.Opponent == nil || m.Agent.Game == nil || m.Opponent.Game == nil:
		return spec.Errorf("a match needs two agents, each with a game")
	case m.Openings < 0 || m.Openings > maxOpenings:
		return spec.Errorf("openings is %d: must be from 0 (none) to %d moves", m.Openings, maxOpenings)
	case m.Agent.Game.Spec() != m.Opponent.Game.Spec():
		return spec.Errorf("%s plays %s, but %s plays %s",
			m.Agent.Name, m.Agent.Game.Spec(), m.Opponent.Name, m.Opponent.Game.Spec())
	}
	return cmp.Or(arena.CheckWorkers(m.Workers), arena.CheckGames(m.Games), arena.CheckSeat(m.Agent, m.Seat), arena.CheckSeat(m.Opponent, m.Seat.Other()))
}

func (m Match) seated() (bySeat [2]*policy.Agent) {
	bySeat[m.Seat], bySeat[m.Seat.Other()] = m.Agent, m.Opponent
	return bySeat
}
