package eval

import (
	"fmt"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
)

// BenchmarkLevels plays each level of pretrained against the one below, and level 1 against simple baselines.
func BenchmarkLevels(b *testing.B) {
	for _, c := range []struct {
		name, game string
		simple     []string
	}{
		{"circlecat", "circlecat", []string{"greedy", "circle"}},
		{"dara", "dara", []string{"greedy"}},
		{"dots", "dots", []string{"smartguess"}},
		{"5x5", "dots:rows=5,cols=5", []string{"smartguess"}},
		{"catsmouse", "catsmouse", []string{"alphabeta:depth=2"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			game := must(env.Make(c.game))
			level := func(n int) string { return fmt.Sprint("pretrained:level=", n) }
			// Half the 400 games are in each seat, from the same starts.
			score := func(name string, against ...string) {
				mean := 0.0
				var opponents []*agents.Agent
				for _, opponent := range against {
					opponents = append(opponents, must(agents.New(opponent, game)))
				}
				options := Options{Games: 200, Seed: 20_000_003}.WithFairOpenings(game)
				for _, result := range must(Against(b.Context(), must(agents.New(name, game)), opponents, options)) {
					mean += result.Score / 2
				}
				fmt.Printf("%s: %s v %v: %.1f%%\n", c.game, name, against, 100*mean)
			}
			score(level(1), c.simple...)
			for n := 2; n <= policy.MaxLevel; n++ {
				score(level(n), level(n-1))
			}
		})
	}
}
