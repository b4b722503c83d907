package gym

import (
	"context"
	"fmt"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// mover is a pounce_gym.Agent, with its player for the latest game.
type mover struct {
	name   string
	maker  policy.Maker
	game   *env.Game
	agent  *policy.Agent
	player env.Player
}

func (m *mover) close() {
	policy.Close(m.player)
	m.game, m.player = nil, nil
}

// move answers with an agent's move. If no game is named, it only opens the agent.
func (s *server) move(ctx context.Context, r message) (message, error) {
	q, err := parse[question](r)
	if err != nil {
		return message{}, err
	}
	m := &s.mover
	if m.maker == nil || m.name != q.Agent {
		m.close()
		m.name = q.Agent
		if m.maker, err = policy.Open(q.Agent); err != nil {
			return message{}, err
		}
	}
	if q.Game == "" {
		return jsonMessage(nil)
	}
	rules, err := s.rulesOf(q)
	if err != nil {
		return message{}, err
	}
	if m.game != rules.plain {
		m.close()
		if m.agent, err = m.maker(rules.plain); err != nil {
			return message{}, err
		}
		m.game, m.player = rules.plain, m.agent.NewPlayer()
	}
	turn, err := q.replay(m.game)
	switch {
	case err != nil:
		return message{}, err
	case turn.State.Outcome() != env.Ongoing:
		return message{}, spec.Errorf("the game is over, so there is no move")
	case env.Odds(turn.State) != nil:
		return message{}, spec.Errorf("a roll is due: play one of the state's rolls first")
	}
	if turn, err = m.agent.TurnAfter(turn.Start, q.AgentSeed, m.game.MoveNames(turn.Moves)...); err != nil {
		return message{}, spec.Errorf("%w", err)
	}
	if q.Position != nil {
		turn.Position = *positionOf(turn.Start)
	}
	action, err := m.player.Move(turn.WithContext(ctx))
	if err != nil {
		// The next request gets a new player, in case this one's program is gone.
		m.close()
		return message{}, fmt.Errorf("%s: %w", m.name, err)
	}
	return jsonMessage(m.game.Moves[action])
}
