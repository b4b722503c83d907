// Package selfplay plays training games for any learner: it draws each game's board, start, opponent
// and opening, shares the games among cores or a cluster's workers, and runs the curriculum. The
// learner supplies only an [Actor], which makes the moves.
//
// A game is a pure function of the weights, the settings, the handicap and its own number. So it
// does not matter which core plays it, or whether it is played twice.
package selfplay

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/pounce/pounce/agents/learned"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/learner"
)

// Game is a training game that is ready to be played.
type Game struct {
	*Episode
	Pairing
	Number  int
	Opening Opening
	// Rand is the game's own.
	Rand *rand.Rand
}

// Actor plays some games of one board to their ends, and fills in their episodes. It serves one goroutine.
type Actor func(ctx context.Context, games []Game) error

// Actors says how a learner plays.
type Actors struct {
	// New returns an actor for a board. The network's weights change between its calls.
	New func(board learner.Setup, network *models.Network) Actor
	// GamesAtOnce is how many games an actor should be given together.
	GamesAtOnce int
}

// Pool plays generations of games on weights that are fixed beforehand.
type Pool struct {
	// Boards are those of selfplay.boards, or else the run's game alone. One set of weights serves them all.
	Boards []*Lineup
	Cores  Cores
	// Playing has the weights that the games are played on. Past is nil unless the lineup has past.
	Playing, Past *models.Network
	History       History
	// Handicap is the level of the curriculum, and PlayingHandicap the one that goes with Playing.
	Handicap, PlayingHandicap float64
	// Remote, if set, has the games played elsewhere.
	Remote *Remote

	config configs.Config
	actors Actors
	// passWork is by board.
	passWork []float64
	// idle holds a place for each core: its players, or nil until they are first needed.
	idle chan *players
	// ahead is the next generation, if it has been played.
	ahead []*Episode
}

// NewPool returns a pool that plays on a copy of the network. Config.Workers must be positive.
func NewPool(setup learner.Setup, network *models.Network, actors Actors) (*Pool, error) {
	config := setup.Config
	p := &Pool{
		Cores: make(Cores, config.Workers), Playing: network.Clone(), Handicap: 1, PlayingHandicap: 1,
		config: config, actors: actors, idle: make(chan *players, config.Workers),
	}
	if HasPast(config) {
		p.Past = network.Clone()
	}
	for range config.Workers {
		p.idle <- nil
	}
	specs := config.SelfPlay.Boards
	if len(specs) == 0 {
		specs = []string{config.Game}
	}
	for _, config.Game = range specs {
		board, err := learner.NewSetup(config, setup.Folder)
		if err != nil {
			return nil, err
		}
		if _, err := learned.OnBoard(board.Game, network); err != nil || !slices.Equal(board.Game.Planes, setup.Game.Planes) {
			return nil, spec.Errorf("selfplay.boards: a network for %s cannot play %s: boards must have the same planes and kinds of move, and only a resnet takes several sizes; to train on the game alone, set selfplay.boards to nothing",
				setup.Game.Spec(), board.Game.Spec())
		}
		lineup, err := NewLineup(board)
		if err != nil {
			return nil, err
		}
		p.Boards = append(p.Boards, lineup)
		p.passWork = append(p.passWork, PassWork(p.OnBoard(len(p.Boards)-1, network)))
	}
	return p, nil
}

// OnBoard returns a network for one of the boards that shares the weights of one for the run's game.
func (p *Pool) OnBoard(board int, network *models.Network) *models.Network {
	if network == nil {
		return nil
	}
	// NewPool has found that this shape fits.
	fitted, _ := learned.OnBoard(p.Boards[board].Game, network)
	return fitted
}

// Play returns the games of a generation in order, and their count.
func (p *Pool) Play(ctx context.Context, generation learner.Generation) (episodes []*Episode, stats learner.Stats, err error) {
	if episodes = p.ahead; len(episodes) != generation.Games {
		p.Cores.take()
		defer p.Cores.give()
		if episodes, err = p.play(ctx, generation.First, generation.Games); err != nil {
			return nil, stats, UnplayedError{Cause: err}
		}
	}
	for _, episode := range episodes {
		stats.Count(episode.Outcome, len(episode.Targets))
		stats.Work += float64(episode.Passes) * p.passWork[episode.Board]
	}
	return episodes, stats, nil
}

// Publish sets the weights and the handicap of the games that are played from now on.
func (p *Pool) Publish(network *models.Network) {
	copy(p.Playing.Parameters, network.Parameters)
	if p.Past != nil {
		p.History.add(network.Parameters)
		copy(p.Past.Parameters, p.History.draw(p.config.Seed))
	}
	p.PlayingHandicap, p.ahead = p.Handicap, nil
}

// PlayAhead plays the generation after this one on the other cores, while the caller learns on its
// own. Whichever ends first lends its cores to the other. Call wait when the learning is done.
func (p *Pool) PlayAhead(ctx context.Context, generation learner.Generation) (wait func()) {
	var playing sync.WaitGroup
	p.Cores.take()
	learning := region(LearningRegion)
	playing.Go(func() {
		if p.Remote == nil {
			p.Cores.take()
			defer p.Cores.give()
		}
		// A generation that fails here is played again by Play, which reports why.
		if ahead, err := p.play(ctx, generation.First+generation.Games, generation.Next); err == nil {
			p.ahead = ahead
		}
	})
	return func() {
		learning.End()
		p.Cores.give()
		playing.Wait()
	}
}

// AdjustHandicap steers the curriculum toward starts from which the helped seat wins often enough to learn from.
func (p *Pool) AdjustHandicap(stats learner.Stats) {
	helped := slices.IndexFunc(p.Boards, func(board *Lineup) bool { return board.Game.Handicap != nil })
	if helped < 0 {
		return
	}
	const perWin = 1.0 / 200
	surplus := float64(stats.Wins[p.Boards[helped].Game.Handicap.Seat]) - p.config.SelfPlay.Curriculum*float64(stats.Games)
	p.Handicap = max(0, min(mostHandicap(p.config), p.Handicap-perWin*surplus))
}

// Close ends any programs among the opponents.
func (p *Pool) Close() {
	for range cap(p.idle) {
		(<-p.idle).close()
	}
}

// play returns the games numbered from first on, in order.
func (p *Pool) play(ctx context.Context, first, games int) ([]*Episode, error) {
	if p.Remote != nil {
		return p.Remote.play(ctx, p, first, games)
	}
	episodes, atOnce := make([]*Episode, games), p.actors.GamesAtOnce
	return episodes, p.Cores.Each((games+atOnce-1)/atOnce, func(i int) (err error) {
		own := <-p.idle
		defer func() { p.idle <- own }()
		if own == nil && ctx.Err() == nil {
			own, err = p.newPlayers()
		}
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		return own.play(ctx, episodes[i*atOnce:min(games, (i+1)*atOnce)], first+i*atOnce)
	})
}
