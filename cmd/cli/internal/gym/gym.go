// Package gym serves a batch of environments to the Python package pounce_gym, over a pair of pipes.
//
// The client opens one game, and then resets, steps or draws all its environments with one
// request each. Settings travel as JSON, and all that is sent at every step as plain arrays.
// To score a policy the roles turn round: the server sends positions, and the client their actions.
// So they do within a step, if the opponent is a policy of the client's.
package gym

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

// grace is long enough to end an exec: opponent. A search that takes longer to stop is left behind.
const grace = 1500 * time.Millisecond

// Opponents makes the named agents, or the usual ones, to play against an agent in these seats.
type Opponents func(names []string, agent *agents.Agent, seats []env.Seat) ([]*agents.Agent, error)

type server struct {
	requests  <-chan message
	out       io.Writer
	opponents Opponents
	batch     *batch
	rules     []rules
	mover     mover
}

// Serve answers requests until its input or the context ends. It reads ahead, and so notices a
// client's death even in the middle of a long move.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opponents Opponents) error {
	if _, err := fmt.Fprintf(out, "pounce gym %d\n", version); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	requests, finished := make(chan message), make(chan struct{})
	go func() { stop(readAll(ctx, bufio.NewReader(in), requests)) }()
	go func() {
		defer close(finished)
		s := server{requests: requests, out: out, opponents: opponents}
		stop(s.answerAll(ctx))
		s.batch.close()
		s.mover.close()
	}()
	<-ctx.Done()
	select {
	case <-finished:
	case <-time.After(grace):
	}
	if cause := context.Cause(ctx); errors.Is(cause, context.Canceled) || !errors.Is(cause, io.EOF) {
		return cause
	}
	return nil
}

func readAll(ctx context.Context, in *bufio.Reader, requests chan<- message) error {
	for {
		next, err := readRequest(in)
		if err != nil {
			return err
		}
		select {
		case requests <- next:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *server) next(ctx context.Context) (message, error) {
	select {
	case next := <-s.requests:
		return next, nil
	case <-ctx.Done():
		return message{}, ctx.Err()
	}
}

func (s *server) answerAll(ctx context.Context) error {
	for {
		next, err := s.next(ctx)
		if err != nil {
			return err
		}
		reply, err := s.answer(ctx, next)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			reply = refusal(err)
		}
		if err := reply.writeTo(s.out); err != nil {
			return err
		}
	}
}

func refusal(err error) message {
	reply := message{kind: failureReply, body: []byte(err.Error())}
	if _, isSpec := errors.AsType[spec.Error](err); isSpec {
		reply.kind = specReply
	} else if errors.Is(err, env.ErrIllegalAction) {
		reply.kind = illegalReply
	}
	return reply
}

func (s *server) answer(ctx context.Context, r message) (message, error) {
	switch {
	case r.kind == stateRequest:
		return s.tell(r)
	case r.kind == moveRequest:
		return s.move(ctx, r)
	case (r.kind == openRequest) != (s.batch == nil):
		return message{}, errors.New("a game must be opened first, and only once")
	}
	switch r.kind {
	case openRequest:
		return s.open(ctx, r)
	case resetRequest:
		return s.batch.reset(ctx, r)
	case stepRequest:
		return s.batch.step(ctx, r)
	case historyRequest:
		return s.batch.histories()
	case textRequest:
		return s.batch.texts()
	case pixelsRequest:
		return s.batch.pixels()
	case evaluateRequest:
		return s.evaluate(ctx, r)
	default:
		return message{}, fmt.Errorf("unknown request %q", r.kind)
	}
}

// parse reads a request's settings, and words a wrong type for someone who passed a keyword.
func parse[T settings | evaluation | question](r message) (parsed T, err error) {
	err = json.Unmarshal(r.body, &parsed)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return parsed, spec.Errorf("%s must be of type %s, not %s", wrong.Field, wrong.Type, wrong.Value)
	}
	return parsed, err
}
