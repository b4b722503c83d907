package train_test

import (
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
)

func TestAlphaZeroLearnsTheCatVariants(t *testing.T) {
	for name, options := range map[string]string{
		"cats": "rows=7,cols=7,cat=c4+d4,blocks=6-16",
		"eats": "rows=7,cols=7,eats=1,blocks=20-24",
	} {
		t.Run(name, func(t *testing.T) {
			slow(t)
			beatsRandomInBothSeats(t, run(t, "quickstart", "game=circlecat:"+options,
				"network.depth=1", "budget.games=2000", "evaluation.games=20"))
		})
	}
}

func TestCheckpointsKeepToTheirCatVariant(t *testing.T) {
	const board = "circlecat:rows=5,cols=5,"
	for _, algorithm := range algorithms {
		summary := run(t, "quickstart", "game="+board+"cat=b3+c3,eats=1", "algorithm="+algorithm,
			"budget.games=32", "selfplay.generation=16", "network.depth=1", "evaluation.games=2")
		for _, options := range []string{"cat=c2+d4,eats=1,blocked=a1", "cat=b2+c3+d3,eats=3,first=cat"} {
			for _, seat := range []string{"blocker", "cat"} {
				if result := match(t, board+options, summary.Dir, "random", seat, 10); result.Games != 10 {
					t.Errorf("%s played %d games of %s, want 10", algorithm, result.Games, options)
				}
			}
		}
		for _, options := range []string{"", "cat=b3+c3", "eats=1"} {
			if _, err := agents.New(summary.Dir, must(env.Make(board+options))); err == nil || !strings.Contains(err.Error(), "cannot play") {
				t.Errorf("%s on %q: error %v, want a refusal", algorithm, options, err)
			}
		}
	}
}
