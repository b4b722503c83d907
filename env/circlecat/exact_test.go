package circlecat

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

// bruteForce is plain minimax on the rules, with memory.
type bruteForce map[state]bool

func (known bruteForce) catWins(s state) bool {
	if s.outcome != env.Ongoing {
		return s.outcome == env.Win(catSeat)
	}
	wins, found := known[s]
	if found {
		return wins
	}
	// Blocks on the cat's shortest ways out come first, which only saves time.
	legal := s.Legal(nil)
	near := s.besideCats()
	slices.SortStableFunc(legal, func(a, b env.Action) int {
		rank := func(action env.Action) int {
			if to := s.board.moves[action].to; near.has(to) && s.board.edge.has(to) {
				return 0
			} else if near.has(to) {
				return 1
			}
			return 2
		}
		return rank(a) - rank(b)
	})
	mover := s.toMove == catSeat
	wins = !mover
	for _, action := range legal {
		next := s
		next.Play(action)
		if known.catWins(next) == mover {
			wins = mover
			break
		}
	}
	known[s] = wins
	return wins
}

// crowded returns an unfinished position in which few enough cells are free for brute force.
func crowded(b *board, rng *rand.Rand) state {
	for {
		s := state{board: b, open: b.all, toMove: env.Seat(rng.IntN(2))}
		cat := b.spots[rng.IntN(b.cells)]
		s.cats.add(cat)
		for _, cell := range rng.Perm(b.cells)[9+rng.IntN(6):] {
			if b.spots[cell] != cat {
				s.open.remove(b.spots[cell])
			}
		}
		s.judge()
		if s.outcome == env.Ongoing {
			return s
		}
	}
}

func eachCrowded(t *testing.T, count int, visit func(s state, truth bruteForce, rng *rand.Rand)) {
	for _, size := range []string{"rows=5,cols=5", "rows=4,cols=6", "rows=6,cols=5"} {
		b, rng, truth := makeGame(t, "circlecat:blocks=0,"+size).Start(nil).(*state).board, env.Rand(1), bruteForce{}
		for range count {
			visit(crowded(b, rng), truth, rng)
		}
	}
}

func TestABlockNeverHelpsTheCat(t *testing.T) {
	eachCrowded(t, 60, func(s state, truth bruteForce, _ *rand.Rand) {
		free := s.free()
		for at := range s.board.each(&free) {
			fewer := s
			fewer.open.remove(at)
			fewer.judge()
			if truth.catWins(fewer) && !truth.catWins(s) {
				t.Fatalf("a block on %s helps the cat in\n%s", s.board.name(at), &s)
			}
		}
	})
}

func TestBurningKeepsTheWinner(t *testing.T) {
	eachCrowded(t, 150, func(s state, truth bruteForce, _ *rand.Rand) {
		s.toMove = catSeat
		from, winsBurned := s.board.first(&s.cats), false
		for _, action := range s.Legal(nil) {
			next := s
			next.Play(action)
			next.open.remove(from)
			for _, step := range s.board.steps {
				if !next.cats.has(from + step) {
					next.open.remove(from + step)
				}
			}
			next.judge()
			winsBurned = winsBurned || truth.catWins(next)
		}
		if winsBurned != truth.catWins(s) {
			t.Fatalf("burning changes the winner of\n%s", &s)
		}
	})
}

func proofOf(t *testing.T, s *state) (env.Claim, []string) {
	prover := s.board.newProver(env.ProverSettings{Megabytes: 64, Proofs: true})
	answer, err := prover.Solve(t.Context(), s, env.Question{})
	var text strings.Builder
	if err == nil {
		err = prover.Prove(t.Context(), s, answer.Claim, &text)
	}
	if err != nil {
		t.Fatal(err)
	}
	return answer.Claim, strings.Split(strings.TrimSpace(text.String()), "\n")
}

// A zone is tried with all else blocked, and a wall with as few more blocks as brute force needs.
func TestEveryLemmaOfAProofIsTrue(t *testing.T) {
	lemmas := map[string]int{}
	eachCrowded(t, 40, func(s state, truth bruteForce, rng *rand.Rand) {
		_, lines := proofOf(t, &s)
		for _, line := range lines {
			b, parts := s.board, strings.Split(line, ":")
			kind, cat, _ := strings.Cut(strings.TrimSpace(parts[0]), " ")
			cells, _ := b.parseList(strings.Join(strings.Fields(parts[1]), "+"))
			claimed := state{board: b, open: cells, toMove: blockerSeat}
			if kind == "wall" {
				claimed = crowded(b, rng)
				claimed.toMove = catSeat
				b.subtract(&claimed.open, &cells)
			}
			claimed.cats, _ = b.parseList(cat)
			b.unite(&claimed.open, &claimed.cats)
			claimed.judge()
			if truth.catWins(claimed) != (kind == "zone") {
				t.Fatalf("%q is false in\n%s", line, &claimed)
			}
			lemmas[kind]++
		}
	})
	if lemmas["wall"] < 50 || lemmas["zone"] < 50 {
		t.Errorf("only %v were tried", lemmas)
	}
}

// mutate changes one word of a proof, or drops one.
func mutate(lines []string, b *board, rng *rand.Rand) []string {
	lines = slices.Clone(lines)
	at := rng.IntN(len(lines))
	words := strings.Fields(lines[at])
	others := []string{"", b.name(b.spots[rng.IntN(b.cells)]), fmt.Sprint(rng.IntN(len(lines) + 2)), "wall", "zone"}
	words[rng.IntN(len(words))] = others[rng.IntN(len(others))]
	lines[at] = strings.Join(words, " ")
	return lines
}

// The proof of one position is bent toward a neighbour that the other seat wins.
func TestTheCheckerAcceptsNoFalseClaim(t *testing.T) {
	tried := 0
	eachCrowded(t, 60, func(s state, truth bruteForce, rng *rand.Rand) {
		b := s.board
		claim, lines := proofOf(t, &s)
		if err := b.check(&s, claim, slices.Values(lines)); err != nil || truth.catWins(s) != (claim.Outcome == env.Win(catSeat)) {
			t.Fatalf("the claim is %v (%v) in\n%s", claim, err, &s)
		}
		for _, at := range b.spots {
			other := s
			other.open[at>>6] ^= 1 << (at & 63)
			if s.cats.has(at) {
				other.open, other.toMove = s.open, s.toMove.Other()
			}
			other.judge()
			if other.outcome != env.Ongoing || truth.catWins(other) == truth.catWins(s) {
				continue
			}
			without := strings.Split(strings.ReplaceAll(strings.Join(lines, " \n"), " "+b.name(at)+" ", " "), "\n")
			for _, bent := range [][]string{lines, without, mutate(without, b, rng), mutate(lines, b, rng), lines[:len(lines)-1]} {
				tried++
				if b.check(&other, claim, slices.Values(bent)) == nil {
					t.Fatalf("%q passes for\n%s", bent, &other)
				}
			}
		}
	})
	if tried < 1000 {
		t.Errorf("only %d false proofs were tried", tried)
	}
}

func TestTheCheckerNamesEachUnsoundStep(t *testing.T) {
	start := makeGame(t, "circlecat:rows=5,cols=5,blocks=0").Start(nil).(*state)
	for proof, want := range map[string]string{
		"wall c3 : b2 c2 b3 d3 b4 :":                     "leaves a way",
		"wall c3 : c3 :":                                 "include the cat's own",
		"wall c3 : b2 c2 b3 d3 b4 c4 :|wall c3 : b2 : 1": "has no answer",
		"wall c3 : b2 c2 b3 d3 b4 c4 :|wall a1 : : 1":    "on the edge",
		"zone b1 : :|zone b2 : b1 : 1":                   "one block stops",
		"zone b2 : :":                                    "one block stops",
		"zone b1 : :|zone c1 : :|zone b2 : b1 : 1 2":     "no threat within",
		"zone b1 : :|zone e5 : :|zone b2 : b1 e5 : 1 2":  "no threat within",
		"zone b2 : b1 c1 : 1":                            "no earlier lemma",
		"zone z9 : :":                                    "no cell",
		"zone b1":                                        "not of the form",
		"zone b1 : :|zone c1 : :|zone b2 : b1 c1 : 1 2":  "does not give that winner",
	} {
		if err := start.board.check(start, env.Claim{Outcome: env.Win(catSeat)}, strings.SplitSeq(proof, "|")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", proof, err, want)
		}
	}
}

type brokenGuide struct{}

func (brokenGuide) Evaluate(_ env.State, _ []env.Action, logits []float32) float32 {
	for i := range logits {
		logits[i] = float32(math.NaN())
	}
	return float32(math.Inf(1))
}

func TestTheProverStopsAtItsLimits(t *testing.T) {
	start := makeGame(t, "circlecat:rows=13,cols=13,blocks=0").Start(nil).(*state)
	ended, cancel := context.WithCancel(t.Context())
	defer cancel()
	for want, question := range map[error]env.Question{
		env.ErrOutOfPositions: {Positions: 300}, env.ErrOutOfMemory: {}, context.Canceled: {Progress: func(int) { cancel() }},
	} {
		ctx, settings := t.Context(), env.ProverSettings{Megabytes: 1, Workers: 2, NewGuide: func() env.Guide { return brokenGuide{} }}
		if question.Progress != nil {
			ctx, settings.Megabytes = ended, 1000
		}
		if answer, err := start.board.newProver(settings).Solve(ctx, start, question); !errors.Is(err, want) || answer.Outcome != env.Ongoing {
			t.Errorf("got %+v and %v, want %v", answer, err, want)
		}
	}
}
