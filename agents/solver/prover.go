package solver

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// Attempt asks a question with a limit of positions, and says whether it was answered within the
// limits of positions and memory.
func Attempt(ctx context.Context, game *env.Game, prover env.Prover, state env.State, question env.Question) (env.Answer, bool, error) {
	if Hopeless(game, state, question.Positions) {
		return env.Answer{}, false, nil
	}
	answer, err := prover.Solve(ctx, state, question)
	if errors.Is(err, env.ErrOutOfPositions) || errors.Is(err, env.ErrOutOfMemory) {
		return answer, false, nil
	}
	return answer, err == nil, err
}

// ownProver words the errors of a game's own.
type ownProver struct {
	prover    env.Prover
	game      *env.Game
	megabytes int
}

func (p ownProver) Solve(ctx context.Context, state env.State, question env.Question) (env.Answer, error) {
	answer, err := p.prover.Solve(ctx, state, question)
	if errors.Is(err, env.ErrOutOfMemory) {
		err = tooLarge(p.game, p.megabytes)
	}
	return answer, err
}

func (p ownProver) Prove(ctx context.Context, state env.State, claim env.Claim, out io.Writer) error {
	err := p.prover.Prove(ctx, state, claim, out)
	if errors.Is(err, env.ErrOutOfMemory) {
		return spec.Errorf("the proof is too large for %d MB: allow more memory", p.megabytes)
	}
	return err
}

type generalProver struct{ *Solver }

func (p generalProver) Solve(ctx context.Context, state env.State, question env.Question) (env.Answer, error) {
	var positions int64
	answer, err := ask(ctx, p.Solver, func(s *search) env.Answer {
		before := s.expanded
		if question.Positions > 0 {
			s.limit = before + int64(question.Positions)
		}
		if question.Progress != nil {
			s.progress = func(expanded int64) { question.Progress(int(expanded - before)) }
		}
		defer func() { s.limit, s.progress, positions = 0, nil, s.expanded-before }()
		return s.answer(state.(env.Keyed), question)
	})
	answer.Positions = int(positions)
	return answer, err
}

func (s *search) answer(state env.Keyed, question env.Question) (answer env.Answer) {
	mover := state.ToMove()
	result := s.result(state)
	answer.Outcome = Result(result).Outcome(mover)
	switch {
	case question.OutcomeOnly || question.NoMoves && !s.scored || s.err != nil:
	case s.scored:
		answer.Margin = forSeat(mover, s.score(state)+lead(state, mover))
		answer.Moves = s.bestMoves(state, math.MaxInt)
	default:
		answer.Moves = []env.Action{s.keepingMove(state)}
		// The quickest win, or the longest defence, is better still, if it can be had cheaply.
		const lengthBudget = 20_000
		if s.err != nil {
			break
		}
		var best []env.Action
		s.limit = 0
		if s.within(int64(min(lengthBudget, cmp.Or(question.Positions, lengthBudget))), func() { best = s.bestMoves(state, 1) }) {
			answer.Moves = best
		}
	}
	return answer
}

// keepingMove returns a move that keeps the result, or in a game won on points the margin.
func (s *search) keepingMove(state env.Keyed) env.Action {
	var target int
	if s.scored {
		target = s.score(state)
	} else {
		target = s.result(state)
	}
	legal := state.Legal(nil)
	if !s.scored && target < 0 {
		return legal[0]
	}
	// The move that proved the bound is in the table, so it is tried first.
	known, _, symmetry := s.lookUp(state)
	for i, action := range legal {
		if s.game.Image(action, symmetry) == known.hint {
			legal[0], legal[i] = action, legal[0]
		}
	}
	for _, action := range legal {
		if s.err == nil && s.testMove(state, action, target, 0) >= target {
			return action
		}
	}
	return legal[0]
}
