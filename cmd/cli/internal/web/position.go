package web

import (
	"context"

	"github.com/pounce/pounce/agents/policy"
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
func (l line) replay() (*env.Game, env.Turn, error) {
	if len(l.Moves) > maxMoves {
		return nil, env.Turn{}, spec.Errorf("the game has %d moves; the limit is %d", len(l.Moves), maxMoves)
	}
	game, err := env.Make(l.Game)
	if err != nil {
		return nil, env.Turn{}, err
	}
	turn, err := game.ReplayTyped(game.Start(env.Rand(l.Seed)), l.Moves...)
	return game, turn, err
}

// lookBack lists a turn's moves. It also returns the position that many moves before the end, and
// the spots of the move that led there.
func lookBack(game *env.Game, turn env.Turn, back int) (history []playedMove, shown env.State, lastMove []string) {
	history, shown = []playedMove{}, turn.Start
	state := turn.Start.Clone()
	for i, action := range turn.Moves {
		history = append(history, playedMove{game.Moves[action], state.ToMove()})
		if i+1 == len(turn.Moves)-back {
			lastMove, shown = svg.Spots(state, action), state.Clone()
			shown.Play(action)
		}
		state.Play(action)
	}
	return history, shown, lastMove
}

type positionRequest struct {
	line
	// Back asks for the position that many moves before the end.
	Back int `json:"back"`
	// Advisor names a network or a table whose opinion is wanted.
	Advisor string `json:"advisor"`
	// Chosen are agents to check, so that a wrong effort is refused before it is their turn.
	Chosen [2]*choice `json:"chosen"`
}

type positionReply struct {
	Board   string       `json:"board"`
	History []playedMove `json:"history"`
	ToMove  env.Seat     `json:"to_move"`
	Winner  string       `json:"winner"`
	Legal   []legalMove  `json:"legal"`
	Remark  string       `json:"remark"`
	// FinalWinner is the winner after the last move, whichever position is shown.
	FinalWinner string `json:"final_winner"`
	// Chance is the advisor's estimate of the score of the seat to move, from 0 to 1.
	Chance *float32 `json:"chance,omitempty"`
}

type legalMove struct {
	Move string `json:"move"`
	// Spots is empty in a game that has no picture.
	Spots       []string `json:"spots"`
	Probability float32  `json:"probability"`
	// Q is a table's value of the move, from -1 to 1 for the seat that makes it.
	Q *float32 `json:"q,omitempty"`
}

func (s *server) position(_ context.Context, r positionRequest) (positionReply, error) {
	game, turn, err := r.replay()
	if err != nil {
		return positionReply{}, err
	}
	if r.Back < 0 || r.Back > len(turn.Moves) {
		return positionReply{}, spec.Errorf("back is %d: must be from 0 to %d", r.Back, len(turn.Moves))
	}
	for _, chosen := range r.Chosen {
		if chosen == nil {
			continue
		}
		if _, err := s.agent(*chosen, game); err != nil {
			return positionReply{}, err
		}
	}
	history, state, lastMove := lookBack(game, turn, r.Back)
	reply := positionReply{
		Board: svg.Board(state, lastMove...), History: history,
		ToMove: state.ToMove(), Winner: game.OutcomeName(state.Outcome()), Legal: []legalMove{},
		FinalWinner: game.OutcomeName(turn.State.Outcome()),
	}
	var clicks map[env.Action][]string
	if pictured, ok := state.(env.Pictured); ok {
		picture := pictured.Picture()
		clicks, reply.Remark = picture.Clicks, picture.Remark
	}
	for _, action := range state.Legal(nil) {
		reply.Legal = append(reply.Legal, legalMove{Move: game.Moves[action], Spots: append([]string{}, clicks[action]...)})
	}
	if r.Advisor != "" && state.Outcome() == env.Ongoing {
		err = s.advise(&reply, r.Advisor, game, state)
	}
	return reply, err
}

// advise adds a network's probabilities and value, or a table's Q values.
func (s *server) advise(reply *positionReply, name string, game *env.Game, state env.State) error {
	agent, err := s.agent(choice{Name: name}, game)
	if err != nil {
		return err
	}
	legal := state.Legal(nil)
	if agent.Checkpoint != nil && agent.Checkpoint.Table != nil {
		q := make([]float32, len(legal))
		agent.NewGuide().Evaluate(state, legal, q)
		for i := range legal {
			reply.Legal[i].Q = &q[i]
		}
		return nil
	}
	advisor, ok := agent.NewPlayer().(policy.Advisor)
	if !ok {
		return spec.Errorf("%s has no move probabilities: choose a network or a table", name)
	}
	probabilities, value := advisor.Advise(state)
	reply.Chance = new((1 + value) / 2)
	for i, action := range legal {
		reply.Legal[i].Probability = probabilities[action]
	}
	return nil
}
