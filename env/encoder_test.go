package env_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

func withEncoder(t *testing.T, game *env.Game, name string) *env.Game {
	t.Helper()
	shown, err := game.WithEncoder(name)
	if err != nil {
		t.Fatal(err)
	}
	return shown
}

func observeStart(game *env.Game) []float32 {
	observation := make([]float32, game.ObservationSize())
	game.Observe(game.Start(env.Rand(1)), observation)
	return observation
}

// encodedRace is a race whose second encoder differs from the standard one in every respect.
func encodedRace() *env.Game {
	game := *raceGame
	game.ObservationVersion = 3
	game.Grid = &env.Grid{Neighbourhood: env.Cross, Kinds: len(game.Moves), Focus: "count"}
	game.Symmetries = []env.Symmetry{{Cells: []int{0}, Planes: []int{0}}}
	game.Encoders = []env.Encoder{{
		Name: "signs", Version: 7, Planes: []string{"plus", "minus"}, Focus: "plus", SymmetryPlanes: [][]int{{1, 0}},
		Observe: func(_ env.State, dst []float32) { dst[0], dst[1] = 1, -1 },
	}}
	return &game
}

func TestWithEncoderShowsThatEncoder(t *testing.T) {
	game := withEncoder(t, encodedRace(), "signs")
	if game.Encoder() != "signs" || game.ObservationVersion != 7 || game.Grid.Focus != "plus" ||
		!slices.Equal(game.Planes, []string{"plus", "minus"}) || !slices.Equal(game.Symmetries[0].Planes, []int{1, 0}) {
		t.Errorf("got %+v, want the description of signs", game)
	}
	if got := observeStart(game); !slices.Equal(got, []float32{1, -1}) {
		t.Errorf("got the observation %v, want [1 -1]", got)
	}
}

func TestTheStandardEncoderIsKept(t *testing.T) {
	original := encodedRace()
	signs := withEncoder(t, original, "signs")
	for name, game := range map[string]*env.Game{
		"the original":      original,
		"by name":           withEncoder(t, signs, env.StandardEncoder),
		"by no name":        withEncoder(t, signs, ""),
		"as raw, with none": withEncoder(t, signs, env.RawEncoder),
	} {
		if game.Encoder() != env.StandardEncoder || game.ObservationVersion != 3 || game.Grid.Focus != "count" ||
			!slices.Equal(game.Symmetries[0].Planes, []int{0}) || !slices.Equal(observeStart(game), []float32{0}) {
			t.Errorf("%s: got %+v, want the standard encoder", name, game)
		}
	}
}

func TestEncoderNames(t *testing.T) {
	for want, game := range map[string]*env.Game{
		"standard raw":       makeGame(t, "dots"),
		"standard signs raw": encodedRace(),
	} {
		if got := strings.Join(game.EncoderNames(), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	_, err := encodedRace().WithEncoder("sings")
	if !errors.As(err, new(spec.Error)) || !strings.Contains(err.Error(), `did you mean "signs"`) {
		t.Errorf("got %v, want a spec.Error with the nearest name", err)
	}
}

func TestEncoderLastsThroughHelpAndTheGym(t *testing.T) {
	game := rawGame(t, "circlecat:rows=5,cols=5").WithHelp(1)
	if game.Encoder() != env.RawEncoder || game.Spec() != "circlecat:rows=5,cols=5" {
		t.Errorf("got %s through %s, want the same spec through raw", game.Spec(), game.Encoder())
	}
	step, err := env.New(game, env.Settings{}).Reset(1)
	if err != nil || !slices.Equal(step.Observation, observeStart(game)) {
		t.Errorf("got %v, %v; want the raw planes", step.Observation, err)
	}
}

func TestRawPlanesAreTheSameOnEverySize(t *testing.T) {
	for small, large := range map[string]string{
		"circlecat:rows=4,cols=3":        "circlecat:rows=26,cols=26",
		"circlecat:rows=3,cols=3,eats=1": "circlecat:eats=9",
		"dara:rows=3,cols=3":             "dara:rows=8,cols=7",
		"dots:rows=1,cols=2":             "dots:rows=12,cols=12",
		"catsmouse:size=4":               "catsmouse:size=10",
	} {
		a, b := rawGame(t, small), rawGame(t, large)
		if a.Encoder() != env.RawEncoder || !slices.Equal(a.Planes, b.Planes) || a.Grid.Focus != b.Grid.Focus {
			t.Errorf("%s has %v, and %s has %v", small, a.Planes, large, b.Planes)
		}
	}
}
