package alphazero

import (
	"testing"

	"github.com/pounce/pounce/env"
)

func TestResignationWaitsForSearchesThatAgree(t *testing.T) {
	start := must(env.Make("dots")).Start(env.Rand(1))
	for _, test := range []struct {
		why       string
		threshold float64
		game      int
		// The seats take turns.
		values []float32
		want   env.Outcome
	}{
		{"both seats see the first win", 0.6, 1, []float32{0.7, -0.7, 0.9, -0.8}, env.Win(0)},
		{"or the second", 0.6, 1, []float32{0, 0.7, -0.7, 0.9, -0.8}, env.Win(1)},
		{"three searches are too few", 0.6, 1, []float32{0.7, -0.7, 0.9}, env.Ongoing},
		{"a doubt starts the count again", 0.6, 1, []float32{0.7, -0.7, 0.5, -0.8, 0.9}, env.Ongoing},
		{"each seat hopes to win", 0.6, 1, []float32{0.7, 0.7, 0.7, 0.7}, env.Ongoing},
		{"every fourth game is played out", 0.6, 4, []float32{1, -1, 1, -1}, env.Ongoing},
		{"zero turns it off", 0, 1, []float32{1, -1, 1, -1}, env.Ongoing},
	} {
		resignation := newResignation(test.threshold, test.game)
		for ply, value := range test.values {
			resignation.observe(env.Seat(ply%2), value)
		}
		if got := resignation.outcome(start); got != test.want {
			t.Errorf("%s: outcome %v, want %v", test.why, got, test.want)
		}
	}
}

// The curriculum steers by the winners.
func TestGameThatIsGivenUpHasAWinner(t *testing.T) {
	p := playOne("game=dots", "search.resign=0.001")
	episodes := p.games(2 * playedOut)
	const lines = 24
	givenUp := 0
	for game, episode := range episodes {
		if len(episode.Moves) < lines {
			givenUp++
		}
		if episode.Outcome == env.Ongoing || game%playedOut == 0 && len(episode.Moves) < lines {
			t.Errorf("game %d has outcome %v after %d moves", game, episode.Outcome, len(episode.Moves))
		}
	}
	if givenUp == 0 {
		t.Error("no game was given up")
	}
}
