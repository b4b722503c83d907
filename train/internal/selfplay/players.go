package selfplay

import (
	"context"

	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/learner"
)

// players are one core's actor and opponents for each board.
type players struct {
	*Pool
	onBoard   []Actor
	opponents []*Opponents
}

func (p *Pool) newPlayers() (*players, error) {
	own := &players{Pool: p}
	for i, board := range p.Boards {
		opponents, err := board.NewOpponents(models.Checkpoint{Network: p.OnBoard(i, p.Past)})
		if err != nil {
			own.close()
			return nil, err
		}
		own.onBoard, own.opponents = append(own.onBoard, p.actors.New(board.Setup, p.OnBoard(i, p.Playing))), append(own.opponents, opponents)
	}
	return own, nil
}

func (p *players) close() {
	if p != nil {
		for _, opponents := range p.opponents {
			opponents.Close()
		}
	}
}

// play fills episodes with the games numbered from first on.
func (p *players) play(ctx context.Context, episodes []*Episode, first int) error {
	games := make([]Game, len(episodes))
	for i := range games {
		games[i] = p.prepare(first + i)
		episodes[i] = games[i].Episode
	}
	for len(games) > 0 {
		alike := 1
		for alike < len(games) && games[alike].Board == games[0].Board {
			alike++
		}
		if err := p.onBoard[games[0].Board](ctx, games[:alike]); err != nil {
			return err
		}
		games = games[alike:]
	}
	return nil
}

// prepare draws all that a game's number decides. Games that are played together share a board.
func (p *players) prepare(number int) Game {
	seed, board := p.config.Seed, 0
	if len(p.Boards) > 1 {
		board = boardStream.Rand(seed, number/p.actors.GamesAtOnce).IntN(len(p.Boards))
	}
	rng := learner.Moves.Rand(seed, number)
	return Game{
		Episode: &Episode{Board: board, Seed: learner.Starts.Seed(seed, number), Handicap: min(p.PlayingHandicap, 1), Dice: p.Boards[board].Game.HasDice()},
		Pairing: p.opponents[board].Pair(number).eased(p.Boards[board].Game, p.PlayingHandicap),
		Number:  number, Opening: DrawOpening(&p.config.SelfPlay, rng), Rand: rng,
	}
}
