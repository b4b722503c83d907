package gym

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
)

// connect returns a function that sends a request and waits for its reply.
func connect(t *testing.T) (ask func(kind, string) message) {
	requests, requestsEnd := io.Pipe()
	repliesEnd, replies := io.Pipe()
	served := make(chan error)
	go func() { served <- Serve(t.Context(), requests, replies, nil) }()
	t.Cleanup(func() {
		if err := <-served; !errors.Is(err, context.Canceled) {
			t.Errorf("the server ended with %v", err)
		}
	})
	in := bufio.NewReader(repliesEnd)
	if greeting, _ := in.ReadString('\n'); greeting != "pounce gym 2\n" {
		t.Fatalf("the greeting is %q", greeting)
	}
	return func(k kind, body string) message {
		if err := (message{kind: k, body: []byte(body)}).writeTo(requestsEnd); err != nil {
			t.Fatal(err)
		}
		reply, err := readRequest(in)
		if err != nil {
			t.Fatal(err)
		}
		return reply
	}
}

func TestABadRequestIsRefusedAndTheServerGoesOn(t *testing.T) {
	ask := connect(t)
	const open = `{"version": 1, "game": "circlecat:rows=5,cols=5,blocks=0", "illegal": "raise", "num_envs": 1}`
	for _, c := range []struct {
		request kind
		body    string
		reply   kind
		says    string
	}{
		{stepRequest, "1234", failureReply, "opened first"},
		{stateRequest, `{"game": "circlecat:blocks=0", "actions": [0, 0], "want": "text"}`, illegalReply, "at move 2"},
		{stateRequest, `{"game": "circlecat:blocks=0", "actions": [65536], "want": "text"}`, illegalReply, "at move 1"},
		{stateRequest, `{"game": "circlecat:blocks=0", "moves": ["b1"], "want": "actions"}`, jsonReply, "[2]"},
		{openRequest, `{"version": 3}`, failureReply, "install a newer pounce"},
		{openRequest, `{"num_envs": "two"}`, specReply, "num_envs must be of type int"},
		{openRequest, strings.Replace(open, `"num_envs": 1`, `"num_envs": 70000`, 1), specReply, "from 1 to 65536"},
		{openRequest, `{"version": 1, "game": "circlecat:rows=26,cols=26", "illegal": "lose", "num_envs": 60000}`, specReply, "512 MiB"},
		{openRequest, open, jsonReply, `"seats":["blocker","cat"]`},
		{stepRequest, "1234", failureReply, "call reset"},
		{resetRequest, "short", failureReply, "should have 9"},
		{resetRequest, "seedseed\x01", arraysReply, ""},
		{stepRequest, "1234", illegalReply, "actions are 0 to"},
		{'?', "1", failureReply, "unknown request"},
		{stepRequest, "\x00\x00\x00\x00", arraysReply, ""},
		{stepRequest, "\x00\x00\x00\x00", illegalReply, "the mask"},
	} {
		if got := ask(c.request, c.body); got.kind != c.reply || !bytes.Contains(got.body, []byte(c.says)) {
			t.Errorf("%c %q: got %c %.100q, want %c %q", c.request, c.body, got.kind, got.body, c.reply, c.says)
		}
	}
}

func TestTheEndOfInputIsNoErrorButAHugeRequestIs(t *testing.T) {
	if err := Serve(t.Context(), strings.NewReader(""), io.Discard, nil); err != nil {
		t.Error(err)
	}
	if err := Serve(t.Context(), strings.NewReader("hello\n"), io.Discard, nil); err == nil || !strings.Contains(err.Error(), "over the limit") {
		t.Errorf("got %v", err)
	}
}

func TestTheNearestActionHeadsForTheCellNamed(t *testing.T) {
	game, err := env.Make("circlecat:blocks=0,first=cat")
	if err != nil {
		t.Fatal(err)
	}
	legal := game.Start(env.Rand(0)).Legal(nil)
	for wanted, want := range map[string]string{"a6": "e6", "k6": "g6", "f1": "f5", "k11": "g7", "g5": "g5"} {
		for action, name := range game.Moves {
			if got := game.Moves[nearest(game, env.Action(action), legal)]; name == wanted && got != want {
				t.Errorf("%s became %s, want %s", wanted, got, want)
			}
		}
	}
}
