package learn

import (
	"context"
	"slices"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models"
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

// MostHandicap is 1, the easiest starts, unless a run plays only agents. Those do not begin as weak
// as the learner, and may win even such starts, so there the curriculum goes on to ease the opponent.
func MostHandicap(config configs.Config) float64 {
	if len(config.TrainedAgainst()) == len(config.SelfPlay.Lineup()) {
		return 2
	}
	return 1
}

// Eased has the opponent of the helped seat move at random, with the chance by which the handicap passes 1.
func (p Pairing) Eased(game *env.Game, handicap float64) Pairing {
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

// Opponents holds a player for each entry of a run's lineup. It serves one goroutine.
type Opponents struct {
	seed uint64
	// trained is nil if both seats are.
	trained []env.Seat
	entries []opponent
	total   float64
}

type opponent struct {
	// player is nil for the learner itself.
	player env.Player
	seats  []env.Seat
	weight float64
}

// NewOpponents starts the players of a config on one of its boards. Past has the network or table
// that plays as past, whose weights may change between games.
func NewOpponents(config configs.Config, game *env.Game, past models.Checkpoint) (*Opponents, error) {
	o := &Opponents{seed: config.Seed, trained: config.SelfPlay.Seats(game)}
	for _, entry := range config.SelfPlay.Lineup() {
		var agent *agents.Agent
		var err error
		switch entry.Name {
		case configs.Self:
		case configs.Past:
			past.Game, past.Encoder, past.ObservationVersion = game.Spec(), game.Encoder(), game.ObservationVersion
			agent, err = agents.FromCheckpoint(entry.Name, &past, game, 0)
		default:
			agent, err = config.Agent(entry.Name, game)
		}
		if err == nil {
			err = o.add(agent, entry.Weight)
		}
		if err != nil {
			o.Close()
			return nil, err
		}
	}
	return o, nil
}

// Only returns a lineup of one agent.
func Only(agent *agents.Agent) (*Opponents, error) {
	o := new(Opponents)
	return o, o.add(agent, 1)
}

func (o *Opponents) add(agent *agents.Agent, weight float64) error {
	entry := opponent{seats: []env.Seat{0, 1}, weight: weight}
	if agent != nil {
		player := agent.NewPlayer()
		entry.player, entry.seats = player, agent.Seats()
	}
	o.entries, o.total = append(o.entries, entry), o.total+weight
	return nil
}

// HasPast says whether a config's lineup has past.
func HasPast(config configs.Config) bool {
	return slices.ContainsFunc(config.SelfPlay.Lineup(), func(o configs.Opponent) bool { return o.Name == configs.Past })
}

// PlaysItself says that a run learns both seats, at least in part against its own policy.
func PlaysItself(config configs.Config) bool {
	isOwn := func(o configs.Opponent) bool { return !o.IsAgent() }
	return config.SelfPlay.Seat == "" && config.DQN.Opponent == "" && slices.ContainsFunc(config.SelfPlay.Lineup(), isOwn)
}

// Pair draws the opponent of a game from its number. An opponent takes each of its seats by turns.
func (o *Opponents) Pair(game int) Pairing {
	entry := o.entries[0]
	if len(o.entries) > 1 {
		left := o.total * Pairings.Rand(o.seed, game).Float64()
		for _, entry = range o.entries {
			left -= entry.weight
			if left < 0 {
				break
			}
		}
	}
	if o.trained != nil {
		return Pairing{Opponent: entry.player, Seat: o.trained[0], OneSeat: true}
	}
	return Pairing{Opponent: entry.player, Seat: entry.seats[game%len(entry.seats)].Other()}
}

// Close ends any programs among the players.
func (o *Opponents) Close() {
	for _, entry := range o.entries {
		policy.Close(entry.player)
	}
}

// Shrink is what is left of a value that lies that many moves ahead.
func Shrink(discount float64, moves int) float32 {
	left := float32(1)
	for range moves {
		left *= float32(discount)
	}
	return left
}
