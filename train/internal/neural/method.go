package neural

import (
	"context"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train/learner"
)

// Method is what sets one such learner apart: how it plays, and what it takes from a game.
type Method interface {
	Head() inference.Head
	Objective() models.Objective
	// GamesAtOnce is how many games an actor should be given at once.
	GamesAtOnce() int
	// NewActor returns an actor on weights that change between calls of Play.
	NewActor(weights Weights) (Actor, error)
	// NewCollator returns a collator that may read the network being trained, and its moving average.
	NewCollator(online, average *models.Network) Collator
}

// Weights are those that training games are played on.
type Weights struct {
	// Past is nil unless the lineup has past.
	Playing, Past *models.Network
}

// Actor plays training games. It serves one goroutine.
type Actor interface {
	// Play fills episodes with the games numbered from first on. Each is a pure function of
	// the weights, the settings, its number and handicap.
	Play(ctx context.Context, episodes []*Episode, first int, handicap float64) error
	// Close ends any program that the actor plays against.
	Close()
}

// Play returns the games numbered from first on, in order, as actors on the weights would play them.
type Play func(ctx context.Context, weights Weights, first, games int, handicap float64) ([]*Episode, error)

// Collator turns samples of the replay into a batch of examples. It serves one goroutine.
type Collator interface {
	Collate(examples []models.Example, samples []Sample)
}

// methods is written only by init functions.
var methods = map[configs.Algorithm]func(learner.Setup) (Method, error){}

// Register adds a learner that trains a network by a method, and whose games a cluster can play.
func Register(algorithm configs.Algorithm, newMethod func(learner.Setup) (Method, error)) {
	methods[algorithm] = newMethod
	learner.Register(learner.Definition[struct{}]{Name: string(algorithm), New: func(setup learner.Setup, _ struct{}) (learner.Learner, error) {
		return New(setup)
	}})
}
