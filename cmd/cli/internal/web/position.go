package web

import (
	"context"
	"slices"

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
	// Roll is the outcome's own name, if this is a roll in that seat's turn.
	Roll string `json:"roll,omitempty"`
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

// toMove is replay for a line after which a seat must choose a move.
func (l line) toMove() (*env.Game, env.Turn, error) {
	game, turn, err := l.replay()
	switch {
	case err != nil:
	case turn.State.Outcome() != env.Ongoing:
		err = spec.Errorf("%w", env.ErrGameOver)
	case env.Odds(turn.State) != nil:
		err = spec.Errorf("a roll is due: add it to the moves first")
	}
	return game, turn, err
}

// lookBack lists a turn's moves. It also returns the position that many moves before the end, and
// the spots of the move that led there.
func lookBack(game *env.Game, turn env.Turn, back int) (history []playedMove, shown env.State, lastMove []string) {
	history, shown = []playedMove{}, turn.Start
	state, count := turn.Start.Clone(), len(turn.Moves)-back
	// A move stays marked through the rolls that follow it.
	marked := count - 1
	for marked >= 0 && turn.Moves[marked].IsRoll() {
		marked--
	}
	for i, action := range turn.Moves {
		played := playedMove{Move: game.MoveName(action), Seat: state.ToMove()}
		if action.IsRoll() {
			played.Roll = game.Rolls[action-env.RollAction(0)]
		}
		history = append(history, played)
		if i == marked {
			lastMove = game.Picture(state).Clicks[action]
		}
		env.Apply(state, action)
		if i+1 == count {
			shown = state.Clone()
		}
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
	// Rolls takes the place of Legal while a roll is due.
	Rolls []possibleRoll `json:"rolls,omitempty"`
	// Buttons are the moves that belong to no spot. A game of a few such moves has them all, legal or not, so that none shifts.
	Buttons []string `json:"buttons"`
	Remark  string   `json:"remark"`
	// FinalWinner is the winner after the last move, whichever position is shown.
	FinalWinner string `json:"final_winner"`
	// Chance is the advisor's estimate of the score of the seat to move, from 0 to 1.
	Chance *float32 `json:"chance,omitempty"`
}

type possibleRoll struct {
	Move        string  `json:"move"`
	Probability float64 `json:"probability"`
}

type legalMove struct {
	Move string `json:"move"`
	// Spots is empty if the move is a button.
	Spots       []string `json:"spots"`
	Probability float32  `json:"probability"`
	// Q is a table's value of the move, from -1 to 1 for the seat that makes it.
	Q *float32 `json:"q,omitempty"`
}

const fewButtons = 12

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
		Board: svg.Board(game, state, lastMove...), History: history,
		ToMove: state.ToMove(), Winner: game.OutcomeName(state.Outcome()), Legal: []legalMove{}, Buttons: []string{},
		FinalWinner: game.OutcomeName(turn.State.Outcome()),
	}
	picture := game.Picture(state)
	reply.Remark = picture.Remark
	if odds := env.Odds(state); odds != nil && state.Outcome() == env.Ongoing {
		for _, roll := range env.PossibleRolls(nil, odds) {
			reply.Rolls = append(reply.Rolls, possibleRoll{game.MoveName(roll), roll.Probability(odds)})
		}
	} else if odds == nil {
		for _, action := range state.Legal(nil) {
			reply.Legal = append(reply.Legal, legalMove{Move: game.Moves[action], Spots: append([]string{}, picture.Clicks[action]...)})
			if len(picture.Clicks[action]) == 0 {
				reply.Buttons = append(reply.Buttons, game.Moves[action])
			}
		}
	}
	if len(game.Moves) <= fewButtons && !slices.ContainsFunc(picture.Shapes, func(shape env.Shape) bool { return shape.Spot != "" }) {
		reply.Buttons = game.Moves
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
	if agent.Checkpoint != nil && agent.Checkpoint.Table != nil {
		if reply.Rolls == nil {
			q := make([]float32, len(reply.Legal))
			agent.NewGuide().Evaluate(state, state.Legal(nil), q)
			for i := range q {
				reply.Legal[i].Q = &q[i]
			}
		}
		return nil
	}
	advisor, ok := agent.NewPlayer().(policy.Advisor)
	if !ok {
		return spec.Errorf("%s has no move probabilities: choose a network or a table", name)
	}
	if reply.Rolls != nil {
		value := new(env.Forecast).Expect(state, state.ToMove(), func(after env.State) float32 {
			_, value := advisor.Advise(after)
			return value
		})
		reply.Chance = new((1 + value) / 2)
		return nil
	}
	probabilities, value := advisor.Advise(state)
	reply.Chance = new((1 + value) / 2)
	for i, action := range state.Legal(nil) {
		reply.Legal[i].Probability = probabilities[action]
	}
	return nil
}
