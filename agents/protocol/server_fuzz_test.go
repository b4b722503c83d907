package protocol_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/protocol"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
)

// Every line that is not blank gets one reply, and none spoils the answer to the next.
func FuzzProtocol(f *testing.F) {
	maker, err := policy.Open("random")
	if err != nil {
		f.Fatal(err)
	}
	good := ask(`"b3"`, "")
	for _, text := range []string{
		ask(`"b3", "c2", "a1", "c1"`, `, "observe": true`) + "\r\n\n{}",
		`{"game": "dots:rows=1,cols=1", "moves": ["b1-a1"], "legal": null}`,
		`{"game": "dara:rows=3", "moves": ["a1", null], "to_move": "x"}`,
		`{"GAME": "catsmouse:size=4", "observe": true}`, "null", "[[", "\x00\xff",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		requests := good + "\n" + text + "\n" + good
		var output bytes.Buffer
		if err := protocol.NewEngine(maker, 1).Serve(t.Context(), strings.NewReader(requests), &output); err != nil {
			t.Fatal(err)
		}
		asked := slices.DeleteFunc(strings.Split(requests, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
		replies := slices.Collect(strings.Lines(output.String()))
		if len(replies) != len(asked) || replies[0] != replies[len(replies)-1] {
			t.Fatalf("%d requests got %q", len(asked), replies)
		}
		for _, line := range replies {
			var r protocol.Reply
			if err := json.Unmarshal([]byte(line), &r); err != nil || r.Error == "" && r.Winner == "" && !slices.Contains(r.Legal, r.Move) {
				t.Errorf("%s is no error, result or legal move (%v)", line, err)
			}
		}
	})
}
