package web

import (
	"context"
	"html/template"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/report/svg"
)

// line is a game so far.
type line struct {
	startRequest
	Moves []string `json:"moves"`
}

type playedMove struct {
	Move string   `json:"move"`
	Seat env.Seat `json:"seat"`
}

// replay checks every move, and returns the turn that follows the last.
func (l line) replay() (game *env.Game, turn env.Turn, history []playedMove, err error) {
	if len(l.Moves) > maxMoves {
		return nil, turn, nil, spec.Errorf("the game has %d moves; the limit is %d", len(l.Moves), maxMoves)
	}
	if game, err = env.Make(l.Game); err != nil {
		return nil, turn, nil, err
	}
	turn.Start = game.Start(env.Rand(l.Seed))
	turn.State, history = turn.Start.Clone(), []playedMove{}
	for i, move := range l.Moves {
		action, err := game.ParseTypedMove(turn.State, move)
		if err != nil {
			return nil, turn, nil, spec.Errorf("move %d: %w", i+1, err)
		}
		history = append(history, playedMove{game.Moves[action], turn.State.ToMove()})
		turn.Moves = append(turn.Moves, action)
		turn.State.Play(action)
	}
	return game, turn, history, nil
}

type positionRequest struct {
	line
	// Back asks for the position that many moves before the end.
	Back int `json:"back"`
	// Advisor names a network whose opinion is wanted.
	Advisor string `json:"advisor"`
	// Chosen are agents to check, so that a wrong effort is refused before it is their turn.
	Chosen [2]*choice `json:"chosen"`
}

type positionReply struct {
	Board   template.HTML `json:"board"`
	History []playedMove  `json:"history"`
	ToMove  env.Seat      `json:"to_move"`
	Winner  string        `json:"winner"`
	Legal   []legalMove   `json:"legal"`
	// Chance is the advisor's estimate of the score of the seat to move, from 0 to 1.
	Chance *float32 `json:"chance,omitempty"`
}

type legalMove struct {
	Move string `json:"move"`
	// Spots is empty in a game that has no picture.
	Spots       []string `json:"spots"`
	Probability float32  `json:"probability"`
}

func (s *server) position(_ context.Context, r positionRequest) (positionReply, error) {
	game, turn, history, err := r.replay()
	if err != nil {
		return positionReply{}, err
	}
	if r.Back < 0 || r.Back > len(history) {
		return positionReply{}, spec.Errorf("back is %d: must be from 0 to %d", r.Back, len(history))
	}
	for _, chosen := range r.Chosen {
		if chosen == nil {
			continue
		}
		if _, err := s.agent(*chosen, game); err != nil {
			return positionReply{}, err
		}
	}
	state, shown := turn.Start, turn.Moves[:len(history)-r.Back]
	var lastMove []string
	for i, action := range shown {
		if i == len(shown)-1 {
			lastMove = svg.Spots(state, action)
		}
		state.Play(action)
	}
	reply := positionReply{
		Board: svg.Board(state, lastMove...), History: history,
		ToMove: state.ToMove(), Winner: game.OutcomeName(state.Outcome()), Legal: []legalMove{},
	}
	policy := make([]float32, len(game.Moves))
	if r.Advisor != "" && state.Outcome() == env.Ongoing {
		advisor, err := s.advisor(r.Advisor, game)
		if err != nil {
			return positionReply{}, err
		}
		var value float32
		policy, value = advisor.Advise(state)
		reply.Chance = new((1 + value) / 2)
	}
	var clicks map[env.Action][]string
	if pictured, ok := state.(env.Pictured); ok {
		clicks = pictured.Picture().Clicks
	}
	for _, action := range state.Legal(nil) {
		reply.Legal = append(reply.Legal, legalMove{game.Moves[action], append([]string{}, clicks[action]...), policy[action]})
	}
	return reply, nil
}

func (s *server) advisor(name string, game *env.Game) (agents.Advisor, error) {
	_, player, err := s.player(choice{Name: name}, game)
	if err != nil {
		return nil, err
	}
	advisor, ok := player.(agents.Advisor)
	if !ok {
		return nil, spec.Errorf("%s has no move probabilities: choose a network", name)
	}
	return advisor, nil
}
