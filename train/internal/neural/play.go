package neural

import (
	"context"

	"github.com/pounce/pounce/models"
)

// players plays training games on this machine's cores, unless remote is set.
type players struct {
	method  Method
	cores   cores
	network *models.Network
	remote  Play
	// idle holds a place for each core: an actor, or nil until one is first needed.
	idle chan Actor
}

func newPlayers(method Method, network *models.Network, cores cores) *players {
	p := &players{method: method, cores: cores, network: network, idle: make(chan Actor, cap(cores))}
	for range cap(cores) {
		p.idle <- nil
	}
	return p
}

// play returns the games numbered from first on, in order.
func (p *players) play(ctx context.Context, first, games int, handicap float64) ([]*Episode, error) {
	if p.remote != nil {
		return p.remote(ctx, p.network, first, games, handicap)
	}
	p.cores.take()
	defer p.cores.give()
	episodes, atOnce := make([]*Episode, games), p.method.GamesAtOnce()
	return episodes, p.cores.each((games+atOnce-1)/atOnce, func(i int) (err error) {
		if err := ctx.Err(); err != nil {
			return err
		}
		actor := <-p.idle
		defer func() { p.idle <- actor }()
		if actor == nil {
			if actor, err = p.method.NewActor(p.network); err != nil {
				return err
			}
		}
		return actor.Play(episodes[i*atOnce:min(games, (i+1)*atOnce)], first+i*atOnce, handicap)
	})
}

func (p *players) close() {
	for range cap(p.idle) {
		if actor := <-p.idle; actor != nil {
			actor.Close()
		}
	}
}
