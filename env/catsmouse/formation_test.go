package catsmouse

import (
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

func TestFormationRules(t *testing.T) {
	for _, test := range []struct{ rule, mouse, cats, want string }{
		{"trap", "a4", "b5 c4 e8 g8", "c4-b3"},
		{"cover to the right", "e4", "a6 c6 e6 d7", "e6-f5"},
		{"cover to the left", "d3", "d5 f5 h5 e6", "d5-c4"},
		{"straggler", "d1", "a6 c6 e6 g8", "g8-f7"},
		{"close in from the right", "d3", "b3 f3 c4 e4", "f3-e2"},
		{"close in from the left", "e4", "c4 g4 d5 f5", "c4-d3"},
		{"complete the row", "d1", "b7 c8 e8 g8", "c8-d7"},
		{"rearmost first", "d1", "a6 b7 d7 f7", "b7-c6"},
		{"no step round the mouse", "g6", "b7 d7 f7 h7", "b7-c6"},
		{"fall back", "b1", "c4 e4 c6 g6", "g6-f5"},
	} {
		game, s := position(t, test.mouse, test.cats, catsSeat)
		if action, err := baselines[0].New(game, nil).Move(env.Turn{State: s}); err != nil || game.Moves[action] != test.want {
			t.Errorf("%s: got %s (%v), want %s", test.rule, game.Moves[action], err, test.want)
		}
	}
}

func answer(t *testing.T, s *state) {
	t.Helper()
	if s.outcome != env.Ongoing {
		return
	}
	action, err := baselines[0].New(nil, nil).Move(env.Turn{State: s})
	if err != nil {
		t.Fatal(err)
	}
	s.Play(action)
}

func TestFormationBeatsARandomMouse(t *testing.T) {
	const games = 1000
	game, wins := makeGame(t, "catsmouse"), 0
	for seed := range uint64(games) {
		s, rng := game.Start(nil).(*state), env.Rand(seed)
		for s.outcome == env.Ongoing {
			legal := s.Legal(nil)
			s.Play(legal[rng.IntN(len(legal))])
			answer(t, s)
		}
		if s.outcome == env.Win(catsSeat) {
			wins++
		}
	}
	t.Logf("%d wins in %d games", wins, games)
	if wins < games*9/10 {
		t.Error("it should win nine games in ten")
	}
}

// follow steps the mouse along a line against formation, until a step is illegal.
func follow(t *testing.T, line string) (s *state, steps int, err error) {
	t.Helper()
	game := makeGame(t, "catsmouse")
	s = game.Start(nil).(*state)
	for to := range strings.FieldsSeq(line) {
		action, err := game.ParseMove(s, s.grid.name(s.mouse)+"-"+to)
		if err != nil {
			return s, steps, err
		}
		s.Play(action)
		answer(t, s)
		steps++
	}
	return s, steps, nil
}

// This line beats the expert system that formation is modelled on. The two differ in detail.
func TestFormationBlocksTheLineThatBeatsItsModel(t *testing.T) {
	s, steps, err := follow(t, "c2 d3 e4 f5 g6 f5 e4 d5 e4 f3 e4 f5 g6 f7 e8")
	if steps != 12 || err == nil || err.Error() != "g6 is occupied" {
		t.Errorf("got %d steps and %v, want 12 and a cat on g6\n%s", steps, err, s)
	}
}

func TestFormationCanBeBeaten(t *testing.T) {
	s, _, err := follow(t, "c2 d3 e4 f5 g6 f5 e4 d5 c6 b7 a8")
	if err != nil || s.outcome != env.Win(mouseSeat) {
		t.Errorf("the mouse should have won (%v)\n%s", err, s)
	}
}
