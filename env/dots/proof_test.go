package dots

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

func prove(tb testing.TB, game *env.Game, s *state) (env.Claim, []string) {
	tb.Helper()
	prover := newProver(game, 1)
	answer, err := prover.Solve(tb.Context(), s, env.Question{NoMoves: true})
	if err != nil {
		tb.Fatal(err)
	}
	var text strings.Builder
	err = prover.Prove(tb.Context(), s, answer.Claim, &text)
	if err != nil {
		tb.Fatalf("%s: %v", s.Position(), err)
	}
	return answer.Claim, strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
}

func TestProofsPass(t *testing.T) {
	for i, test := range []struct {
		options       string
		lines, trials int
	}{
		{"rows=1,cols=5", 16, 40}, {"rows=3,cols=3", 18, 200}, {"rows=3,cols=5", 22, 80},
		{"rows=5,cols=5", 32, 80}, {"rows=12,cols=12", 32, 16},
	} {
		game, _ := after(t, test.options, "")
		rng := env.Rand(uint64(i))
		for trial := range scaled(test.trials) {
			s := playDown(game, rng, test.lines-rng.IntN(test.lines), []float64{0, 0.8, 1}[trial%3])
			claim, lines := prove(t, game, s)
			err := game.Exact.Check(s, claim, slices.Values(lines))
			if err != nil {
				t.Fatalf("%s: %v", s.Position(), err)
			}
		}
	}
}

func TestBadProofsAreRefused(t *testing.T) {
	game, _ := after(t, "rows=3,cols=3", "")
	s := playDown(game, env.Rand(3), 14, 1)
	claim, lines := prove(t, game, s)
	refuse := func(why string, s *state, claim env.Claim, lines []string, want string) {
		t.Helper()
		err := game.Exact.Check(s, claim, slices.Values(lines))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", why, err, want)
		}
	}
	last := len(lines) - 1
	for i := range lines {
		refuse("cut", s, claim, lines[:i], fmt.Sprintf("line %d: the proof stops", i+1))
	}
	refuse("only the end", s, claim, lines[last:], "line 1: the lines show only")
	refuse("a line gone", s, claim, slices.Delete(slices.Clone(lines), last-1, last), "line ")
	refuse("more after the end", s, claim, append(slices.Clone(lines), lines[0]), "already ended")
	refuse("another outcome", s, env.Claim{Outcome: env.Draw, Margin: claim.Margin}, lines, "outcome")
	for _, by := range []int{-2, -1, 1, 2} {
		wrong := env.Claim{Outcome: env.OutcomeOfLead(claim.Margin + by), Margin: claim.Margin + by}
		refuse("another margin", s, wrong, lines, fmt.Sprintf("line %d: the value is given", last+1))
		restated := append(slices.Clone(lines[:last]), fmt.Sprint("value ", s.forMover(wrong.Margin-s.Lead())))
		refuse("another margin, restated", s, wrong, restated, "show only")
	}
	refuse("another position", playDown(game, env.Rand(4), 14, 1), claim, lines, "line ")
	for line, want := range map[string]string{
		"": "not a bound", "3fff >= 1": "not a bound", "3fff == 1": "not a bound", "3fff <= 1 a1-b1": "not a bound",
		"xyz <= 1": "not a quiet", "7fff <= 9": "not a quiet", "1 <= 9": "not a quiet", "0 <= -1": "not a quiet",
		"3fff <= x": "not a number", "3fff >= -9 z9": "not an open line", "3fff <= -99999": "not every move",
	} {
		refuse(line, s, claim, append([]string{line}, lines...), want)
	}
}

// Whatever is done to a line, the checker must accept no bound that is false.
func TestAlteredBoundsAreRefused(t *testing.T) {
	game, _ := after(t, "rows=3,cols=3", "")
	rng := env.Rand(5)
	for range scaled(16) {
		s := playDown(game, rng, 13, 0.9)
		claim, lines := prove(t, game, s)
		for i, line := range lines[:len(lines)-1] {
			fields := strings.Fields(line)
			var open uint64
			_, err := fmt.Sscanf(fields[0], "%x", &open)
			if err != nil {
				t.Fatal(err)
			}
			rest := *s
			for bit, action := range s.Legal(nil) {
				if open>>bit&1 == 0 {
					rest.Play(action)
				}
			}
			margin, _ := bruteForce(&rest)
			value := rest.forMover(margin - rest.Lead())
			fields[2] = fmt.Sprint(value + map[string]int{">=": 1, "<=": -1}[fields[1]])
			altered := slices.Clone(lines)
			altered[i] = strings.Join(fields, " ")
			err = game.Exact.Check(s, claim, slices.Values(altered))
			if err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("line %d:", i+1)) {
				t.Fatalf("%s: got %v for %q on line %d", s.Position(), err, altered[i], i+1)
			}
		}
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestLimitsOfProofs(t *testing.T) {
	game, _ := after(t, "rows=5,cols=5", "")
	s := playDown(game, env.Rand(2), 36, 1)
	prover := game.Exact.NewProver(env.ProverSettings{Megabytes: 1, Workers: 1, Proofs: true})
	answer, _ := prover.Solve(t.Context(), s, env.Question{NoMoves: true})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	large, chains := rowsOfChains(t)
	for want, got := range map[error]error{
		env.ErrOutOfMemory:    prover.Prove(t.Context(), s, answer.Claim, io.Discard),
		context.Canceled:      prover.Prove(cancelled, s, answer.Claim, io.Discard),
		io.ErrClosedPipe:      prover.Prove(t.Context(), s, answer.Claim, brokenWriter{}),
		env.ErrOutOfPositions: newProver(large, 1).Prove(t.Context(), chains, env.Claim{}, io.Discard),
	} {
		if !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	answer.Margin += 2
	if prover.Prove(t.Context(), s, answer.Claim, io.Discard) == nil {
		t.Error("it proved a false claim")
	}
	if large.Exact.Check(chains, env.Claim{Outcome: env.Draw}, slices.Values([]string{"value 0"})) == nil {
		t.Error("it accepted a proof for 156 lines")
	}
}

func TestTheProofInTheDocs(t *testing.T) {
	page, err := os.ReadFile("../../docs/proofs-dots.md")
	if err != nil {
		t.Fatal(err)
	}
	game, s := after(t, "rows=1,cols=4", "a1-b1 b1-c1 c1-d1 d1-e1 b1-b2 c2-d2 d2-e2")
	_, lines := prove(t, game, s)
	if text := strings.Join(lines, "\n"); !strings.Contains(string(page), "```\n"+text+"\n```") {
		t.Errorf("the page should show\n%v%s", s, text)
	}
}

// BenchmarkProof writes and checks the proofs of 10 positions of 5×5 with 36 lines left.
func BenchmarkProof(b *testing.B) {
	const count = 10
	game, _ := after(b, "rows=5,cols=5", "")
	var (
		starts [count]*state
		claims [count]env.Claim
		proofs [count][]string
	)
	find := func() {
		for i := range count {
			starts[i] = playDown(game, env.Rand(uint64(i)), 36, 1)
			claims[i], proofs[i] = prove(b, game, starts[i])
		}
	}
	find()
	b.Run("find", func(b *testing.B) {
		for b.Loop() {
			find()
		}
		b.ReportMetric(float64(len(slices.Concat(proofs[:]...)))/count, "lines/proof")
	})
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			for i := range count {
				err := game.Exact.Check(starts[i], claims[i], slices.Values(proofs[i]))
				if err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
