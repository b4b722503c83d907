package envtest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/pounce/pounce/env"
)

const useChance = "only Start may draw at random, and dice need env.Chance"

func checkDice(game *env.Game) error {
	if _, ok := game.Start(env.Rand(0)).(env.Chance); !ok {
		if game.HasDice() {
			return errors.New("the game has Rolls, so its states need the methods Odds and Roll of env.Chance")
		}
		return nil
	}
	for i, name := range game.Rolls {
		// Records and --moves part a list of moves at these.
		if name == "" || strings.ContainsFunc(name, unicode.IsSpace) || strings.ContainsAny(name, `,;"[]`) {
			return fmt.Errorf("the roll %q needs a name with no space, comma, semicolon, quote or bracket", name)
		}
		if slices.ContainsFunc(game.Rolls[:i], func(other string) bool { return strings.EqualFold(name, other) }) {
			return fmt.Errorf("two rolls are named %q", name)
		}
	}
	return walk(game, func(turn env.Turn, _ env.Action) error {
		odds := env.Odds(turn.State)
		if err := game.CheckOdds(turn.State, odds); err != nil || odds == nil {
			return err
		}
		if again := env.Odds(turn.State); len(again) == 0 || &again[0] != &odds[0] {
			return errors.New("a search calls Odds very often, so it must not allocate: return a slice that is made beforehand")
		}
		return nil
	})
}

// checkChance makes each move and each roll in two copies.
func checkChance(game *env.Game) error {
	return walk(game, func(turn env.Turn, next env.Action) error {
		if turn.State.Outcome() != env.Ongoing {
			return nil
		}
		first, second := turn.State.Clone(), turn.State.Clone()
		env.Apply(first, next)
		env.Apply(second, next)
		if err := snapshotOf(game, first).match(second); err != nil {
			return fmt.Errorf("%s has two results, but %s: %w", game.MoveName(next), useChance, err)
		}
		return nil
	})
}

// checkNoGenerator and checkNoHiddenSeed look for dice inside the state. Those are copied with it, so
// that checkChance cannot see them, and a search would know every roll beforehand.
func checkNoGenerator(game *env.Game) error {
	if generator := generatorIn(reflect.TypeOf(game.Start(env.Rand(0))), map[reflect.Type]bool{}); generator != nil {
		return fmt.Errorf("the state holds a %s, whose draws a search would foresee: %s", generator, useChance)
	}
	return nil
}

func generatorIn(holder reflect.Type, seen map[reflect.Type]bool) reflect.Type {
	if strings.HasPrefix(holder.PkgPath(), "math/rand") {
		return holder
	}
	if seen[holder] {
		return nil
	}
	seen[holder] = true
	switch holder.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return generatorIn(holder.Elem(), seen)
	case reflect.Struct:
		for field := range holder.Fields() {
			if generator := generatorIn(field.Type, seen); generator != nil {
				return generator
			}
		}
	default:
	}
	return nil
}

// checkNoHiddenSeed plays each game again from another seed's start, if that looks the same.
func checkNoHiddenSeed(game *env.Game) error {
	var twin env.State
	seed := uint64(games)
	return walk(game, func(turn env.Turn, next env.Action) error {
		if len(turn.Moves) == 0 {
			seed++
			if twin = game.Start(env.Rand(seed)); snapshotOf(game, turn.State).match(twin) != nil || twin.String() != turn.State.String() {
				twin = nil
			}
		}
		if twin == nil {
			return nil
		}
		want := snapshotOf(game, turn.State)
		if err := want.match(twin); err != nil {
			return fmt.Errorf("two starts look alike, but the same moves part them, as if the state hid a seed: %s: %w", useChance, err)
		}
		if want.outcome == env.Ongoing {
			env.Apply(twin, next)
		}
		return nil
	})
}
