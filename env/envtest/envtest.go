// Package envtest checks that a game keeps the contracts of package env. Search, learners and
// the solver rely on those without checking them, so put every new game through [Check].
package envtest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/pounce/pounce/env"
)

const (
	// games is how many random games each check plays.
	games = 12
	// longestGame is the number of random moves after which a game is taken to be endless.
	longestGame = 20_000
)

// Check plays seeded random games and tests the game's description, its states, its encoders,
// every optional extra that it has, and its baselines but the slow ones that are OnRequest. It
// reports the first fault, or panic, with the moves that lead to it. A typical use in a test is:
//
//	if err := envtest.Check(game); err != nil {
//		t.Fatal(err)
//	}
func Check(game *env.Game) error {
	// Each check relies on those before it.
	checks := []struct {
		name string
		run  func(*env.Game) error
	}{
		{"description", checkDescription},
		{"grid", checkGrid},
		{"dice", checkDice},
		{"legal moves", checkLegalMoves},
		{"observations", checkObservations},
		{"starts", checkStarts},
		{"hidden dice", checkNoGenerator},
		{"copies", checkCopies},
		{"chance", checkChance},
		{"hidden dice", checkNoHiddenSeed},
		{"pinned starts", checkPinned},
		{"handicap", checkHandicap},
		{"evaluation", checkEvaluation},
		{"keys", checkKeys},
		{"reading positions", checkReadable},
		{"symmetries", checkSymmetries},
		{"encoders", checkEncoders},
		{"pictures", checkPictures},
		{"sensible and reduced moves", checkPruning},
		{"own solver", checkExact},
		{"baselines", checkBaselines},
	}
	for _, check := range checks {
		if err := catch(func() error { return check.run(game) }); err != nil {
			return fmt.Errorf("envtest: %s: %w", check.name, err)
		}
	}
	return nil
}

func catch(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return run()
}

// visitor checks one position of a random game. Unless the game is over, next is the move or roll that follows.
type visitor func(turn env.Turn, next env.Action) error

// walk visits every position of the random games, the finished ones included.
func walk(game *env.Game, visit visitor) error { return walkGames(game, games, visit) }

func walkGames(game *env.Game, count uint64, visit visitor) error {
	for seed := range count {
		if err := walkOne(game, seed, visit); err != nil {
			return err
		}
	}
	return nil
}

func walkOne(game *env.Game, seed uint64, visit visitor) error {
	rng := env.Rand(seed)
	turn := env.Turn{State: game.Start(rng), Start: game.Start(env.Rand(seed)), Rand: rng}
	err := catch(func() error {
		for len(turn.Moves) < longestGame {
			next, more := randomMove(turn.State, rng)
			if err := visit(turn, next); err != nil || !more {
				return err
			}
			turn.Moves = append(turn.Moves, next)
			env.Apply(turn.State, next)
		}
		return errEndless
	})
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errEndless):
		return fmt.Errorf("seed %d: %w", seed, err)
	default:
		return fmt.Errorf("seed %d, after [%s]: %w", seed, strings.Join(game.MoveNames(turn.Moves), " "), err)
	}
}

var errEndless = fmt.Errorf("the game has not ended after %d moves", longestGame)

func randomMove(state env.State, rng *rand.Rand) (action env.Action, exists bool) {
	if odds := env.Odds(state); odds != nil {
		return env.DrawRoll(odds, rng), true
	}
	legal := state.Legal(nil)
	if len(legal) == 0 {
		return 0, false
	}
	return legal[rng.IntN(len(legal))], true
}
