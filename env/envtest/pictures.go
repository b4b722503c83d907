package envtest

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/pounce/pounce/env"
)

var (
	forms = []env.Form{env.HexagonForm, env.SquareForm, env.DiscForm, env.LineForm, env.BarForm, env.CatForm, env.MouseForm}
	roles = []env.Role{env.Ground, env.Shaded, env.Ink, env.Owned(0), env.Owned(1)}
)

func checkPictures(game *env.Game) error {
	start, ok := game.Start(env.Rand(0)).(env.Pictured)
	if !ok {
		return nil
	}
	lasting, err := spotsOf(start.Picture())
	if err != nil {
		return err
	}
	return walk(game, func(turn env.Turn, _ env.Action) error {
		picture := turn.State.(env.Pictured).Picture()
		spots, err := spotsOf(picture)
		switch {
		case err != nil:
			return err
		case !maps.Equal(spots, lasting):
			return errors.New("the spots are not those of the start")
		case !reflect.DeepEqual(picture, turn.State.Clone().(env.Pictured).Picture()):
			return errors.New("a copy has another picture")
		case env.Odds(turn.State) != nil:
			return nil
		}
		return checkClicks(game, turn.State.Legal(nil), picture.Clicks, spots)
	})
}

// spotsOf also checks that every shape can be drawn.
func spotsOf(picture env.Picture) (map[string]bool, error) {
	if len(picture.Shapes) == 0 {
		return nil, errors.New("there are no shapes")
	}
	spots := map[string]bool{}
	for i, shape := range picture.Shapes {
		sum := shape.At.X + shape.At.Y + shape.To.X + shape.To.Y + shape.Size
		switch {
		case !slices.Contains(forms, shape.Form):
			return nil, fmt.Errorf("shape %d has the unknown form %q", i, shape.Form)
		case !slices.Contains(roles, shape.Role):
			return nil, fmt.Errorf("shape %d has the unknown role %q", i, shape.Role)
		case shape.Size <= 0 || math.IsNaN(sum) || math.IsInf(sum, 0):
			return nil, fmt.Errorf("shape %d needs a positive size and a finite place", i)
		case spots[shape.Spot]:
			return nil, fmt.Errorf("two shapes are the spot %q", shape.Spot)
		case shape.Spot != "":
			spots[shape.Spot] = true
		}
	}
	return spots, nil
}

func checkClicks(game *env.Game, legal []env.Action, clicks map[env.Action][]string, spots map[string]bool) error {
	if len(clicks) > len(legal) {
		return fmt.Errorf("there are clicks for %d actions, but %d are legal", len(clicks), len(legal))
	}
	// The others get buttons.
	legal = slices.DeleteFunc(legal, func(action env.Action) bool { return clicks[action] == nil })
	for _, action := range legal {
		picked := clicks[action]
		if len(picked) < 1 || len(picked) > 2 || !spots[picked[0]] || !spots[picked[len(picked)-1]] {
			return fmt.Errorf("%s needs one or two spots of the picture, and has %q", game.Moves[action], picked)
		}
	}
	// In this order, a list of spots comes just before any that it begins.
	slices.SortStableFunc(legal, func(a, b env.Action) int { return slices.Compare(clicks[a], clicks[b]) })
	for i := 1; i < len(legal); i++ {
		if first := clicks[legal[i-1]]; slices.Equal(first, clicks[legal[i]][:min(len(first), len(clicks[legal[i]]))]) {
			return fmt.Errorf("the clicks %q cannot tell %s from %s", first, game.Moves[legal[i-1]], game.Moves[legal[i]])
		}
	}
	return nil
}
