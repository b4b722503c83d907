package web

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

type gameEntry struct {
	Name    string        `json:"name"`
	Title   string        `json:"title"`
	Goal    string        `json:"goal"`
	Rules   string        `json:"rules"`
	Options []spec.Option `json:"options"`
}

func listGames(context.Context, struct{}) (games []gameEntry, err error) {
	for _, d := range env.Definitions() {
		games = append(games, gameEntry{d.Name, d.Title, goalOf(d), d.Rules, append([]spec.Option{}, d.Options...)})
	}
	return games, nil
}

// goalOf falls back on the first sentence of the rules that speaks of winning, or else on their first.
func goalOf(d *env.Definition) string {
	sentences := strings.SplitAfter(strings.Join(strings.Fields(d.Rules), " "), ". ")
	at := slices.IndexFunc(sentences, func(sentence string) bool { return strings.Contains(" "+strings.ToLower(sentence), " win") })
	return cmp.Or(d.Goal, strings.TrimSpace(sentences[max(at, 0)]))
}

// startRequest names a start position: the seed draws it, if the spec leaves it to chance.
type startRequest struct {
	Game string `json:"game"`
	Seed uint64 `json:"seed"`
}

type startReply struct {
	// Game is the tidy spec, and Fixed one whose only start is this one.
	Game   string    `json:"game"`
	Fixed  string    `json:"fixed"`
	Random bool      `json:"random"`
	Dice   bool      `json:"dice"`
	Seats  [2]string `json:"seats"`
	Agents []offer   `json:"agents"`
	// Defaults has the value that each option takes on this board unless it is given.
	Defaults map[string]string `json:"defaults"`
	// Opponent is the usual one, and Graded has one for easy, medium and hard.
	Opponent choice            `json:"opponent"`
	Graded   map[string]choice `json:"graded"`
	// Solvable says that it is worth asking who wins this start.
	Solvable bool `json:"solvable"`
	// Warning says why an agent is missing.
	Warning string `json:"warning,omitempty"`
}

// Warned adds a fault that did not stop the answer to the reply that begins a game. Others stay as they are.
func Warned(reply any, fault error) any {
	if start, ok := reply.(startReply); ok {
		start.Warning = fault.Error()
		return start
	}
	return reply
}

func (s *server) start(_ context.Context, r startRequest) (startReply, error) {
	game, err := env.Make(r.Game)
	if err != nil {
		return startReply{}, err
	}
	offers, start := s.offers(game), game.Start(env.Rand(r.Seed))
	defaults := map[string]string{}
	for _, option := range game.Definition().Options {
		defaults[option.Name] = game.Default(option)
	}
	opponent := defaultOpponent(game, offers)
	return startReply{
		Game: game.Spec(), Fixed: game.SpecOf(start), Random: game.RandomStart, Dice: game.HasDice(), Defaults: defaults,
		Seats: game.Seats, Agents: offers, Opponent: opponent, Graded: graded(opponent, offers), Solvable: solver.Feasible(game, start),
	}, nil
}
