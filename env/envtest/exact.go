package envtest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pounce/pounce/env"
)

// checkExact tries a game's own solver on the last positions of a few games.
func checkExact(game *env.Game) error {
	if game.Exact == nil {
		return nil
	}
	if game.Exact.NewProver == nil || game.Exact.Check == nil || game.Exact.ExpertPositions < 1 {
		return errors.New("it needs NewProver, Check and ExpertPositions")
	}
	const fewGames, lastPositions = 2, 4
	var recent []env.State
	return walkGames(game, fewGames, func(turn env.Turn, _ env.Action) error {
		if turn.State.Outcome() == env.Ongoing {
			recent = append(recent, turn.State.Clone())
			return nil
		}
		for _, state := range recent[max(0, len(recent)-lastPositions):] {
			if err := checkAnswer(game, state); err != nil && !errors.Is(err, env.ErrOutOfPositions) {
				return fmt.Errorf("%w in\n%s", err, state)
			}
		}
		recent = nil
		return nil
	})
}

func checkAnswer(game *env.Game, state env.State) error {
	ctx, question := context.Background(), env.Question{Positions: 2000}
	prover := game.Exact.NewProver(env.ProverSettings{Megabytes: 64, Workers: 1, Proofs: true})
	answer, err := prover.Solve(ctx, state, question)
	if err != nil {
		return err
	}
	var proof strings.Builder
	if err := prover.Prove(ctx, state, answer.Claim, &proof); err != nil {
		return err
	}
	lines := strings.FieldsFuncSeq(proof.String(), func(letter rune) bool { return letter == '\n' })
	if err := game.Exact.Check(state, answer.Claim, lines); err != nil {
		return fmt.Errorf("its own proof is refused (%w)", err)
	}
	untrue := env.Claim{Outcome: env.Win(0), Margin: -answer.Margin}
	if answer.Outcome == untrue.Outcome {
		untrue.Outcome = env.Win(1)
	}
	if game.Exact.Check(state, untrue, lines) == nil {
		return errors.New("a proof is accepted for another winner")
	}
	if len(answer.Moves) == 0 || !slices.Contains(state.Legal(nil), answer.Moves[0]) {
		return errors.New("the answer has no legal move")
	}
	next := state.Clone()
	next.Play(answer.Moves[0])
	after := env.Answer{Claim: env.Claim{Outcome: next.Outcome()}}
	if after.Outcome == env.Ongoing {
		after, err = prover.Solve(ctx, next, question)
	}
	if err == nil && after.Outcome != answer.Outcome {
		return fmt.Errorf("its move, %s, changes the result", game.Moves[answer.Moves[0]])
	}
	return err
}
