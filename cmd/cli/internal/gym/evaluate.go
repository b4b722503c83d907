package gym

import (
	"context"
	"fmt"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
)

// evaluation has the keywords of pounce_gym.evaluate that opening a game does not take.
type evaluation struct {
	Against  []string `json:"against"`
	Games    int      `json:"games"`
	Seed     uint64   `json:"seed"`
	Openings *int     `json:"openings"`
}

// evaluate plays the matches of pounce eval, and asks the client for its moves.
func (s *server) evaluate(ctx context.Context, r message) (message, error) {
	given, err := parse[evaluation](r)
	if err != nil {
		return message{}, err
	}
	if s.batch.Illegal == lose {
		return message{}, spec.Errorf("illegal is %q, but pounce eval knows no such result: give %s or %s", lose, playNearest, refuse)
	}
	agent := client(s.batch.plain)
	seats, err := seatsNamed(agent.Game, s.batch.Seat)
	if err != nil {
		return message{}, err
	}
	opponents, err := s.opponents(given.Against, agent, seats)
	if err != nil {
		return message{}, err
	}
	options := eval.Options{
		Seats: seats, Games: given.Games, Seed: given.Seed, Workers: s.batch.Workers,
		Batch: func(states []env.State) ([]env.Action, error) {
			actions, err := s.ask(ctx, arraysReply, states)
			for i, action := range actions {
				// A legal action is its own nearest.
				actions[i] = nearest(s.batch.game, action, states[i].Legal(nil))
			}
			return actions, err
		},
	}.WithFairOpenings(agent.Game)
	if given.Openings != nil {
		options.Openings, options.Fair = *given.Openings, false
	}
	results, err := eval.Against(ctx, agent, opponents, options)
	if err != nil {
		return message{}, err
	}
	return jsonMessage(results)
}

// ask has the client choose an action in each state. One may be illegal, unless the rule is to refuse those.
func (s *server) ask(ctx context.Context, as kind, states []env.State) ([]env.Action, error) {
	game := s.batch.game
	size, width := game.ObservationSize(), len(game.Moves)
	if len(states)*replyBytes(game) > maxReply {
		return nil, spec.Errorf("%d positions of %s are over the limit of %d MiB: ask for fewer games", len(states), game.Spec(), maxReply>>20)
	}
	body := make([]byte, len(states)*(4*size+width))
	rest := body
	observations, masks := carve[float32](&rest, len(states)*size), carve[bool](&rest, len(states)*width)
	for i, state := range states {
		game.Observe(state, observations[i*size:(i+1)*size])
		for _, action := range state.Legal(nil) {
			masks[i*width+int(action)] = true
		}
	}
	if err := (message{kind: as, body: body}).writeTo(s.out); err != nil {
		return nil, err
	}
	answer, err := s.next(ctx)
	if err != nil {
		return nil, err
	}
	if answer.kind != stepRequest {
		return nil, fmt.Errorf("request %q came where actions were due", answer.kind)
	}
	numbers, actions := make([]int32, len(states)), make([]env.Action, len(states))
	if err := answer.decode(bytesOf(numbers)); err != nil {
		return nil, err
	}
	for i := range states {
		actions[i] = env.Action(numbers[i])
		if err := s.batch.Illegal.check(game, actions[i], masks[i*width:(i+1)*width]); err != nil {
			return nil, err
		}
	}
	return actions, nil
}
