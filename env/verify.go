package env

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Verify plays a few random games twice, for the faults that put a game beyond Pounce: a third
// seat, chance in Play, and odds that are none. It is quick. Package envtest checks much more.
func (g *Game) Verify() error {
	const games, mostMoves = 4, 2000
	for seed := range uint64(games) {
		rng := Rand(seed)
		state := g.Start(rng)
		twin := state.Clone()
		for moves := range mostMoves {
			odds := Odds(state)
			if err := g.CheckOdds(state, odds); err != nil {
				return fmt.Errorf("after %d moves, %w", moves, err)
			}
			choices := Choices(nil, state)
			switch seat := state.ToMove(); {
			case seat != 0 && seat != 1:
				return fmt.Errorf("seat %d is to move after %d moves, but a game has only the seats 0 and 1", seat, moves)
			case seat != twin.ToMove() || state.Outcome() != twin.Outcome() || !slices.Equal(choices, Choices(nil, twin)):
				return fmt.Errorf("the same %d moves led to two positions: only Start may draw at random, dice need env.Chance, and Clone must copy all", moves)
			}
			if len(choices) == 0 {
				break
			}
			action := choices[rng.IntN(len(choices))]
			if odds != nil {
				action = DrawRoll(odds, rng)
			}
			Apply(state, action)
			Apply(twin, action)
		}
	}
	return nil
}

// CheckOdds says what is wrong, if anything, with the odds that a state gave.
func (g *Game) CheckOdds(state State, odds []float64) error {
	if odds == nil {
		return nil
	}
	sum := 0.0
	for _, probability := range odds {
		sum += probability
	}
	switch {
	case state.Outcome() != Ongoing:
		return errors.New("the game is over, but Odds is not nil")
	case len(odds) != len(g.Rolls):
		return fmt.Errorf("there are %d Odds for %d Rolls: give one for each, or nil if no roll is due", len(odds), len(g.Rolls))
	case !(math.Abs(sum-1) < 1e-6) || slices.Min(odds) < 0:
		return fmt.Errorf("the Odds are %.4g: they must add up to 1, with none below 0", odds)
	}
	return nil
}

// checkDice refuses a game that has only half of what dice need.
func (g *Game) checkDice() error {
	if !g.HasDice() {
		return nil
	}
	if _, ok := g.Start(Rand(0)).(Chance); !ok {
		return errors.New("it has Rolls, so its states need the methods Odds and Roll of env.Chance")
	}
	if g.Exact != nil {
		return errors.New("it has Rolls, so no result can be proved: remove Exact")
	}
	if len(g.Rolls) > maxRolls {
		return fmt.Errorf("it has %d Rolls; the limit is %d: roll one die after another", len(g.Rolls), maxRolls)
	}
	return nil
}
