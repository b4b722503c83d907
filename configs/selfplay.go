package configs

import (
	"fmt"
	"regexp"

	"github.com/pounce/pounce/env"
)

// The opponents that are no agents.
const (
	// Self is the policy being trained.
	Self = "self"
	// Past is an earlier version of it.
	Past = "past"
)

// Opponent is an entry of selfplay.opponents.
type Opponent struct {
	// Name is Self, Past or an agent's.
	Name   string
	Weight float64
}

// IsAgent says that the opponent is neither Self nor Past.
func (o Opponent) IsAgent() bool { return o.Name != Self && o.Name != Past }

var weighted = regexp.MustCompile(`^(.*?)\s*\*\s*([-+0-9.,e]*)$`)

// Lineup reads Opponents. It has Self alone if they are not set.
func (s SelfPlay) Lineup() []Opponent {
	if len(s.Opponents) == 0 {
		return []Opponent{{Name: Self, Weight: 1}}
	}
	var lineup []Opponent
	for _, text := range s.Opponents {
		opponent := Opponent{Name: text, Weight: 1}
		if parts := weighted.FindStringSubmatch(text); parts != nil {
			opponent.Name = parts[1]
			opponent.Weight, _ = parseNumber(parts[2])
		}
		if name := clean(opponent.Name); name == Self || name == Past {
			opponent.Name = name
		}
		lineup = append(lineup, opponent)
	}
	return lineup
}

// Seats returns the seat that Seat names, or else nil, which stands for both.
func (s SelfPlay) Seats(game *env.Game) []env.Seat {
	if seat, err := game.ParseSeat(s.Seat); err == nil {
		return []env.Seat{seat}
	}
	return nil
}

// TrainedAgainst names the agents that play in a run's training games.
func (c Config) TrainedAgainst() (names []string) {
	for _, opponent := range c.SelfPlay.Lineup() {
		if opponent.IsAgent() {
			names = append(names, opponent.Name)
		}
	}
	return names
}

// tidySelfPlay checks the seat, the boards and the opponents' weights, and spells the first two as the game does.
func (c *Config) tidySelfPlay(game *env.Game) error {
	s := &c.SelfPlay
	if s.Seat != "" {
		seat, err := game.ParseSeat(s.Seat)
		if err != nil {
			return fmt.Errorf("selfplay.seat: %w; leave it empty to train both", err)
		}
		s.Seat = game.Seats[seat]
	}
	for i, text := range s.Boards {
		board, err := env.Make(text)
		if err != nil {
			return fmt.Errorf("selfplay.boards: %w; each entry is a whole spec, such as %s", err, game.Spec())
		}
		if board.Definition() != game.Definition() {
			return fmt.Errorf("selfplay.boards: %s is another game than %s: a run learns one game", board.Spec(), game.Spec())
		}
		s.Boards[i] = board.Spec()
	}
	const mostWeight = 1e6
	for _, opponent := range s.Lineup() {
		if !(opponent.Weight > 0 && opponent.Weight <= mostWeight) {
			return fmt.Errorf("selfplay.opponents: the weight of %.60s must be a number above 0, at most a million, as in %.60[1]s*2", opponent.Name)
		}
	}
	return nil
}
