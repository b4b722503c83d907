package envtest

import (
	"errors"
	"fmt"

	"github.com/pounce/pounce/env"
)

// draws is how many starts are drawn: enough that a game with only two shows both.
const draws = 32

func checkStarts(game *env.Game) error {
	varies, err := startsVary(game)
	switch {
	case err != nil:
		return err
	case varies && !game.RandomStart:
		return errors.New("they vary with the seed, but RandomStart is false")
	case !varies && game.RandomStart:
		return errors.New("they are all the same, but RandomStart is true")
	}
	return nil
}

// startsVary says whether the start depends on the seed. It fails if it depends on anything else.
func startsVary(game *env.Game) (varies bool, err error) {
	first := snapshotOf(game, game.Start(env.Rand(0)))
	for seed := range uint64(draws) {
		start := game.Start(env.Rand(seed))
		want := snapshotOf(game, start)
		if want.outcome != env.Ongoing {
			return false, fmt.Errorf("seed %d: the game is over at the start", seed)
		}
		varies = varies || first.match(start) != nil
		// The move shows whether Start hands out one state twice.
		next, _ := randomMove(start, env.Rand(seed))
		env.Apply(start, next)
		if err := want.match(game.Start(env.Rand(seed))); err != nil {
			return false, fmt.Errorf("seed %d gives a different start the second time: %w", seed, err)
		}
	}
	return varies, nil
}

func checkPinned(game *env.Game) error {
	if game.Definition() == nil {
		return nil
	}
	for seed := range uint64(games) {
		start := game.Start(env.Rand(seed))
		if _, ok := start.(env.Pinned); !ok && game.RandomStart {
			return errors.New("starts are random, but the state is not Pinned")
		}
		spec := game.SpecOf(start)
		pinned, err := env.Make(spec)
		if err != nil {
			return fmt.Errorf("%s is refused: %w", spec, err)
		}
		if pinned.RandomStart {
			return fmt.Errorf("%s still has random starts", spec)
		}
		if err := snapshotOf(game, start).match(pinned.Start(env.Rand(seed + 1))); err != nil {
			return fmt.Errorf("%s starts elsewhere: %w", spec, err)
		}
	}
	return nil
}

func checkHandicap(game *env.Game) error {
	if game.Handicap == nil {
		return nil
	}
	if seat := game.Handicap.Seat; seat != 0 && seat != 1 {
		return fmt.Errorf("it is for seat %d", seat)
	}
	for _, help := range []float64{0, 0.5, 1} {
		helped := game.WithHelp(help)
		_, err := startsVary(helped)
		if err == nil {
			err = checkLegalMoves(helped)
		}
		if err != nil {
			return fmt.Errorf("with help %v: %w", help, err)
		}
	}
	return nil
}
