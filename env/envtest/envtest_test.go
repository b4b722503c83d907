package envtest_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
)

func wantFault(t *testing.T, game *env.Game, want string) {
	t.Helper()
	if err := envtest.Check(game); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

// bare returns a strip that is not registered and whose states have no extras.
func bare(t *testing.T, spec string) *env.Game {
	full := makeGame(t, spec)
	return &env.Game{
		Seats: full.Seats, Moves: full.Moves, Rows: full.Rows, Cols: full.Cols, Planes: full.Planes,
		RandomStart: full.RandomStart, Symmetries: full.Symmetries,
		Start: func(rng *rand.Rand) env.State { return unkeyed{full.Start(rng)} },
	}
}

func TestSoundGamesPass(t *testing.T) {
	for _, spec := range []string{"strip", "strip:gone=2", "strip:gone=0"} {
		for _, game := range []*env.Game{makeGame(t, spec), bare(t, spec)} {
			if err := envtest.Check(game); err != nil {
				t.Errorf("%s: %v", spec, err)
			}
		}
	}
}

func TestVerifyNamesWhatTrainingCannotTake(t *testing.T) {
	for fault, want := range map[string]string{"dicey": "only Start may draw at random", "crowded": "only the seats 0 and 1"} {
		if err := makeGame(t, "strip:fault="+fault).Verify(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", fault, err)
		}
	}
	if game := bare(t, "strip"); game.Verify() != nil || game.Spec() != "" {
		t.Errorf("a game built by hand gives %v, and the spec %q", game.Verify(), game.Spec())
	}
}

func TestFaultyStatesFail(t *testing.T) {
	for fault, want := range map[string]string{
		"stuck":      "no legal move",
		"afterlife":  "over but has legal moves",
		"overwrites": "appended to dst",
		"descending": "not ascending",
		"endless":    "has not ended",
		"panics":     "panic: no such move",
		"stale":      "not overwritten",
		"loud":       `plane "taken" at a1 is 2`,
		"negative":   "Focus plane",
		"dicey":      "only Start may draw at random",
		"crowded":    "only the seats 0 and 1",
		"restless":   "two observations",
		"unseeded":   "different start the second time",
		"shallow":    "by Clone: a move in the copy changed the original",
		"partial":    "by CopyFrom: the copy differs",
		"mispinned":  "starts elsewhere",
		"boastful":   "evaluation",
		"forgetful":  "SetKey gives another position",
		"growing":    "1 words and another 2",
		"unturned":   "in the image",
		"lopsided":   "does not lead to the image",
		"cheat":      "illegal action",
		"meddler":    "changes the state",
		"moody":      "more than the turn",
	} {
		t.Run(fault, func(t *testing.T) { wantFault(t, makeGame(t, "strip:fault="+fault), want) })
	}
}

func TestFalseSymmetryFailsWithoutKeys(t *testing.T) {
	wantFault(t, bare(t, "strip:gone=2,fault=lopsided"), "in the image")
}

func TestFaultyDescriptionsFail(t *testing.T) {
	finished := func(*rand.Rand, float64) env.State { return &strip{taken: new(uint64(1<<stripCells - 1))} }
	for want, spoil := range map[string]func(*env.Game){
		"no Start":                      func(g *env.Game) { g.Start = nil },
		"two names":                     func(g *env.Game) { g.Seats[1] = g.Seats[0] },
		"0 planes":                      func(g *env.Game) { g.Planes = nil },
		"out of range":                  func(g *env.Game) { g.Moves, g.Grid = g.Moves[:4], nil },
		"two legal moves":               func(g *env.Game) { g.Moves[1] = "a1" },
		"does not parse back":           func(g *env.Game) { g.Moves[1] = "B1" },
		"RandomStart is false":          func(g *env.Game) { g.RandomStart = false },
		"RandomStart is true":           func(g *env.Game) { g.Start = makeGame(t, "strip:gone=1").Start },
		"not Pinned":                    func(g *env.Game) { g.Start = bare(t, "strip").Start },
		"unknown neighbourhood":         func(g *env.Game) { g.Grid.Neighbourhood = "" },
		"not a plane":                   func(g *env.Game) { g.Grid.Focus = "cat" },
		"5 actions for 10 slots":        func(g *env.Game) { g.Grid.Kinds = 2 },
		"a slot of its own":             func(g *env.Game) { g.Grid.Slots = []int{0, 1, 2, 3, 3} },
		"Cells are not a permutation":   func(g *env.Game) { g.Symmetries[0].Cells[0] = 0 },
		"Planes are not a permutation":  func(g *env.Game) { g.Symmetries[0].Planes = []int{1} },
		"Actions are not a permutation": func(g *env.Game) { g.Symmetries[0].Actions = nil },
		"image, the legal moves":        func(g *env.Game) { slices.Sort(g.Symmetries[0].Actions) },
		"image, plane":                  func(g *env.Game) { slices.Sort(g.Symmetries[0].Cells) },
		"over at the start":             func(g *env.Game) { g.Handicap = &env.Handicap{Start: finished} },
	} {
		t.Run(want, func(t *testing.T) {
			game := makeGame(t, "strip")
			spoil(game)
			wantFault(t, game, want)
		})
	}
}

// makeGame builds a game or ends the test.
func makeGame(tb testing.TB, spec string) *env.Game {
	tb.Helper()
	game, err := env.Make(spec)
	if err != nil {
		tb.Fatal(err)
	}
	return game
}
