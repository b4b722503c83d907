package envtest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pounce/pounce/env"
)

// checkEncoders puts each of Game.Encoders through the checks that the standard one has passed.
func checkEncoders(game *env.Game) error {
	for i, encoder := range game.Encoders {
		if err := catch(func() error { return checkEncoder(game, i) }); err != nil {
			return fmt.Errorf("%q: %w", encoder.Name, err)
		}
	}
	return nil
}

func checkEncoder(game *env.Game, index int) error {
	if err := checkEncoderDescription(game, index); err != nil {
		return err
	}
	shown, err := game.WithEncoder(game.Encoders[index].Name)
	if err != nil {
		return err
	}
	checks := []func(*env.Game) error{checkGrid, checkObservationLength, checkObservations, checkKeys, checkSymmetries}
	if shown.Encoder() == env.RawEncoder {
		checks = append(checks, checkNothingHidden)
	}
	for _, check := range checks {
		if err := check(shown); err != nil {
			return err
		}
	}
	return nil
}

func checkEncoderDescription(game *env.Game, index int) error {
	encoder := game.Encoders[index]
	name, planes := encoder.Name, slices.Sorted(slices.Values(encoder.Planes))
	switch {
	case name == "" || name != strings.ToLower(strings.Join(strings.Fields(name), "")):
		return errors.New("it needs a name in lower case, with no space")
	case name == env.StandardEncoder:
		return errors.New("that name is kept for State.Observe")
	case slices.ContainsFunc(game.Encoders[:index], func(e env.Encoder) bool { return e.Name == name }):
		return errors.New("two encoders have that name")
	case encoder.Observe == nil:
		return errors.New("there is no Observe")
	case len(planes) == 0:
		return errors.New("it has no planes")
	case planes[0] == "" || len(slices.Compact(planes)) < len(encoder.Planes):
		return errors.New("each plane needs a name of its own")
	case encoder.Focus != "" && game.Grid == nil:
		return errors.New("it has a Focus, but the game has no Grid")
	case encoder.SymmetryPlanes != nil && len(encoder.SymmetryPlanes) != len(game.Symmetries):
		return fmt.Errorf("it has %d SymmetryPlanes for %d symmetries", len(encoder.SymmetryPlanes), len(game.Symmetries))
	}
	return nil
}

// checkObservationLength names the likely cause when an encoder panics: more values than planes.
func checkObservationLength(game *env.Game) error {
	start := game.Start(env.Rand(0))
	err := catch(func() error {
		game.Observe(start, make([]float32, game.ObservationSize()))
		return nil
	})
	if err != nil {
		return fmt.Errorf("it must write %dx%d cells of %d planes: %w", game.Rows, game.Cols, len(game.Planes), err)
	}
	return nil
}

// checkNothingHidden looks for two positions that an encoder shows alike and that play
// differently. The seat is left out, because planes may be drawn from the mover's side.
func checkNothingHidden(game *env.Game) error {
	type prospect struct {
		drawing string
		reward  float32
		legal   []env.Action
	}
	seen := map[string]prospect{}
	return walk(game, func(turn env.Turn, _ env.Action) error {
		v := snapshotOf(game, turn.State)
		// No network is shown a position with a roll due.
		if v.odds != nil {
			return nil
		}
		planes, err := binary.Append(nil, binary.LittleEndian, v.observation)
		if err != nil {
			return err
		}
		now := prospect{turn.State.String(), v.outcome.Reward(v.toMove), v.legal}
		if before, ok := seen[string(planes)]; ok && (before.reward != now.reward || !slices.Equal(before.legal, now.legal)) {
			return fmt.Errorf("it must show the whole state, but shows these alike:\n%s\n%s", before.drawing, now.drawing)
		}
		seen[string(planes)] = now
		return nil
	})
}
