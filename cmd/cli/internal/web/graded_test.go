package web

import (
	"context"
	"testing"
	"time"

	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/env"
)

// beginnersScore is that of the first seat against a difficulty.
func beginnersScore(s *server, spec, beginner, difficulty string, games uint64) (score float64) {
	game := must(env.Make(spec))
	opponent := must(s.start(context.Background(), startRequest{Game: spec})).Graded[difficulty]
	players := [2]env.Player{must(baselines.Named(beginner, game)).NewPlayer(), must(s.agent(opponent, game)).NewPlayer()}
	for seed := range games {
		rng := env.Rand(seed)
		state := game.Start(rng)
		for state.Outcome() == env.Ongoing {
			state.Play(must(players[state.ToMove()].Move(env.Turn{State: state, Rand: rng})))
			env.Roll(state, rng, nil)
		}
		score += float64(1+state.Outcome().Reward(0)) / 2
	}
	return score / float64(games)
}

func TestABeginnerCanWinAtEasyAndNoMoreAtMedium(t *testing.T) {
	s := newServer(time.Minute, nil)
	for spec, beginner := range map[string]string{
		"circlecat": "alphabeta:depth=1", "catsmouse": "alphabeta:depth=1", "dara": "greedy", "dots": "alphabeta:depth=1",
	} {
		easy, medium := beginnersScore(s, spec, beginner, "easy", 20), beginnersScore(s, spec, beginner, "medium", 20)
		if t.Logf("%s on %s: %.2f at easy, %.2f at medium", beginner, spec, easy, medium); easy < 0.4 || medium > easy {
			t.Errorf("easy is too hard on %s, or medium easier", spec)
		}
	}
}

func TestAGameWithNoGoalShowsASentenceOfItsRules(t *testing.T) {
	for rules, want := range map[string]string{"": "", "Go. Stop.": "Go.", "Throw twins.\nThe first\nhome wins. Bow.": "The first home wins."} {
		if got := goalOf(&env.Definition{Rules: rules}); got != want {
			t.Errorf("%q gives %q, want %q", rules, got, want)
		}
	}
}

func TestWithNoPolicyTheSearchIsGraded(t *testing.T) {
	s := newServer(time.Minute, nil)
	if easy, medium := beginnersScore(s, "pig:goal=20", "random", "easy", 100), beginnersScore(s, "pig:goal=20", "random", "medium", 100); easy < 0.25 || medium >= easy {
		t.Errorf("random scores %.2f at easy and %.2f at medium", easy, medium)
	}
}
