package agents

import (
	"errors"
	"testing"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

func FuzzAgentSpec(f *testing.F) {
	game, err := env.Make("circlecat")
	if err != nil {
		f.Fatal(err)
	}
	for _, text := range []string{
		"random", " MCTS : sims = 5 ,", "alphabeta:depth=0", "perfect:memory=1", "pretrained:sims=1,000", "policy.BuiltIn:sims=08", "greedy:x", "exec:bot",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// The other kinds read files and run programs.
		if kind := policy.KindOf(text, game); kind != policy.Baseline && kind != policy.BuiltIn {
			return
		}
		agent, err := New(text, game)
		if err != nil {
			if !errors.As(err, new(spec.Error)) {
				t.Errorf("got %v, want a spec.Error", err)
			}
			return
		}
		if again, err := New(agent.Name, game); err != nil || again.Name != agent.Name {
			t.Errorf("the name %q does not make the agent again: %v", agent.Name, err)
		}
	})
}
