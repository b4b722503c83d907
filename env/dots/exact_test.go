package dots

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

func newProver(game *env.Game, workers int) env.Prover {
	return game.Exact.NewProver(env.ProverSettings{Megabytes: 64, Workers: workers, Proofs: true})
}

// scaled returns a count of trials, or an eighth of it in a short run.
func scaled(count int) int {
	if testing.Short() {
		return max(1, count/8)
	}
	return count
}

// playDown plays at random until that many lines are left. With the given chance a move is one of
// endgame's plain choices, which builds chains. Any other may leave boxes to take.
func playDown(game *env.Game, rng *rand.Rand, lines int, care float64) *state {
	s := game.Start(nil).(*state)
	for int(s.linesLeft) > lines {
		choices := s.Legal(nil)
		if rng.Float64() < care {
			choices = s.plainChoices()
		}
		s.Play(choices[rng.IntN(len(choices))])
	}
	return s
}

// bruteForce returns the first seat's margin and the best moves, by minimax over every set of the open lines.
func bruteForce(s *state) (margin int, best []env.Action) {
	legal := s.Legal(nil)
	sides := map[box]int{outside: -1}
	for i, action := range legal {
		for _, b := range s.grid.lines[action].boxes {
			sides[b] |= 1 << i
		}
	}
	var beside [][2]int
	for _, action := range legal {
		boxes := s.grid.lines[action].boxes
		beside = append(beside, [2]int{sides[boxes[0]], sides[boxes[1]]})
	}
	values := make([]int, 1<<len(legal))
	worth := func(open, i int) (taken int) {
		open &^= 1 << i
		for _, mask := range beside[i] {
			if mask > 0 && mask&open == 0 {
				taken++
			}
		}
		if taken > 0 {
			return taken + values[open]
		}
		return -values[open]
	}
	all := len(values) - 1
	for open := 1; open <= all; open++ {
		values[open] = -maxBoxes
		for i := range legal {
			if open>>i&1 != 0 {
				values[open] = max(values[open], worth(open, i))
			}
		}
	}
	for i, action := range legal {
		if worth(all, i) == values[all] {
			best = append(best, action)
		}
	}
	return s.Lead() + s.forMover(values[all]), best
}

func TestSolveAgreesWithBruteForce(t *testing.T) {
	for i, size := range [][2]int{{1, 6}, {2, 3}, {3, 3}, {2, 6}, {4, 4}, {5, 3}, {7, 7}, {12, 12}} {
		game, _ := after(t, fmt.Sprintf("rows=%d,cols=%d", size[0], size[1]), "")
		rng, provers := env.Rand(uint64(i)), []env.Prover{newProver(game, 1), newProver(game, 2)}
		for trial := range scaled(min(480, 15_000/len(game.Moves))) {
			s := playDown(game, rng, 1+rng.IntN(13), []float64{0, 0.8, 1}[trial%3])
			margin, best := bruteForce(s)
			outcome, err := provers[trial%2].Solve(t.Context(), s, env.Question{OutcomeOnly: true})
			if err != nil || outcome.Outcome != env.OutcomeOfLead(margin) {
				t.Fatalf("%v%s: got %+v (%v), want the outcome of %d", s, s.Position(), outcome, err, margin)
			}
			got, err := provers[trial%2].Solve(t.Context(), s, env.Question{})
			if err != nil || got.Claim != (env.Claim{Outcome: env.OutcomeOfLead(margin), Margin: margin}) || !slices.Equal(got.Moves, best) {
				t.Fatalf("%v%s: got %+v (%v), want %d by %v", s, s.Position(), got, err, margin, best)
			}
		}
	}
}

func TestEmptyBoards(t *testing.T) {
	for options, want := range map[string]int{
		"rows=1,cols=1": -1, "rows=1,cols=2": 0, "rows=1,cols=3": -1, "rows=2,cols=2": 2,
		"rows=2,cols=3": -2, "rows=2,cols=4": 2, "rows=3,cols=3": -3,
	} {
		game, s := after(t, options, "")
		got, err := newProver(game, 2).Solve(t.Context(), s, env.Question{NoMoves: true})
		if err != nil || got.Margin != want || got.Moves != nil {
			t.Errorf("%s: got %+v (%v), want a margin of %d", options, got, err, want)
		}
	}
}

func TestMarginVectors(t *testing.T) {
	text, err := os.ReadFile("testdata/dots-margins.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(text) {
		var vector struct {
			Game   string
			Margin int
			Moves  []string
		}
		err := json.Unmarshal(line, &vector)
		if err != nil {
			t.Fatal(err)
		}
		game, s := after(t, strings.TrimPrefix(vector.Game, "dots:"), strings.Join(vector.Moves, " "))
		got, err := newProver(game, 1).Solve(t.Context(), s, env.Question{NoMoves: true})
		if err != nil || got.Margin != vector.Margin {
			t.Errorf("%s: got %+v (%v), want %d", s.Position(), got, err, vector.Margin)
		}
	}
}

func TestWorkersAndMemoryChangeNoAnswer(t *testing.T) {
	game, _ := after(t, "rows=5,cols=5", "")
	rng := env.Rand(1)
	for range scaled(4) {
		s := playDown(game, rng, 36, 1)
		want, _ := newProver(game, 1).Solve(t.Context(), s, env.Question{})
		for _, settings := range []env.ProverSettings{{Megabytes: 64, Workers: 2}, {Megabytes: 1, Workers: 3}} {
			got, err := game.Exact.NewProver(settings).Solve(t.Context(), s, env.Question{})
			if err != nil || got.Claim != want.Claim || !slices.Equal(got.Moves, want.Moves) {
				t.Fatalf("%s with %+v: got %+v (%v), want %+v", s.Position(), settings, got, err, want)
			}
		}
	}
}

func TestProverRemembers(t *testing.T) {
	game, _ := after(t, "rows=5,cols=5", "")
	s, prover := playDown(game, env.Rand(1), 36, 1), newProver(game, 1)
	first, _ := prover.Solve(t.Context(), s, env.Question{NoMoves: true})
	again, _ := prover.Solve(t.Context(), s, env.Question{NoMoves: true})
	if again.Positions*10 >= first.Positions {
		t.Errorf("it searched %d positions, and then %d for the same answer", first.Positions, again.Positions)
	}
}

func TestLimitOfPositions(t *testing.T) {
	game, _ := after(t, "rows=5,cols=5", "")
	s := playDown(game, env.Rand(2), 36, 1)
	want, _ := newProver(game, 1).Solve(t.Context(), s, env.Question{})
	for workers := 1; workers <= 2; workers++ {
		prover := newProver(game, workers)
		for _, limit := range []int{1, 100, 700} {
			got, err := prover.Solve(t.Context(), s, env.Question{Positions: limit})
			if !errors.Is(err, env.ErrOutOfPositions) || got.Positions > limit || got.Claim != (env.Claim{}) || got.Moves != nil {
				t.Errorf("%d workers, %d positions: got %+v (%v)", workers, limit, got, err)
			}
		}
		got, err := prover.Solve(t.Context(), s, env.Question{})
		if err != nil || got.Claim != want.Claim || !slices.Equal(got.Moves, want.Moves) {
			t.Errorf("after giving up: got %+v (%v), want %+v", got, err, want)
		}
	}
}

func TestLimitOfSize(t *testing.T) {
	for _, options := range []string{"rows=5,cols=6", "rows=12,cols=12"} {
		game, s := after(t, options, "")
		for _, question := range []env.Question{{}, {OutcomeOnly: true}} {
			got, err := newProver(game, 2).Solve(t.Context(), s, question)
			if !errors.Is(err, env.ErrOutOfPositions) || got.Positions != 0 {
				t.Errorf("%s: got %+v (%v)", options, got, err)
			}
		}
	}
}

// rowsOfChains is 12×12 with every horizontal line drawn: twelve chains, of 156 open lines.
func rowsOfChains(t *testing.T) (*env.Game, *state) {
	game, s := after(t, "rows=12,cols=12", "")
	for action := range s.grid.vertical(0, 0) {
		s.Play(action)
	}
	return game, s
}

func TestChainsCountAndNotLines(t *testing.T) {
	game, s := rowsOfChains(t)
	got, err := newProver(game, 1).Solve(t.Context(), s, env.Question{})
	// The second seat declines two boxes of each chain but the last.
	if want := 22 - 122; err != nil || got.Margin != want || len(got.Moves) != 156 {
		t.Errorf("got %+v (%v), want %d by any move", got, err, want)
	}
}

func TestProgressCancellingAndMemory(t *testing.T) {
	game, s := after(t, "rows=5,cols=5", "")
	for workers := 1; workers <= 2; workers++ {
		ctx, cancel := context.WithCancel(t.Context())
		var before, now runtime.MemStats
		runtime.ReadMemStats(&before)
		reported := 0
		got, err := game.Exact.NewProver(env.ProverSettings{Megabytes: 2, Workers: workers}).Solve(ctx, s, env.Question{
			Progress: func(positions int) {
				reported = positions
				if positions > 40_000 {
					cancel()
				}
			},
		})
		cancel()
		if !errors.Is(err, context.Canceled) || reported == 0 || workers == 1 && got.Positions > reported+1000 {
			t.Errorf("%d workers: got %+v (%v) after a report of %d", workers, got, err, reported)
		}
		runtime.ReadMemStats(&now)
		if used := now.TotalAlloc - before.TotalAlloc; used > 2<<20 {
			t.Errorf("%d workers: it allocated %d bytes of 2 MB", workers, used)
		}
	}
}

func TestHopeless(t *testing.T) {
	for _, test := range []struct {
		options          string
		lines, positions int
		want             bool
	}{
		{"rows=3,cols=4", 31, 0, false},
		{"rows=4,cols=4", 40, 0, true},
		{"rows=5,cols=5", 60, 0, true},
		{"rows=12,cols=12", 312, 0, true},
		{"rows=12,cols=12", 40, 0, false},
		{"rows=5,cols=5", 42, 0, false},
		{"rows=5,cols=5", 46, expertPositions, true},
		{"rows=5,cols=5", 38, expertPositions, false},
		{"rows=5,cols=5", 40, 100, true},
		{"rows=5,cols=5", 10, 100, false},
	} {
		game, _ := after(t, test.options, "")
		if game.Exact.Hopeless(playDown(game, env.Rand(1), test.lines, 1), test.positions) != test.want {
			t.Errorf("%+v: got the opposite", test)
		}
	}
}

// BenchmarkSolve finds the margins of 20 positions of 5×5 after safe play, each with a new prover.
func BenchmarkSolve(b *testing.B) {
	const count = 20
	game, _ := after(b, "rows=5,cols=5", "")
	for _, lines := range []int{34, 36, 38, 40} {
		b.Run(fmt.Sprintf("lines=%d", lines), func(b *testing.B) {
			positions := 0
			for b.Loop() {
				for seed := range uint64(count) {
					prover := game.Exact.NewProver(env.ProverSettings{Megabytes: 256, Workers: 1})
					answer, err := prover.Solve(b.Context(), playDown(game, env.Rand(seed), lines, 1), env.Question{NoMoves: true})
					if err != nil {
						b.Fatal(err)
					}
					positions += answer.Positions
				}
			}
			b.ReportMetric(float64(positions)/float64(b.N*count), "positions/solve")
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*count), "ms/solve")
		})
	}
}
