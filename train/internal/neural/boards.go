package neural

import (
	"context"
	"slices"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/learn"
	"github.com/pounce/pounce/train/learner"
)

// board is one of the games that a run trains on, and the run's method there.
type board struct {
	learner.Setup
	Method
}

// Boards are those of selfplay.boards, or else the run's game alone. One set of weights serves
// them all, through a network for each that shares it.
type Boards struct {
	setup learner.Setup
	all   []board
}

// NewBoards returns the boards on which a run's games are played. A learner that trains a network
// and has registered no method is an on-policy one.
func NewBoards(setup learner.Setup) (*Boards, error) {
	if newMethod := methods[setup.Config.Algorithm]; newMethod != nil {
		return newBoards(setup, newMethod)
	}
	if !setup.Config.Reads("network") {
		return nil, spec.Errorf("algorithm %q trains no network", setup.Config.Algorithm)
	}
	return newBoards(setup, func(own learner.Setup) (Method, error) { return sampler{Setup: own}, nil })
}

func newBoards(setup learner.Setup, newMethod func(learner.Setup) (Method, error)) (*Boards, error) {
	setups := []learner.Setup{setup}
	if specs := setup.Config.SelfPlay.Boards.Items(); len(specs) > 0 {
		setups = nil
		for _, text := range specs {
			config := setup.Config
			config.Game = text
			own, err := learner.NewSetup(config)
			if err != nil {
				return nil, err
			}
			setups = append(setups, own)
		}
	}
	b := &Boards{setup: setup}
	for _, own := range setups {
		method, err := newMethod(own)
		if err != nil {
			return nil, err
		}
		b.all = append(b.all, board{own, method})
	}
	return b, nil
}

// GamesAtOnce is that of the method.
func (b *Boards) GamesAtOnce() int { return b.all[0].GamesAtOnce() }

// NewWeights returns the weights that a run begins with, in the shape of its own game.
func (b *Boards) NewWeights() (weights Weights, err error) {
	weights.Playing, err = b.setup.NewNetwork(b.all[0].Head())
	if err == nil && learn.HasPast(b.setup.Config) {
		weights.Past = weights.Playing.Clone()
	}
	return weights, err
}

// of draws the board of a game from its number. The games that an actor plays at once share one.
func (b *Boards) of(game int) int {
	if len(b.all) == 1 {
		return 0
	}
	return learn.Boards.Rand(b.setup.Config.Seed, game/b.GamesAtOnce()).IntN(len(b.all))
}

// fit returns a network for a board that shares the weights of one for the run's game, or nil for nil.
func (b *Boards) fit(network *models.Network, to board) (*models.Network, error) {
	if network == nil {
		return nil, nil
	}
	fitted, err := learned.OnBoard(to.Game, network)
	if err != nil || !slices.Equal(to.Game.Planes, b.setup.Game.Planes) {
		return nil, spec.Errorf("selfplay.boards: a network for %s cannot play %s: boards must have the same planes and kinds of move, and only a resnet takes several sizes",
			b.setup.Game.Spec(), to.Game.Spec())
	}
	return fitted, nil
}

// NewActor returns an actor that plays each game on its own board.
func (b *Boards) NewActor(weights Weights) (_ Actor, err error) {
	a := &boardsActor{boards: b}
	defer func() {
		if err != nil {
			a.Close()
		}
	}()
	for _, board := range b.all {
		playing, err := b.fit(weights.Playing, board)
		if err != nil {
			return nil, err
		}
		// It has the shape of the network that has just fitted.
		past, _ := b.fit(weights.Past, board)
		actor, err := board.NewActor(Weights{playing, past})
		if err != nil {
			return nil, err
		}
		a.actors = append(a.actors, actor)
	}
	return a, nil
}

type boardsActor struct {
	boards *Boards
	actors []Actor
}

func (a *boardsActor) Play(ctx context.Context, episodes []*Episode, first int, handicap float64) error {
	for len(episodes) > 0 {
		board, games := a.boards.of(first), 1
		for games < len(episodes) && a.boards.of(first+games) == board {
			games++
		}
		if err := a.actors[board].Play(ctx, episodes[:games], first, handicap); err != nil {
			return err
		}
		episodes, first = episodes[games:], first+games
	}
	return nil
}

func (a *boardsActor) Close() {
	for _, actor := range a.actors {
		actor.Close()
	}
}
