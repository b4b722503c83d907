package env_test

import (
	"slices"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// FuzzPosition checks that a line is either refused in one line, or gives a sound state.
func FuzzPosition(f *testing.F) {
	var games []*env.Game
	for i, text := range []string{
		"circlecat:rows=5,cols=5", "circlecat:rows=4,cols=5,cat=b2+c3,eats=2", "dara:rows=4,cols=4,pieces=5,quiet=9",
		"dara:rows=3,cols=8,pieces=4,protect=false,quiet=9", "dots:rows=2,cols=2", "dots:rows=5,cols=6",
		"catsmouse:size=4", "catsmouse",
	} {
		game := makeGame(f, text)
		games = append(games, game)
		for _, plies := range []int{0, 3, 12, 1000} {
			f.Add(uint8(i), randomPosition(game, 1, plies).(env.Keyed).Position())
		}
	}
	f.Fuzz(func(t *testing.T, index uint8, line string) {
		game := games[int(index)%len(games)]
		state, err := game.ParsePosition(line)
		if err != nil {
			if !isShortLine(err) {
				t.Fatalf("the error %q is not a short line", err)
			}
			return
		}
		askBaselines(t, game, state)
		playOut(t, game, state.(env.Keyed))
	})
}

func askBaselines(t *testing.T, game *env.Game, state env.State) {
	for _, baseline := range game.Definition().Baselines {
		if state.Outcome() != env.Ongoing || baseline.Seats != nil && !slices.Contains(baseline.Seats, state.ToMove()) {
			continue
		}
		defaults, err := spec.Parse("", baseline.Options)
		if err != nil {
			t.Fatal(err)
		}
		action, err := baseline.New(game, defaults).Move(env.Turn{State: state, Start: state, Rand: env.Rand(1)})
		if err != nil || !slices.Contains(state.Legal(nil), action) {
			t.Fatalf("%s answers %d, %v in\n%s", baseline.Name, action, err, state)
		}
	}
}

// playOut plays to the end at random, and uses every position as a search or a report would.
func playOut(t *testing.T, game *env.Game, state env.Keyed) {
	rng, decoded := env.Rand(1), state.Clone().(env.Keyed)
	observation := make([]float32, game.ObservationSize())
	for {
		line, legal := state.Position(), state.Legal(nil)
		if _, err := game.ParsePosition(line); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		decoded.SetKey(state.Key(nil, 0))
		if decoded.Position() != line || decoded.Outcome() != state.Outcome() {
			t.Fatalf("%s does not survive its key", line)
		}
		state.Observe(observation)
		if !(slices.Min(observation) >= -1 && slices.Max(observation) <= 1) {
			t.Fatalf("%s: the observation is out of range", line)
		}
		if state.String() == "" || len(state.(env.Pictured).Picture().Clicks) != len(legal) {
			t.Fatalf("%s is drawn wrongly", line)
		}
		if (len(legal) == 0) != (state.Outcome() != env.Ongoing) {
			t.Fatalf("%s has %d legal moves and the outcome %d", line, len(legal), state.Outcome())
		}
		if len(legal) == 0 {
			return
		}
		state.(env.Evaluated).Evaluate()
		state.Play(legal[rng.IntN(len(legal))])
	}
}
