package selfplay

import (
	"context"
	"fmt"
	"slices"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/learner"
)

// Pairing says who plays one training game.
type Pairing struct {
	// Opponent, unless it is nil, plays the seat other than Seat. The learner plays the rest.
	Opponent env.Player
	Seat     env.Seat
	// OneSeat says that the run trains Seat alone.
	OneSeat bool
}

// Trains says whether the learner learns how to play a seat from this game.
func (p Pairing) Trains(seat env.Seat) bool { return seat == p.Seat || p.Opponent == nil && !p.OneSeat }

// OpponentsMove asks the opponent for a move, and refuses an illegal one.
func (p Pairing) OpponentsMove(turn env.Turn) (env.Action, error) {
	action, err := p.Opponent.Move(turn)
	if err == nil && !slices.Contains(turn.State.Legal(nil), action) {
		err = fmt.Errorf("%w %d", env.ErrIllegalAction, action)
	}
	if err != nil {
		return 0, fmt.Errorf("opponent: %w", err)
	}
	return action, nil
}

// mostHandicap is 1, the easiest starts, unless a run plays only agents. Those do not begin as weak
// as the learner, and may win even such starts, so there the curriculum goes on to ease the opponent.
func mostHandicap(config configs.Config) float64 {
	if len(config.TrainedAgainst()) == len(config.SelfPlay.Lineup()) {
		return 2
	}
	return 1
}

// eased has the opponent of the helped seat move at random, with the chance by which the handicap passes 1.
func (p Pairing) eased(game *env.Game, handicap float64) Pairing {
	if handicap > 1 && p.Opponent != nil && game.Handicap != nil && game.Handicap.Seat == p.Seat {
		p.Opponent = erring{p.Opponent, handicap - 1}
	}
	return p
}

type erring struct {
	env.Player
	chance float64
}

func (e erring) Move(turn env.Turn) (env.Action, error) {
	if turn.Rand.Float64() >= e.chance {
		return e.Player.Move(turn)
	}
	legal := turn.State.Legal(nil)
	return legal[turn.Rand.IntN(len(legal))], nil
}

// NewEnv returns the game's gym environment, whose opponent gives up when ctx ends.
func (p Pairing) NewEnv(ctx context.Context, game *env.Game, settings env.Settings) *env.Env {
	if p.Opponent == nil {
		return env.New(game, settings)
	}
	return env.NewSolo(game, p.Seat, stoppable{p.Opponent, ctx}, settings)
}

type stoppable struct {
	env.Player
	ctx context.Context
}

func (s stoppable) Move(turn env.Turn) (env.Action, error) {
	return s.Player.Move(turn.WithContext(s.ctx))
}

// HasPast says whether a config's lineup has past.
func HasPast(config configs.Config) bool {
	return slices.ContainsFunc(config.SelfPlay.Lineup(), func(o configs.Opponent) bool { return o.Name == configs.Past })
}

// Lineup is the entries of selfplay.opponents on one board, with their agents opened.
type Lineup struct {
	learner.Setup
	entries []configs.Opponent
	// agents is by entry, and nil for self and past.
	agents []*agents.Agent
}

// NewLineup opens the agents that a run trains against, and refuses one that has no seat to play.
func NewLineup(setup learner.Setup) (*Lineup, error) {
	l := &Lineup{Setup: setup, entries: setup.Config.SelfPlay.Lineup()}
	l.agents = make([]*agents.Agent, len(l.entries))
	for i, entry := range l.entries {
		if !entry.IsAgent() {
			continue
		}
		agent, err := policy.Named(setup.Folder, entry.Name, setup.Game)
		if err != nil {
			return nil, fmt.Errorf("selfplay.opponents: %w; an entry may also be self or past, and take a weight, as in self*3", err)
		}
		if seats := setup.Config.SelfPlay.Seats(setup.Game); seats != nil && !slices.Contains(agent.Seats(), seats[0].Other()) {
			return nil, spec.Errorf("selfplay.opponents: %s plays only %s, which is the seat being trained", agent.Name, setup.Config.SelfPlay.Seat)
		}
		l.agents[i] = agent
	}
	return l, nil
}

// Opponents holds a player for each entry of a lineup. It serves one goroutine.
type Opponents struct {
	*Lineup
	// trained is nil if both seats are.
	trained []env.Seat
	// These are by entry. The learner itself has no player.
	players []env.Player
	seats   [][]env.Seat
	total   float64
}

// NewOpponents starts the players. Past has the network or table that plays as past, whose weights
// may change between games.
func (l *Lineup) NewOpponents(past models.Checkpoint) (_ *Opponents, err error) {
	o := &Opponents{Lineup: l, trained: l.Config.SelfPlay.Seats(l.Game)}
	for i, entry := range l.entries {
		agent := l.agents[i]
		if entry.Name == configs.Past {
			past.Game, past.Encoder, past.ObservationVersion = l.Game.Spec(), l.Game.Encoder(), l.Game.ObservationVersion
			if agent, err = agents.FromCheckpoint(entry.Name, &past, l.Game, 0); err != nil {
				o.Close()
				return nil, err
			}
		}
		player, seats := env.Player(nil), []env.Seat{0, 1}
		if agent != nil {
			player, seats = agent.NewPlayer(), agent.Seats()
		}
		o.players, o.seats, o.total = append(o.players, player), append(o.seats, seats), o.total+entry.Weight
	}
	return o, nil
}

// Pair draws the opponent of a game from its number. An opponent takes each of its seats by turns.
func (o *Opponents) Pair(game int) Pairing {
	at := 0
	if len(o.entries) > 1 {
		for left := o.total * pairingStream.Rand(o.Config.Seed, game).Float64(); at < len(o.entries)-1 && left >= o.entries[at].Weight; at++ {
			left -= o.entries[at].Weight
		}
	}
	if o.trained != nil {
		return Pairing{Opponent: o.players[at], Seat: o.trained[0], OneSeat: true}
	}
	return Pairing{Opponent: o.players[at], Seat: o.seats[at][game%len(o.seats[at])].Other()}
}

// Close ends any programs among the players.
func (o *Opponents) Close() {
	for _, player := range o.players {
		policy.Close(player)
	}
}
