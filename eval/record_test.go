package eval

import (
	"reflect"
	"slices"
	"testing"

	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/dots"
)

func recorded(t *testing.T, game string, names []string, options Options) (results []Result, games []Game) {
	t.Helper()
	options.Record = func(game Game) {
		game.Clock.Time = 0
		games = append(games, game)
	}
	all := entrants(t, game, names...)
	results, err := Against(t.Context(), all[0], all, options)
	if err != nil {
		t.Fatal(err)
	}
	return results, games
}

func replayRecord(t *testing.T, record Game) (winner string, movesInSeat int) {
	t.Helper()
	game, err := env.Make(record.Start)
	if err != nil || game.RandomStart {
		t.Fatalf("%s does not fix a start: %v", record.Start, err)
	}
	state := game.Start(env.Rand(0))
	for i, move := range record.Moves {
		action, err := game.ParseMove(state, move)
		if err != nil {
			t.Fatalf("%+v: %v", record, err)
		}
		if i >= record.Opening && game.Seats[state.ToMove()] == record.Seat {
			movesInSeat++
		}
		state.Play(action)
	}
	return game.OutcomeName(state.Outcome()), movesInSeat
}

func TestRecordsReplayAndShareStartsAndOpenings(t *testing.T) {
	const count, opening = 40, 2
	for game, rival := range map[string]string{smallBoard: "greedy", "dots:rows=2,cols=2": "smartguess"} {
		options := Options{Games: count, Seed: 3, Openings: opening, Workers: 1}
		results, games := recorded(t, game, []string{"random", rival}, options)
		options.Workers = 7
		if _, again := recorded(t, game, []string{"random", rival}, options); !reflect.DeepEqual(games, again) {
			t.Errorf("%s: the records depend on the workers", game)
		}
		if len(results) < 3 || len(games) != count*len(results) {
			t.Fatalf("%s: %d records of %d matches", game, len(games), len(results))
		}
		for match, result := range results {
			winners, moves := map[string]int{}, 0
			for i, record := range games[match*count:][:count] {
				if winner, asked := replayRecord(t, record); winner != record.Winner || asked != record.Clock.Moves {
					t.Errorf("%+v replays to %q, with %d moves by the agent", record, winner, asked)
				}
				first := games[i]
				if record.Number != i+1 || record.Start != first.Start || record.Opening != opening ||
					!slices.Equal(record.Moves[:opening], first.Moves[:opening]) {
					t.Errorf("%+v does not begin as %+v", record, first)
				}
				winners[record.Winner]++
				moves += len(record.Moves)
			}
			if winners[result.Seat] != result.Wins || winners["draw"] != result.Draws || float64(moves)/count != result.MeanLength {
				t.Errorf("%+v has records with winners %v and %d moves", result, winners, moves)
			}
		}
	}
}
