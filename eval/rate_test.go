package eval

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/eval/internal/arena"
)

const ladderBoard = "dots:rows=2,cols=2"

func newLadder(t *testing.T, game string) *Ladder {
	t.Helper()
	ladder, err := NewLadder(t.Context(), agent(t, "random", game).Game)
	if err != nil {
		t.Fatal(err)
	}
	return ladder
}

func rate(t *testing.T, ladder *Ladder, name string, options RateOptions) Placing {
	t.Helper()
	rated, err := agents.New(name, ladder.game)
	if err != nil {
		t.Fatal(err)
	}
	placing, err := ladder.Rate(t.Context(), rated, options)
	if err != nil {
		t.Fatal(err)
	}
	return placing
}

func TestRatingsRiseWithStrength(t *testing.T) {
	ladder := newLadder(t, ladderBoard)
	random, middling, perfect := rate(t, ladder, "random", RateOptions{}), rate(t, ladder, "mcts:sims=20", RateOptions{}), rate(t, ladder, "perfect", RateOptions{})
	if random.Low > 0 || *random.High < 0 || *random.High >= middling.Low || *middling.High >= perfect.Low {
		t.Errorf("got %v, %v and %v", random, middling, perfect)
	}
	if !strings.HasPrefix(middling.Verdict, "beats ") || !strings.Contains(middling.Verdict, ", loses to ") || strings.Contains(perfect.Verdict, "loses") {
		t.Errorf("got %q and %q", middling.Verdict, perfect.Verdict)
	}
}

func TestARatingDependsOnNeitherTheWorkersNorTheLaddersPast(t *testing.T) {
	used := newLadder(t, ladderBoard)
	rate(t, used, "perfect", RateOptions{Seed: 9})
	first, second := rate(t, used, "mcts:sims=20", RateOptions{Workers: 3}), rate(t, newLadder(t, ladderBoard), "mcts:sims=20", RateOptions{Workers: 1})
	if !reflect.DeepEqual(first, second) {
		t.Errorf("got %+v, and then %+v", first, second)
	}
}

func TestAboveTheLadderThereIsOnlyALowerBound(t *testing.T) {
	ladder := newLadder(t, ladderBoard)
	if got := rate(t, ladder, "perfect", RateOptions{LadderWork: 1e-9}); got.Elo == nil || len(got.Rungs) != 1 {
		t.Errorf("short of the top: got %+v", got)
	}
	ladder.rungs = ladder.rungs[:1]
	got := rate(t, ladder, "perfect", RateOptions{})
	if got.Elo != nil || got.High != nil || got.Low < 300 || got.Verdict != "beats random" || !strings.HasPrefix(got.String(), "at least") {
		t.Errorf("got %+v", got)
	}
}

func TestABaselineOfOneSeatIsARungForTheOther(t *testing.T) {
	seats := map[string]string{}
	for _, rung := range rate(t, newLadder(t, "catsmouse:size=6"), "alphabeta:depth=2", RateOptions{}).Rungs {
		seats[rung.Opponent] = rung.Seat
	}
	if seats["formation"] != "mouse" || seats["alphabeta:depth=1"] != BothSeats {
		t.Errorf("got %v", seats)
	}
}

func TestTheIntervalCoversTheLongRunRating(t *testing.T) {
	const repeats = 40
	ladder := newLadder(t, ladderBoard)
	truth, covered := *rate(t, ladder, "mcts:sims=5", RateOptions{Games: 2000}).Elo, 0
	for seed := range uint64(repeats) {
		if got := rate(t, ladder, "mcts:sims=5", RateOptions{Seed: seed + 1, Games: 25}); got.Low <= truth && truth <= *got.High {
			covered++
		}
	}
	if covered < 0.9*repeats {
		t.Errorf("%d of %d intervals hold %.0f", covered, repeats, truth)
	}
}

func TestPerformanceHasKnownValues(t *testing.T) {
	for score, want := range map[float64]float64{0.5: 300, 10.0 / 11: 700, 1.0 / 101: -500} {
		if got := performance([]outing{{arena.Sample{Size: 1e4, Score: score}, 300}}, 0); math.Abs(got-want) > 0.01 {
			t.Errorf("a score of %.3f is rated %.2f, not %.0f", score, got, want)
		}
	}
}
