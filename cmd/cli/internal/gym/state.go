package gym

// A pounce_gym.State is a start and a list of actions, which the client keeps and sends with each
// question. The server keeps no position, so there is none to free, and a state outlives its server.

import (
	"fmt"
	"slices"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// history leads to a position. Seed draws the start, unless Position gives it.
type history struct {
	Seed     uint64       `json:"seed"`
	Position *string      `json:"position"`
	Actions  []env.Action `json:"actions"`
}

type question struct {
	history
	Game    string `json:"game"`
	Encoder string `json:"encoder"`
	// Moves are played after the history's actions.
	Moves []string `json:"moves"`
	Want  string   `json:"want"`
	// Children asks about each position that one action leads to, since a search will want them all.
	Children bool `json:"children"`
	// Agent is asked for its move, and AgentSeed fixes its choice.
	Agent     string `json:"agent"`
	AgentSeed uint64 `json:"agent_seed"`
}

// situation is what can happen next. Actions are the rolls that can come if it has Odds, and else the legal moves.
type situation struct {
	ToMove  string       `json:"to_move,omitzero"`
	Winner  string       `json:"winner,omitzero"`
	Actions []env.Action `json:"actions"`
	Odds    []float64    `json:"odds,omitzero"`
}

// rules is a game as it was asked for, plain and as an encoder shows it.
type rules struct {
	spec, encoder string
	plain, shown  *env.Game
}

// rulesOf keeps the latest few games, since making one may take longer than any answer.
func (s *server) rulesOf(q question) (rules, error) {
	const kept = 16
	for _, r := range s.rules {
		if r.spec == q.Game && r.encoder == q.Encoder {
			return r, nil
		}
	}
	plain, err := env.Make(q.Game)
	if err != nil {
		return rules{}, err
	}
	shown, err := plain.WithEncoder(q.Encoder)
	if err != nil {
		return rules{}, err
	}
	s.rules = append([]rules{{q.Game, q.Encoder, plain, shown}}, s.rules[:min(len(s.rules), kept-1)]...)
	return s.rules[0], nil
}

func (q question) replay(game *env.Game) (turn env.Turn, err error) {
	if q.Position == nil {
		turn.Start = game.Start(env.Rand(q.Seed))
	} else if turn.Start, err = game.ParsePosition(*q.Position); err != nil {
		return turn, err
	}
	turn.State, turn.Moves = turn.Start.Clone(), q.Actions
	var possible []env.Action
	for i, action := range q.Actions {
		if possible = env.Choices(possible[:0], turn.State); !slices.Contains(possible, action) {
			return turn, fmt.Errorf("%w %d at move %d", env.ErrIllegalAction, action, i+1)
		}
		env.Apply(turn.State, action)
	}
	for _, move := range q.Moves {
		action, err := game.ParseMove(turn.State, move)
		if err != nil {
			return turn, fmt.Errorf("%w at move %d: %w", env.ErrIllegalAction, len(turn.Moves)+1, err)
		}
		env.Apply(turn.State, action)
		turn.Moves = append(turn.Moves, action)
	}
	return turn, nil
}

func (s *server) tell(r message) (message, error) {
	q, err := parse[question](r)
	if err != nil {
		return message{}, err
	}
	rules, err := s.rulesOf(q)
	if err != nil {
		return message{}, err
	}
	game := rules.shown
	if q.Want == "game" {
		return jsonMessage(describe(game))
	}
	turn, err := q.replay(rules.plain)
	if err != nil {
		return message{}, err
	}
	states := []env.State{turn.State}
	if q.Children {
		states = nil
		for _, action := range env.Choices(nil, turn.State) {
			states = append(states, turn.State.Clone())
			env.Apply(states[len(states)-1], action)
		}
	}
	switch q.Want {
	case "actions":
		return jsonMessage(append([]env.Action{}, turn.Moves...))
	case "situation":
		return listOf(states, func(state env.State) situation { return situationOf(game, state) })
	case "position":
		return listOf(states, positionOf)
	case "text":
		return listOf(states, env.State.String)
	case "observation":
		size := game.ObservationSize()
		observations := make([]float32, len(states)*size)
		for i, state := range states {
			game.Observe(state, observations[i*size:(i+1)*size])
		}
		return message{kind: arraysReply, body: bytesOf(observations)}, nil
	default:
		return message{}, spec.Errorf("nothing is known of %.40q: install a newer pounce", q.Want)
	}
}

func listOf[T situation | string | *string](states []env.State, of func(env.State) T) (message, error) {
	list := make([]T, len(states))
	for i, state := range states {
		list[i] = of(state)
	}
	return jsonMessage(list)
}

func situationOf(game *env.Game, state env.State) situation {
	next := situation{Winner: game.OutcomeName(state.Outcome()), Actions: env.Choices(make([]env.Action, 0, 32), state)}
	if next.Winner == "" {
		next.ToMove = game.Seats[state.ToMove()]
	}
	if odds := env.Odds(state); odds != nil {
		for _, roll := range next.Actions {
			next.Odds = append(next.Odds, roll.Probability(odds))
		}
	}
	return next
}

func positionOf(state env.State) *string {
	if keyed, ok := state.(env.Keyed); ok {
		return new(keyed.Position())
	}
	return nil
}

// histories tells how each environment came to its position.
func (b *batch) histories() (message, error) {
	list := make([]history, b.Envs)
	for i, s := range b.slots {
		if !s.begun {
			return message{}, errNotBegun
		}
		seed, position := s.Origin()
		list[i] = history{Seed: seed, Actions: append([]env.Action{}, s.last.Info.Moves...)}
		if position != "" {
			list[i].Position = &position
		}
	}
	return jsonMessage(list)
}
