package solver

import (
	"context"
	"errors"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// patience is how many times an expert's effort may go on one question, which is some minutes. It
// ends a search that the limit of memory would not.
const patience = 100

// Oracle answers for every position of a board, by the general solver or the game's own. No
// answer depends on earlier questions. Goroutines may share it.
type Oracle struct {
	game     *env.Game
	settings env.ProverSettings
	choice   Choice
	scored   bool
	// idle holds the game's own prover while nobody uses it.
	idle chan env.Prover
}

// NewOracle refuses a board whose start is hopeless for both solvers. The guide may be nil.
func NewOracle(game *env.Game, megabytes int, newGuide func() env.Guide) (*Oracle, error) {
	start := game.Start(env.Rand(0))
	o := &Oracle{game: game, settings: env.ProverSettings{Megabytes: megabytes, NewGuide: newGuide}, idle: make(chan env.Prover, 1)}
	_, o.scored = start.(env.Scored)
	o.choice = Choose(game, start, megabytes, false)
	switch {
	case !o.choice.Own && o.choice.Refusal != nil:
		return nil, o.choice.Refusal
	case !o.choice.Own:
		return o, nil
	}
	prover, err := NewProver(game, o.settings)
	o.idle <- prover
	return o, err
}

// IsLarge says that the board is beyond the general solver.
func (o *Oracle) IsLarge() bool { return o.choice.Refusal != nil }

// Result says who wins.
func (o *Oracle) Result(ctx context.Context, state env.State) (Result, error) {
	if state.Outcome() != env.Ongoing {
		return ResultOf(state.Outcome(), state.ToMove()), nil
	}
	if !o.choice.Own {
		return o.choice.General.Result(ctx, state)
	}
	answer, err := o.askShared(ctx, state, env.Question{OutcomeOnly: true})
	return ResultOf(answer.Outcome, state.ToMove()), err
}

// BestMoves is [Solver.BestMoves] where the general solver can tell. Elsewhere it is [env.Answer.Moves].
func (o *Oracle) BestMoves(ctx context.Context, state env.State) ([]env.Action, error) {
	if o.choice.General != nil {
		moves, err := o.choice.General.BestMoves(ctx, state)
		if !o.choice.Own || !errors.Is(err, env.ErrOutOfMemory) {
			return moves, err
		}
	}
	if o.scored {
		answer, err := o.askShared(ctx, state, env.Question{})
		return answer.Moves, err
	}
	// Which winning move is found depends on what a prover remembers, so this one is new.
	prover, err := NewProver(o.game, o.settings)
	if err != nil {
		return nil, err
	}
	answer, err := o.ask(ctx, prover, state, env.Question{})
	return answer.Moves, err
}

func (o *Oracle) askShared(ctx context.Context, state env.State, question env.Question) (env.Answer, error) {
	select {
	case prover := <-o.idle:
		defer func() { o.idle <- prover }()
		return o.ask(ctx, prover, state, question)
	case <-ctx.Done():
		return env.Answer{}, ctx.Err()
	}
}

func (o *Oracle) ask(ctx context.Context, prover env.Prover, state env.State, question env.Question) (env.Answer, error) {
	question.Positions = patience * o.game.Exact.ExpertPositions
	answer, err := prover.Solve(ctx, state, question)
	if errors.Is(err, env.ErrOutOfPositions) {
		err = spec.Errorf("%s is too large to solve in %d positions: choose a smaller board", o.game.Spec(), question.Positions)
	}
	return answer, err
}
