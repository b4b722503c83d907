package eval

import (
	"context"
	"slices"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
)

// Options are shared by a series of matches. Those with no comment are as in [Match].
type Options struct {
	// Seats limits the agent of [Against] to these. Empty means any that it can play.
	Seats    []env.Seat
	Games    int
	Seed     uint64
	Openings int
	Fair     bool
	Workers  int
	Batch    BatchPlayer
	// Record, if set, is given the games of one match after another, in the order of the results.
	Record func(Game)
	// Journal, if set, keeps the games of a [Tournament] as they end, and spares it those that it has.
	Journal *Journal
	// Progress, if set, is called after each game, one call at a time.
	Progress func(played, total int)
}

// Against plays the agent against every opponent, in every seat that the two can fill. The
// results are in order of seat, then of opponent; a pair that fits no seating has none.
func Against(ctx context.Context, agent *policy.Agent, opponents []*policy.Agent, options Options) ([]Result, error) {
	var matches []Match
	for _, seat := range agent.Seats() {
		if len(options.Seats) > 0 && !slices.Contains(options.Seats, seat) {
			continue
		}
		for _, opponent := range opponents {
			if slices.Contains(opponent.Seats(), seat.Other()) {
				matches = append(matches, options.match(agent, opponent, seat))
			}
		}
	}
	return options.play(ctx, matches)
}

func (o Options) match(agent, opponent *policy.Agent, seat env.Seat) Match {
	return Match{
		Agent: agent, Opponent: opponent, Seat: seat,
		Games: o.Games, Seed: o.Seed, Openings: o.Openings, Fair: o.Fair, Workers: o.Workers, Record: o.Record, Batch: o.Batch,
	}
}

func (o Options) play(ctx context.Context, matches []Match) ([]Result, error) {
	if err := tryPrograms(ctx, matches); err != nil {
		return nil, err
	}
	counted := counter(o.Progress, len(matches)*o.Games)
	results := make([]Result, len(matches))
	for i, match := range matches {
		var err error
		results[i], err = match.play(ctx, counted)
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

// tryPrograms gives one uncounted game to each exec: agent that is not in the first match, so
// that a broken one is found before the long work.
func tryPrograms(ctx context.Context, matches []Match) error {
	tried := map[*policy.Agent]bool{}
	for i, match := range matches {
		isNew := false
		for _, agent := range match.seated() {
			isNew = isNew || !tried[agent] && agent.Command != nil
			tried[agent] = true
		}
		if isNew && i > 0 {
			match.Games, match.Record = 1, nil
			if _, err := match.Play(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// counter returns a function that tells progress, unless that is nil, of one more game.
func counter(progress func(played, total int), total int) func() {
	played := 0
	return func() {
		played++
		if progress != nil {
			progress(played, total)
		}
	}
}
