package analysis

import (
	"context"
	"errors"
	"time"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
)

// Outcome returns how a position ends under perfect play, or [env.Ongoing] if the solver cannot
// prove that. It never estimates, and is cheaper than [Analyst.Assess].
func (a *Analyst) Outcome(ctx context.Context, state env.State) (env.Outcome, error) {
	if state.Outcome() != env.Ongoing || a.prover == nil {
		return state.Outcome(), nil
	}
	answer, solved, err := solver.Attempt(ctx, a.agent.Game, a.prover, state, env.Question{Positions: a.positions, OutcomeOnly: true})
	if !solved {
		return env.Ongoing, err
	}
	return answer.Outcome, nil
}

// Hurry makes the solver give up on a position after that long, which leaves time for an estimate.
// What is proved then depends on the machine's speed.
func (a *Analyst) Hurry(limit time.Duration) {
	if a.prover != nil {
		a.prover = hurriedProver{a.prover, limit}
	}
}

type hurriedProver struct {
	env.Prover
	limit time.Duration
}

func (p hurriedProver) Solve(ctx context.Context, state env.State, question env.Question) (env.Answer, error) {
	limited, cancel := WithLimit(ctx, p.limit)
	defer cancel()
	answer, err := p.Prover.Solve(limited, state, question)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = env.ErrOutOfPositions
	}
	return answer, err
}

// newProver returns a prover that looks first where the pretrained policy would play.
func newProver(game *env.Game, megabytes int) (env.Prover, error) {
	return solver.NewProver(game, env.ProverSettings{Megabytes: megabytes, NewGuide: policy.PretrainedGuide(game)})
}

// standing is what a position shows with no search. It is the result, if the game is over.
func standing(state env.State) env.Claim {
	claim := env.Claim{Outcome: state.Outcome()}
	if scored, ok := state.(env.Scored); ok {
		claim.Margin = scored.Lead()
	}
	return claim
}
