package configs

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/policy"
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
	var lineup []Opponent
	for _, text := range cmp.Or(s.Opponents, Self).Items() {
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
	if c.DQN.Opponent != "" {
		return []string{c.DQN.Opponent}
	}
	for _, opponent := range c.SelfPlay.Lineup() {
		if opponent.IsAgent() {
			names = append(names, opponent.Name)
		}
	}
	return names
}

// TrainedSeats returns the one seat that a run trains, or nil for both. It is one if selfplay.seat
// says so, or if every opponent plays only the other.
func (c Config) TrainedSeats(game *env.Game) []env.Seat {
	names := c.TrainedAgainst()
	if c.SelfPlay.Seat != "" || len(names) < len(c.SelfPlay.Lineup()) {
		return c.SelfPlay.Seats(game)
	}
	var taken []env.Seat
	for _, name := range names {
		if policy.KindOf(name, game) != policy.Baseline {
			return nil
		}
		if agent, err := agents.New(name, game); err == nil {
			taken = append(taken, agent.Seats()...)
		}
	}
	if taken = slices.Compact(taken); len(taken) == 1 {
		return []env.Seat{taken[0].Other()}
	}
	return nil
}

// ScoredAgainst names the opponents of a run's checkpoints: the game's usual ones, those of
// evaluation.against, and the agents that it trains against. It may name one twice.
func (c Config) ScoredAgainst(game *env.Game) []string {
	return slices.Concat(baselines.Usual(game), c.Evaluation.Against, c.TrainedAgainst())
}

// tidySelfPlay checks the seat, the boards and the opponents, and spells the first two as the game does.
func (c *Config) tidySelfPlay(game *env.Game) error {
	s := &c.SelfPlay
	for _, given := range [][2]string{{"selfplay.boards", string(s.Boards)}, {"selfplay.opponents", string(s.Opponents)}, {"selfplay.seat", s.Seat}} {
		if given[1] != "" && !c.Reads(given[0]) {
			return fmt.Errorf("%s is set, but %s does not read it: remove it, or use another algorithm", given[0], c.Algorithm)
		}
	}
	if s.Seat != "" {
		seat, err := game.ParseSeat(s.Seat)
		if err != nil {
			return fmt.Errorf("selfplay.seat: %w; leave it empty to train both", err)
		}
		s.Seat = game.Seats[seat]
	}
	boards, err := s.tidyBoards(game)
	if err != nil {
		return fmt.Errorf("selfplay.boards: %w", err)
	}
	for _, opponent := range s.Lineup() {
		if err := c.checkOpponent(opponent, append(boards, game)); err != nil {
			return fmt.Errorf("selfplay.opponents: %w", err)
		}
	}
	return nil
}

func (s *SelfPlay) tidyBoards(game *env.Game) (boards []*env.Game, err error) {
	var specs []string
	for _, text := range s.Boards.Items() {
		board, err := env.Make(text)
		if err != nil {
			return nil, fmt.Errorf("%w; each entry is a whole spec, such as %s", err, game.Spec())
		}
		if board.Definition() != game.Definition() {
			return nil, fmt.Errorf("%s is another game than %s: a run learns one game", board.Spec(), game.Spec())
		}
		boards, specs = append(boards, board), append(specs, board.Spec())
	}
	s.Boards = ListOf(specs...)
	return boards, nil
}

func (c *Config) checkOpponent(opponent Opponent, boards []*env.Game) error {
	const mostWeight = 1e6
	if !(opponent.Weight > 0 && opponent.Weight <= mostWeight) {
		return fmt.Errorf("the weight of %.60s must be a number above 0, at most a million, as in %.60[1]s*2", opponent.Name)
	}
	if !opponent.IsAgent() {
		return nil
	}
	for _, board := range boards {
		agent, err := c.Agent(opponent.Name, board)
		if err != nil {
			return fmt.Errorf("%w; an entry may also be self or past, and take a weight, as in self*3", err)
		}
		if seats := c.SelfPlay.Seats(board); seats != nil && !slices.Contains(agent.Seats(), seats[0].Other()) {
			return fmt.Errorf("%s plays only %s, which is the seat being trained", agent.Name, c.SelfPlay.Seat)
		}
	}
	return nil
}
