package protocol_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	_ "github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/protocol"
	_ "github.com/pounce/pounce/env/circlecat"
)

const board = "circlecat:rows=5,cols=5,blocked=b2+d3+c4"

func ask(moves, extra string) string {
	return fmt.Sprintf(`{"game": %q, "moves": [%s]%s}`, board, moves, extra)
}

func serve(t *testing.T, agent string, seed uint64, requests ...string) []string {
	t.Helper()
	maker, err := policy.Open(agent)
	if err != nil {
		t.Fatal(err)
	}
	var replies bytes.Buffer
	if err := protocol.NewEngine(maker, seed).Serve(t.Context(), strings.NewReader(strings.Join(requests, "\n")), &replies); err != nil {
		t.Fatal(err)
	}
	return slices.Collect(strings.Lines(replies.String()))
}

func TestRepliesAndGoesOnAfterErrors(t *testing.T) {
	const catsTurn = `{"to_move":"cat","legal":["c2","b4"],"move":"`
	good := ask(`"b3"`, "")
	exchanges := [][2]string{
		{"\ufeff" + good + "\r\n \r", catsTurn},
		{ask(`"B3"`, `, "to_move": "cat", "legal": ["c2", "b4"]`), catsTurn},
		{ask(`"b3", "c2", "a1", "c1"`, ""), `{"winner":"cat"}`},
		{ask(`"b3", "c2", "a1", "c1", "a2"`, ""), `{"error":"move 5: the game is over"}`},
		{ask(`"z9"`, ""), `{"error":"move 1: z9 is not on the 5x5 board"}`},
		{ask("", ""), "blocker is to move, but greedy plays only cat"},
		{ask("3", ""), `unexpected number in \"moves\"`},
		{ask("", `, "move": []`), `unknown field \"move\"`},
		{`{"game": "circlecat"}`, "fixes the start, such as circlecat:"},
		{`{"game": "circlcat"}`, `did you mean \"circlecat\"`},
		{`{}`, "no game is named"},
		{`[]`, "unexpected array"},
		{`{"game": `, "one JSON object a line"},
		{good + good, "text follows"},
		{good + strings.Repeat(" ", 1<<20-len(good)), catsTurn},
		{good + strings.Repeat(" ", 1<<20-len(good)+1), "longer than the limit"},
		{strings.Repeat("x", 3*1<<20), "longer than the limit"},
		{good, catsTurn},
	}
	var requests []string
	for _, exchange := range exchanges {
		requests = append(requests, exchange[0])
	}
	replies := serve(t, "greedy", 1, requests...)
	if len(replies) != len(requests) {
		t.Fatalf("%d replies to %d requests: %q", len(replies), len(requests), replies)
	}
	for i, exchange := range exchanges {
		if !strings.Contains(replies[i], exchange[1]) {
			t.Errorf("%.100s\ngot  %swant %s", exchange[0], replies[i], exchange[1])
		}
	}
}

func TestReplyDependsOnRequestAndSeedAlone(t *testing.T) {
	distinct := map[string]bool{}
	for seed := range uint64(10) {
		replies := serve(t, "random", seed, ask("", ""), ask(`"b3"`, ""), `{"game": "circlecat:blocks=0"}`, ask("", ""))
		if replies[0] != replies[3] {
			t.Errorf("seed %d: %s then %s", seed, replies[0], replies[3])
		}
		distinct[replies[0]] = true
	}
	if len(distinct) < 3 {
		t.Errorf("ten seeds gave %d moves", len(distinct))
	}
}

func TestObserve(t *testing.T) {
	var got protocol.Reply
	if err := json.Unmarshal([]byte(serve(t, "random", 1, ask(`"b3"`, `, "observe": true`))[0]), &got); err != nil {
		t.Fatal(err)
	}
	mask := make([]int, len(got.Mask))
	for _, action := range got.Actions {
		mask[action] = 1
	}
	if len(got.Actions) != len(got.Legal) || !slices.Equal(got.Mask, mask) || len(got.Observation) == 0 || got.Position == "" {
		t.Errorf("got %+v", got)
	}
	if got.Policy != nil || got.Value != nil {
		t.Errorf("a baseline gave policy %v and value %v", got.Policy, got.Value)
	}
}
