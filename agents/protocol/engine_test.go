package protocol_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents/baselines"
	"github.com/pounce/pounce/agents/policy"
	_ "github.com/pounce/pounce/agents/pretrained/circlecat"
	"github.com/pounce/pounce/agents/protocol"
	_ "github.com/pounce/pounce/docs/pig/rules"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/circlecat"
)

func asker(t *testing.T, options policy.Options) func(format string, args ...any) protocol.Reply {
	engine := protocol.NewEngine(func(game *env.Game) (*policy.Agent, error) {
		return policy.Pretrained(game, options)
	}, 1)
	t.Cleanup(engine.Close)
	return func(format string, args ...any) protocol.Reply {
		return engine.AskJSON(t.Context(), fmt.Appendf(nil, format, args...))
	}
}

func TestASeedDrawsAStartThatCanBeAskedAgain(t *testing.T) {
	ask := asker(t, policy.Options{})
	drawn := ask(`{"game": "circlecat", "seed": 0}`)
	if drawn.Error != "" || drawn.Start == ask(`{"game": "circlecat", "seed": 1}`).Start || !reflect.DeepEqual(drawn, ask(`{"game": "circlecat", "seed": 0}`)) {
		t.Fatalf("seed 0 gave %+v", drawn)
	}
	byMoves := ask(`{"game": %q, "moves": [%q], "observe": true}`, drawn.Start, drawn.Move)
	for _, request := range []string{
		fmt.Sprintf(`{"game": "circlecat", "position": %q, "observe": true}`, byMoves.Position),
		fmt.Sprintf(`{"game": "circlecat", "position": %q, "moves": [%q], "observe": true}`, strings.ToUpper(drawn.Position), drawn.Move),
	} {
		if got := ask("%s", request); got.Error != "" || !reflect.DeepEqual(got, byMoves) {
			t.Errorf("%s gave %q and %s, want %s", request, got.Error, got.Move, byMoves.Move)
		}
	}
}

func TestASeedVariesTheAgentsChoices(t *testing.T) {
	ask, moves := asker(t, policy.Options{Temperature: 2}), map[string]bool{}
	for seed := range 10 {
		moves[ask(`{"game": "circlecat:blocks=0", "seed": %d}`, seed).Move] = true
	}
	if len(moves) < 3 {
		t.Errorf("ten seeds gave %v", moves)
	}
}

func TestAnalyzeListsTheCandidates(t *testing.T) {
	const request = `{"game": "circlecat:rows=5,cols=5,blocks=0,cat=b3,first=cat", "analyze": true}`
	reply := asker(t, policy.Options{Simulations: 32})(request)
	want := protocol.Candidate{Move: reply.Move, Visits: 1, Value: reply.Candidates[0].Value, Proved: true, Line: []string{reply.Move}}
	if !reflect.DeepEqual(reply.Candidates[0], want) || want.Value < 0.9 {
		t.Errorf("the candidates are %+v, want first a proved win by %s", reply.Candidates, reply.Move)
	}
	if text, err := json.Marshal(asker(t, policy.Options{})(request)); err != nil || !strings.Contains(string(text), `"candidates":[]`) {
		t.Errorf("with no search the reply is %s (%v)", text, err)
	}
}

func TestADrawnMoveIsTheFirstCandidate(t *testing.T) {
	ask := asker(t, policy.Options{Simulations: 4, Temperature: 50})
	for seed := range 20 {
		if reply := ask(`{"game": "circlecat", "seed": %d, "analyze": true}`, seed); reply.Candidates[0].Move != reply.Move {
			t.Errorf("it played %s, and weighed %+v", reply.Move, reply.Candidates)
		}
	}
}

func TestBadPositionsAndSeedsAreNamed(t *testing.T) {
	ask := asker(t, policy.Options{})
	for request, want := range map[string]string{
		`{"game": "circlecat", "position": "nonsense"}`: "a position is written like",
		`{"game": "circlecat", "seed": -1}`:             `unexpected number -1 in "seed"`,
		`{"game": "circlecat"}`:                         "starts at random",
	} {
		if got := ask("%s", request).Error; !strings.Contains(got, want) {
			t.Errorf("%s gave the error %q, want %q", request, got, want)
		}
	}
}

func TestARollThatIsDueIsLeftToTheCaller(t *testing.T) {
	engine := protocol.NewEngine(func(game *env.Game) (*policy.Agent, error) { return baselines.Named("twenty", game) }, 1)
	defer engine.Close()
	ask := func(moves ...string) protocol.Reply {
		return engine.Ask(t.Context(), protocol.Request{Game: "pig", Moves: moves})
	}
	want := protocol.Reply{ToMove: "first"}
	for pips := 1; pips <= 6; pips++ {
		want.Rolls = append(want.Rolls, protocol.Roll{Roll: fmt.Sprint("roll:", pips), Probability: 1.0 / 6})
	}
	if got := ask("roll"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := ask("roll", "roll:1"); got.ToMove != "second" || got.Move != "roll" || got.Rolls != nil {
		t.Errorf("after a 1: %+v", got)
	}
	if got := ask("roll", "hold").Error; !strings.Contains(got, "move 2: a roll is due") {
		t.Errorf("a move in place of a roll gave %q", got)
	}
	seen := engine.AskJSON(t.Context(), []byte(`{"game": "pig", "moves": ["roll"], "current": "any", "observe": true, "analyze": true}`))
	if len(seen.Rolls) != 6 || len(seen.Observation) != 3 || !reflect.DeepEqual(seen.Mask, []int{0, 0}) {
		t.Errorf("observed: %+v", seen)
	}
}
