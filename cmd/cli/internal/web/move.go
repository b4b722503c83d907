package web

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

type moveRequest struct {
	line
	Agent choice `json:"agent"`
	// Round varies an agent's luck between games from one start.
	Round uint64 `json:"round"`
}

type moveReply struct {
	Move string `json:"move"`
}

func (s *server) move(ctx context.Context, r moveRequest) (moveReply, error) {
	game, turn, err := r.toMove()
	if err != nil {
		return moveReply{}, err
	}
	turn.Rand = env.Rand(env.Seed(r.Seed, r.Round, uint64(len(r.Moves))))
	action, err := s.search(r.Agent, game, turn.WithContext(ctx))
	if errors.Is(err, context.DeadlineExceeded) {
		err = s.tooSlow()
	}
	if err != nil {
		return moveReply{}, err
	}
	return moveReply{game.Moves[action]}, nil
}

// enter takes a place among the searches. A search keeps it until it has really ended, even if its request has.
func (s *server) enter(ctx context.Context) (leave func(), err error) {
	select {
	case s.searches <- struct{}{}:
		return func() { <-s.searches }, nil
	case <-time.After(searchWait):
		return nil, errBusy
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *server) search(chosen choice, game *env.Game, turn env.Turn) (env.Action, error) {
	leave, err := s.enter(turn.Context())
	if err != nil {
		return 0, err
	}
	defer leave()
	agent, err := s.agent(chosen, game)
	if err != nil {
		return 0, err
	}
	if seat := turn.State.ToMove(); !slices.Contains(agent.Seats(), seat) {
		return 0, spec.Errorf("%s is to move, but %s plays only %s", game.Seats[seat], agent.Name, game.Seats[seat.Other()])
	}
	if game.HasDice() && chosen.Name == "perfect" {
		agent = s.solved.keep(agent)
	}
	// The player needs no closing, since no agent on offer is a process.
	return agent.NewPlayer().Move(turn)
}

// keptAgent saves solving a game with dice again for each move, which takes seconds.
type keptAgent struct {
	lock  sync.Mutex
	agent *policy.Agent
}

// keep returns the last agent that it was given, if that is the same as this one.
func (k *keptAgent) keep(agent *policy.Agent) *policy.Agent {
	k.lock.Lock()
	defer k.lock.Unlock()
	if k.agent == nil || k.agent.Name != agent.Name || k.agent.Game.Spec() != agent.Game.Spec() {
		k.agent = agent
	}
	return k.agent
}
