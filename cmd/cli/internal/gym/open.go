package gym

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

const (
	maxEnvs    = 65_536
	maxWorkers = 1024
)

// settings are the keywords of pounce_gym's environments.
type settings struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	// GameOf names agents. If some are runs, their game takes the place of Game.
	GameOf  []string `json:"game_of"`
	Encoder string   `json:"encoder"`
	// With no Opponent, the client plays both seats. With Policy, it plays the other seat as an opponent.
	Opponent string        `json:"opponent"`
	Policy   bool          `json:"policy"`
	Seat     string        `json:"seat"`
	Illegal  illegalAction `json:"illegal"`
	Envs     int           `json:"num_envs"`
	MaxSteps int           `json:"max_episode_steps"`
	Workers  int           `json:"workers"`
}

type description struct {
	Game   string    `json:"game"`
	Seats  [2]string `json:"seats"`
	Seat   string    `json:"seat"`
	Shape  [3]int    `json:"shape"`
	Planes []string  `json:"planes"`
	Moves  []string  `json:"moves"`
	// Rolls has the action of each roll, by its name.
	Rolls       map[string]env.Action `json:"rolls"`
	RandomStart bool                  `json:"random_start"`
}

func describe(game *env.Game) description {
	rolls := map[string]env.Action{}
	for outcome := range game.Rolls {
		rolls[game.MoveName(env.RollAction(outcome))] = env.RollAction(outcome)
	}
	return description{
		Game: game.Spec(), Seats: game.Seats, Shape: [3]int{game.Rows, game.Cols, len(game.Planes)},
		Planes: game.Planes, Moves: game.Moves, Rolls: rolls, RandomStart: game.RandomStart,
	}
}

func (s settings) check() error {
	switch {
	case s.Version < 1 || s.Version > version:
		return fmt.Errorf("wire format %d is not known to this program, whose newest is %d: install a newer pounce", s.Version, version)
	case s.Envs < 1 || s.Envs > maxEnvs:
		return spec.Errorf("num_envs is %d: must be from 1 to %d", s.Envs, maxEnvs)
	case s.Workers < 0 || s.Workers > maxWorkers:
		return spec.Errorf("workers is %d: must be from 0 (all cores) to %d", s.Workers, maxWorkers)
	case s.MaxSteps < -1:
		return spec.Errorf("max_episode_steps is %d: must be 1 or more, or -1 for no limit", s.MaxSteps)
	case s.Illegal != playNearest && s.Illegal != lose && s.Illegal != refuse:
		return spec.Errorf("illegal is %.60q: must be %s, %s or %s", s.Illegal, playNearest, lose, refuse)
	}
	return nil
}

func (s settings) game() (*env.Game, error) {
	var first *agents.Agent
	for _, name := range s.GameOf {
		switch agent, err := agents.New(name, nil); {
		case err != nil:
			// It has no game of its own, or a fault that shows when it is seated.
		case first == nil:
			first = agent
		case agent.Game.Spec() != first.Game.Spec():
			return nil, spec.Errorf("%s plays %s and %s plays %s: give the game to play", first.Name, first.Game.Spec(), agent.Name, agent.Game.Spec())
		}
	}
	if first != nil {
		return env.Make(first.Game.Spec())
	}
	return env.Make(s.Game)
}

func (s *server) open(ctx context.Context, r message) (message, error) {
	given, err := parse[settings](r)
	if err = cmp.Or(err, given.check()); err != nil {
		return message{}, err
	}
	plain, err := given.game()
	if err != nil {
		return message{}, err
	}
	game, err := plain.WithEncoder(given.Encoder)
	if err != nil {
		return message{}, err
	}
	if fitting := maxReply / replyBytes(game); given.Envs > fitting {
		return message{}, spec.Errorf("num_envs is %d, but a step of more than %d of %s is over the limit of %d MiB", given.Envs, fitting, game.Spec(), maxReply>>20)
	}
	b := &batch{settings: given, plain: plain, game: game}
	described := describe(game)
	b.players = make([]env.Player, min(cmp.Or(given.Workers, runtime.GOMAXPROCS(0)), given.Envs))
	if given.Policy {
		seats, err := seatsNamed(plain, b.Seat)
		if err != nil {
			return message{}, err
		}
		b.seat, described.Seat = seats[0], game.Seats[seats[0]]
		b.policy = func(states []env.State) ([]env.Action, error) { return s.ask(ctx, policyReply, states) }
	} else if given.Opponent != "" {
		if err := s.seatOpponent(b); err != nil {
			b.close()
			return message{}, err
		}
		described.Seat = game.Seats[b.seat]
	}
	b.allocate()
	s.batch = b
	return jsonMessage(described)
}

// client stands for the Python program wherever an agent is needed. It is never asked for a move.
func client(game *env.Game) *agents.Agent {
	return agents.FromPlayer("your policy", game, func() env.Player { return nil })
}

// seatsNamed gives both seats for no name.
func seatsNamed(game *env.Game, name string) ([]env.Seat, error) {
	if name == "" {
		return []env.Seat{0, 1}, nil
	}
	seat, err := game.ParseSeat(name)
	return []env.Seat{seat}, err
}

// seatOpponent leaves the client the first of its seats that the opponent can face.
func (s *server) seatOpponent(b *batch) error {
	seats, err := seatsNamed(b.plain, b.Seat)
	if err != nil {
		return err
	}
	made, err := s.opponents([]string{b.Opponent}, client(b.plain), seats)
	if err != nil {
		return err
	}
	b.seat = seats[slices.IndexFunc(seats, func(seat env.Seat) bool { return slices.Contains(made[0].Seats(), seat.Other()) })]
	for i := range b.players {
		b.players[i] = made[0].NewPlayer()
	}
	return nil
}
