package policy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models/inference"
)

// fit returns the checkpoint as it plays on the game's board, and the game as its encoder shows
// it. The game may differ from the checkpoint's own only in ways that its model can take. An
// error is a sentence that lacks its subject, the checkpoint's name.
func fit(checkpoint *inference.Checkpoint, own, game *env.Game) (*inference.Checkpoint, *env.Game, error) {
	switch {
	case own.Definition() != game.Definition():
		return nil, nil, fmt.Errorf("was trained on %s and cannot play %s, which is another game", own.Spec(), game.Spec())
	case !sameSize(own, game) && !checkpoint.AnySize():
		return nil, nil, fmt.Errorf("was trained on %s (%dx%d) and cannot play %s (%dx%d), whose board has another size: only a resnet plays any size",
			own.Spec(), own.Rows, own.Cols, game.Spec(), game.Rows, game.Cols)
	}
	shown, err := game.WithEncoder(checkpoint.Encoder)
	if err != nil {
		return nil, nil, fmt.Errorf("sees positions through the encoder %.40q, which %s lacks in this program: upgrade it", checkpoint.Encoder, game.Spec())
	}
	if change := changeOf(checkpoint, own, game); change != "" {
		return nil, nil, fmt.Errorf("was trained on %s and cannot play %s: %s changes %s",
			own.Spec(), game.Spec(), blame(checkpoint, own, game), change)
	}
	fitted, err := onBoard(*checkpoint, shown)
	if errors.Is(err, inference.ErrOtherShape) {
		return nil, nil, fmt.Errorf("was trained on %s and reads positions in another way than %s gives them: train it again", own.Spec(), game.Spec())
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot play %s: %w", game.Spec(), err)
	}
	return fitted, shown, nil
}

func sameSize(a, b *env.Game) bool { return a.Rows == b.Rows && a.Cols == b.Cols }

// changeOf names what a checkpoint of one game would misread in another.
func changeOf(checkpoint *inference.Checkpoint, own, game *env.Game) string {
	var changes []string
	compare := func(what string, before, after []string) {
		if len(before) != len(after) {
			changes = append(changes, fmt.Sprintf("%s (%d, not %d)", what, len(after), len(before)))
		} else if !slices.Equal(before, after) {
			changes = append(changes, what)
		}
	}
	compare("the planes that it sees", planesOf(own, checkpoint.Encoder), planesOf(game, checkpoint.Encoder))
	switch {
	case sameSize(own, game):
		compare("the list of moves", own.Moves, game.Moves)
	case own.Grid != nil && game.Grid != nil && own.Grid.Kinds != game.Grid.Kinds:
		changes = append(changes, fmt.Sprintf("the kinds of move on a cell (%d, not %d)", game.Grid.Kinds, own.Grid.Kinds))
	}
	if changes == nil && checkpoint.Table != nil && !sameKeys(own, game) {
		return "the keys by which a table finds a position"
	}
	return strings.Join(changes, " and ")
}

func planesOf(game *env.Game, encoder string) []string {
	shown, err := game.WithEncoder(encoder)
	if err != nil {
		return nil
	}
	return shown.Planes
}

// sameKeys plays the same random moves in both games, for as long as their positions agree.
func sameKeys(own, game *env.Game) bool {
	a, keyed := own.Start(env.Rand(0)).(env.Keyed)
	b, alsoKeyed := game.Start(env.Rand(0)).(env.Keyed)
	const enough = 32
	rng := env.Rand(0)
	for ply := 0; keyed && alsoKeyed && ply < enough && a.Position() == b.Position(); ply++ {
		if !slices.Equal(a.Key(nil, 0), b.Key(nil, 0)) {
			return false
		}
		if odds := env.Odds(a); odds != nil || env.Odds(b) != nil {
			// Other odds make another game, but its keys have agreed so far.
			break
		}
		legal := a.Legal(nil)
		if len(legal) == 0 || !slices.Equal(legal, b.Legal(nil)) {
			break
		}
		action := legal[rng.IntN(len(legal))]
		a.Play(action)
		b.Play(action)
	}
	return true
}

// blame names the options of game that make a change: those whose undoing makes one too.
func blame(checkpoint *inference.Checkpoint, own, game *env.Game) string {
	_, options := spec.Split(own.Spec())
	// A game's own spec always parses.
	trained, _ := spec.Parse(options, own.Definition().Options)
	var names []string
	for _, option := range own.Definition().Options {
		undone, err := env.Make(game.SpecWith(map[string]string{option.Name: trained.Text(option.Name)}))
		if err == nil && changeOf(checkpoint, undone, game) != "" {
			names = append(names, option.Name)
		}
	}
	if names == nil {
		return "an option"
	}
	return "the difference in " + strings.Join(names, " and ")
}

// onBoard fits a network to the board. It gives [inference.ErrOtherShape] if the game's code has
// changed since the checkpoint was trained.
func onBoard(checkpoint inference.Checkpoint, game *env.Game) (*inference.Checkpoint, error) {
	if checkpoint.ObservationVersion != game.ObservationVersion {
		return nil, inference.ErrOtherShape
	}
	if checkpoint.Table != nil {
		keyed, ok := game.Start(env.Rand(0)).(env.Keyed)
		if !ok || len(keyed.Key(nil, 0)) != checkpoint.Table.Words() {
			return nil, inference.ErrOtherShape
		}
		return &checkpoint, nil
	}
	fitted, err := learned.OnBoard(game, checkpoint.Network)
	if a := checkpoint.Network.Architecture; fitted != checkpoint.Network && a.Rows == game.Rows && a.Cols == game.Cols {
		return nil, inference.ErrOtherShape
	}
	checkpoint.Network = fitted
	return &checkpoint, err
}
