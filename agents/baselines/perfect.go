package baselines

import (
	"context"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/search"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// perfect serves all goroutines.
type perfect struct {
	bestMoves func(context.Context, env.State) ([]env.Action, error)
}

func preparePerfect(game *env.Game, options *spec.Values) (func() env.Player, error) {
	megabytes := options.Int("memory", 1, solver.MaxMegabytes)
	if err := options.Err(); err != nil {
		return nil, err
	}
	if game.HasDice() {
		expectation, err := solver.NewExpectation(game, megabytes)
		return func() env.Player { return &expecting{expectation: expectation} }, err
	}
	oracle, err := solver.NewOracle(game, megabytes, policy.PretrainedGuide(game))
	if err != nil {
		return nil, spec.Errorf("%w; expert plays any board, and proves what it can", err)
	}
	_, scored := game.Start(env.Rand(0)).(env.Scored)
	trained, err := policy.Pretrained(game, policy.Options{Simulations: resistingSimulations})
	if err != nil || scored || !oracle.IsLarge() {
		return func() env.Player { return perfect{oracle.BestMoves} }, nil //nolint:nilerr // It needs no policy.
	}
	return func() env.Player { return resisting{oracle, trained.NewPlayer()} }, nil
}

const resistingSimulations = 64

// resisting is perfect on a large board. Where it is lost all moves are alike to the solver, so a search picks one.
type resisting struct {
	oracle *solver.Oracle
	search env.Player
}

func (r resisting) Move(turn env.Turn) (env.Action, error) {
	switch result, err := r.oracle.Result(turn.Context(), turn.State); {
	case err != nil:
		return 0, err
	case result == solver.Loss:
		return r.search.Move(turn)
	default:
		return perfect{r.oracle.BestMoves}.Move(turn)
	}
}

func (p perfect) Move(turn env.Turn) (env.Action, error) {
	best, err := p.bestMoves(turn.Context(), turn.State)
	if err != nil {
		return 0, err
	}
	if len(best) == 0 {
		return 0, env.ErrGameOver
	}
	return best[turn.Rand.IntN(len(best))], nil
}

// expecting is perfect in a game with dice. Its one candidate has the exact expected reward.
type expecting struct {
	expectation *solver.Expectation
	played      []search.Candidate
}

func (e *expecting) Move(turn env.Turn) (env.Action, error) {
	action, err := perfect{e.expectation.BestMoves}.Move(turn)
	if err != nil {
		return 0, err
	}
	value, err := e.expectation.Value(turn.Context(), turn.State, turn.State.ToMove())
	e.played = []search.Candidate{{Action: action, Visits: 1, Value: float32(value), Line: []env.Action{action}}}
	return action, err
}

func (e *expecting) Candidates() []search.Candidate { return e.played }
