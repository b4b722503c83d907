package dara

import (
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/envtest"
)

func TestRuleSetsKeepTheContracts(t *testing.T) {
	for _, spec := range []string{"dara:drop_three=true", "dara:reverse=false", "dara:rows=7,cols=7,pieces=6,quiet=9,reverse=false,drop_three=true"} {
		if err := envtest.Check(makeGame(t, spec)); err != nil {
			t.Errorf("%s: %v", spec, err)
		}
	}
}

func TestADropMayMakeThreeButCapturesNothing(t *testing.T) {
	threes := 0
	eachMove(makeGame(t, "dara:drop_three=true"), 50, func(s *state, action env.Action) {
		if s.phase != dropping {
			return
		}
		for _, at := range s.variant.spots {
			if want := s.empty().has(at) && longestLine(s.placed[s.toMove], at) < 4; slices.Contains(s.Legal(nil), s.variant.action(at, drop)) != want {
				t.Fatalf("a drop on %s should be legal: %t\n%s", at, want, s)
			}
		}
		after := *s
		after.Play(action)
		threes += inThrees(after.placed[s.toMove]).count()
		if after.phase == capturing || after.toMove == s.toMove {
			t.Fatalf("a drop earned another move\n%s", &after)
		}
	})
	if threes == 0 {
		t.Error("no drop made a three")
	}
}

func TestOnlyTheSlideStraightBackIsBarred(t *testing.T) {
	game, free := makeGame(t, "dara:reverse=false"), makeGame(t, "dara").Start(nil).(*state).variant
	var back [2]string
	barred := 0
	eachMove(game, 50, func(s *state, action env.Action) {
		if s.phase == dropping {
			back = [2]string{}
		}
		twin := state{variant: free, placed: s.placed, phase: s.phase, toMove: s.toMove}
		all := game.MoveNames(twin.Legal(nil))
		want := slices.DeleteFunc(slices.Clone(all), func(move string) bool { return move == back[s.toMove] })
		if got := game.MoveNames(s.Legal(nil)); !slices.Equal(got, want) {
			t.Fatalf("the moves are %v, want %v in %s", got, want, s.Position())
		}
		if len(want) < len(all) && strings.Contains(s.WhyIllegal(back[s.toMove]), "undo") {
			barred++
		}
		if from, to, isSlide := strings.Cut(game.Moves[action], "-"); isSlide {
			back[s.toMove] = to + "-" + from
		}
	})
	if barred == 0 {
		t.Error("no slide was barred")
	}
}
