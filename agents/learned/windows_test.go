package learned

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	"github.com/pounce/pounce/models/inference"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func raw(spec string) *env.Game { return must(must(env.Make(spec)).WithEncoder(env.RawEncoder)) }

func TestDarasPiecesAndWindowsAreFound(t *testing.T) {
	w := must(FindWindows(raw("dara:rows=5,cols=6"), nil, 64))
	if !slices.Equal(w.Pieces, []inference.Piece{{Plane: 0, Value: 1}, {Plane: 1, Value: 1}}) || !slices.Equal(w.Unread, []int{2}) || !slices.Equal(w.Uniform, []int{3, 4, 5, 6, 7}) {
		t.Errorf("the planes are read as %v, %v and %v", w.Pieces, w.Unread, w.Uniform)
	}
	// There are 15 lines across, 12 down and 20 blocks.
	if len(w.Cells) != 47 || !slices.Equal(w.Cells[0], []int{0, 1, 2, 3}) || !slices.Equal(w.Cells[15], []int{0, 6, 12, 18}) || !slices.Equal(w.Cells[27], []int{0, 1, 6, 7}) {
		t.Errorf("the windows are %v", w.Cells)
	}
}

func TestLinesFollowAHexBoardsSlants(t *testing.T) {
	w := must(FindWindows(raw("circlecat:rows=5,cols=5"), []string{"D4"}, 64))
	// From c1: c2, d3 and d4 one way, and b2, b3 and a4 the other.
	for _, want := range [][]int{{2, 7, 13, 18}, {2, 6, 11, 15}} {
		if !slices.ContainsFunc(w.Cells, func(cells []int) bool { return slices.Equal(cells, want) }) {
			t.Errorf("%v is not among %v", want, w.Cells)
		}
	}
}

func TestAGameOrAConfigMayNameItsWindows(t *testing.T) {
	game := raw("dara")
	game.Windows = [][]int{{0, 7, 14}}
	for shapes, want := range map[string]int{"": 1, "none": 0, "5x1": game.Cols} {
		if got := len(must(FindWindows(game, strings.Fields(shapes), 64)).Cells); got != want {
			t.Errorf("%q gives %d windows, want %d", shapes, got, want)
		}
	}
	for shape, want := range map[string]string{"4": "is no shape", "0x4": "is no shape", "1x40": "fits nowhere"} {
		if _, err := FindWindows(game, []string{shape}, 64); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", shape, err, want)
		}
	}
}

func TestTheUsualWindowsOfALargeBoardStaySmall(t *testing.T) {
	if w := must(FindWindows(raw("circlecat:rows=26,cols=26"), nil, 64)); len(w.Cells) == 0 || w.Weights(64) > mostWeights {
		t.Errorf("%d windows have %v weights", len(w.Cells), w.Weights(64))
	}
}

func TestARatingIsThatOfThePositionAfterTheMove(t *testing.T) {
	game, rng := raw("dara"), env.Rand(1)
	network := must(inference.NewNetwork(Architecture(game, inference.Architecture{
		Kind: inference.Pattern, Head: inference.ValueHead, Width: 16, Depth: 1, Windows: must(FindWindows(game, nil, 16)),
	}), rng))
	rater, fresh, again := NewRater(game, network), inference.NewAccumulator(network), 0
	for state := game.Start(rng); state.Outcome() == env.Ongoing; {
		legal := state.Legal(nil)
		for i, got := range rater.Rate(state, legal) {
			after := state.Clone()
			after.Play(legal[i])
			want := after.Outcome().Reward(state.ToMove())
			if after.Outcome() == env.Ongoing {
				fresh.Reset()
				game.Observe(after, fresh.Observations[0])
				if want = -search.Surest * inference.Tanh(fresh.Evaluate([]int{int(after.ToMove())})[0]); after.ToMove() == state.ToMove() {
					want, again = -want, again+1
				}
			}
			if math.Abs(float64(got.Value-want)) > 1e-4 || got.Final != (after.Outcome() != env.Ongoing) {
				t.Fatalf("%s is rated %v, want %v, in\n%s", game.Moves[legal[i]], got, want, state)
			}
		}
		state.Play(legal[rng.IntN(len(legal))])
	}
	if again == 0 {
		t.Error("no seat moved twice")
	}
}
