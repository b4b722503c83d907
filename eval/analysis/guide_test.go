package analysis_test

import (
	"context"
	"errors"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/analysis"
)

// quitter ends a context when it is asked to move, and notes whether its turn knows.
type quitter struct {
	cancel func()
	told   *bool
}

func (q quitter) Move(turn env.Turn) (env.Action, error) {
	q.cancel()
	*q.told = turn.Context().Err() != nil
	return 0, context.Canceled
}

func TestAGuidesSearchEndsWithTheSolvers(t *testing.T) {
	game, err := env.Make("circlecat")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	start, told := game.Start(env.Rand(1)), false
	guide := agents.FromPlayer("quitter", game, func() env.Player { return quitter{cancel, &told} })
	_, err = analysis.Solving{Game: game, Turn: env.Turn{Start: start, State: start}, Megabytes: 8, Workers: 1, Guide: guide}.Run(ctx)
	if !errors.Is(err, context.Canceled) || !told {
		t.Errorf("got %v, and the guide was told: %t", err, told)
	}
}
