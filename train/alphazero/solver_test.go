package alphazero

import (
	"fmt"
	"slices"
	"testing"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/neural"
	"github.com/pounce/pounce/train/internal/selfplay"
)

// eachLabel calls visit with the position of each of the solver's targets, and returns their number.
func (p played) eachLabel(visit func(env.State, selfplay.Target)) (count int) {
	shard := neural.NewShard(p.game, nil, nil)
	for p.Index = range p.Episode.Targets {
		if p.Target().Key != nil {
			shard.Seek(&p.Sample)
			visit(shard.State, *p.Target())
			count++
		}
	}
	return count
}

func TestLabelsAreThoseOfTheGeneralSolver(t *testing.T) {
	for _, settings := range [][]string{
		{"game=circlecat:rows=5,cols=5,blocks=9", "search.probes=0", "search.reduced=0"},
		{"game=dots:rows=2,cols=3", "search.probes=3", "selfplay.discount=1"},
		{"game=catsmouse:size=6", "search.probes=3"},
		{"game=dots:rows=2,cols=3", "search.probes=0", "selfplay.discount=1"},
		{"game=catsmouse:size=6", "search.probes=0"},
	} {
		labels, judge := 0, (*solver.Solver)(nil)
		for seed := range 16 {
			p := playOne(append(settings, fmt.Sprint("seed=", seed), "search.solve=100000")...)
			if judge == nil {
				judge = must(solver.New(p.game, solver.DefaultMegabytes))
			}
			least := float32(slowWin)
			if slices.Contains(settings, "selfplay.discount=1") {
				least = narrowWin
			}
			winner := func(state env.State) env.Outcome {
				return must(judge.Result(t.Context(), state)).Outcome(state.ToMove())
			}
			labels += p.eachLabel(func(state env.State, target selfplay.Target) {
				truth := winner(state)
				if want := truth.Reward(state.ToMove()); target.Value*want < least-1e-6 && target.Value != want {
					t.Errorf("%s: the value is %v, want about %v", state, target.Value, want)
				}
				for _, share := range target.Policy {
					next := state.Clone()
					next.Play(env.Action(share.Action))
					if winner(next) != truth {
						t.Errorf("%s: %s is labelled right, and is wrong", state, p.game.Moves[share.Action])
					}
				}
			})
		}
		if labels < 5 {
			t.Errorf("%v: only %d labels", settings, labels)
		}
	}
}

func TestProbesTakeThePlaceOfTheRestOfTheGame(t *testing.T) {
	for probes, moves := range map[string]int{"search.probes=0": 12, "search.probes=1": 0} {
		p := playOne("game=dots:rows=2,cols=2", "search.solve=100000", probes)
		if len(p.Episode.Moves) != moves || moves == 0 && p.Episode.Outcome != env.Win(0) {
			t.Errorf("%s: %d moves and outcome %v", probes, len(p.Episode.Moves), p.Episode.Outcome)
		}
	}
}

func TestAnyRightMoveSatisfiesALabel(t *testing.T) {
	gradient := func(extra ...float32) (byLogit []float32, byValue float32) {
		byLogit = []float32{12, 0, 0}
		_, byValue = objective(4)(&models.Example{Policy: []float32{0.5, 0.5, 0}, Value: 1, Extra: extra}, byLogit, 0)
		return byLogit, byValue
	}
	if byLogit, _ := gradient(); byLogit[0] < 0.49 {
		t.Errorf("a search's target gives %v, want it to even the two moves out", byLogit)
	}
	if byLogit, byValue := gradient(1); slices.Max(byLogit) > 1e-4 || byValue >= 0 {
		t.Errorf("a label gives %v and %v, want only the value to rise", byLogit, byValue)
	}
}

func TestReducedGameReplaysByItsOwnRules(t *testing.T) {
	p := playOne("game=circlecat", "search.reduced=1")
	end, plain := p.at(len(p.Episode.Moves)), p.Start.Clone()
	for _, move := range p.Episode.Moves {
		plain.Play(env.Action(move))
	}
	if end.Outcome() != p.Episode.Outcome || end.String() == plain.String() {
		t.Errorf("it ends in %v at %s, want %v on a board with more blocks than %s", end.Outcome(), end, p.Episode.Outcome, plain)
	}
}
