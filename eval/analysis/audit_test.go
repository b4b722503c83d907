package analysis

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/dots"
)

func newAudit(t *testing.T, name, gameSpec string, seat env.Seat) Audit {
	t.Helper()
	audited := agent(t, name, gameSpec)
	exact, err := solver.NewOracle(audited.Game, solver.DefaultMegabytes, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Audit{Agent: audited, Oracle: exact, Seat: seat, Games: 100, Seed: 1, Positions: 1_000_000}
}

func findingsOf(t *testing.T, audit Audit) Findings {
	t.Helper()
	findings, err := audit.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

// checkBeatingLine replays a verdict's line, in which each of the agent's moves must be one that it plays.
func checkBeatingLine(t *testing.T, audit Audit, verdict Verdict, winner string) {
	t.Helper()
	game, err := env.Make(verdict.Start)
	if verdict.Conclusion != Beaten || err != nil {
		t.Fatalf("got %+v (%v), want a line", verdict, err)
	}
	player := agent(t, audit.Agent.Name, verdict.Start).NewPlayer()
	turn := env.Turn{State: game.Start(env.Rand(0)), Rand: env.Rand(0)}
	for i, move := range verdict.Line {
		action, err := game.ParseMove(turn.State, move)
		possible := turn.State.ToMove() != audit.Seat
		for try := 0; try < 1000 && !possible && err == nil; try++ {
			var played env.Action
			played, err = player.Move(turn)
			possible = played == action
		}
		if err != nil || !possible {
			t.Fatalf("move %d of %v cannot come about (%v)", i+1, verdict.Line, err)
		}
		turn.State.Play(action)
	}
	if got := game.OutcomeName(turn.State.Outcome()); got != winner || verdict.Winner != winner || verdict.Board != turn.State.String() {
		t.Errorf("%+v ends with %q, want %q\n%s", verdict, got, winner, turn.State)
	}
}

// From seven stones the first seat meets 7, 5, 4, 3, 2 and 1. Three is lost and one has a single
// move, which leaves four decisive positions. Taking one stone is wrong at 5 and at 2.
func TestAuditOfAHeap(t *testing.T) {
	audit := newAudit(t, "timid", "heap", 0)
	findings := findingsOf(t, audit)
	for _, got := range []Accuracy{findings.OwnLines, findings.RandomLines} {
		if got.Decisive != 4 || got.Mistakes != 2 || got.Share != 0.5 || len(got.Worst) != 2 || got.Worst[1].Board != "oo" {
			t.Fatalf("got %+v, want mistakes at 5 and 2 among 4 positions", got)
		}
		want := Mistake{
			Start: "heap", Moves: []string{"one", "one"}, Board: "ooooo",
			Played: "one", Correct: []string{"two"}, Before: "first", After: "second", cost: 2,
		}
		if !reflect.DeepEqual(got.Worst[0], want) {
			t.Errorf("got %+v, want %+v", got.Worst[0], want)
		}
	}
	checkBeatingLine(t, audit, findings.Verdict, "second")
}

func TestVerdictsOnAHeap(t *testing.T) {
	for _, test := range []struct {
		game      string
		seat      env.Seat
		positions int
		want      Verdict
	}{
		// The lines pass through 7, 6, 5 or 4, 3, and 2 or 1.
		{"heap", 0, 7, Verdict{Conclusion: Unbeaten, Starts: 1, WinnableStarts: 1, UnbeatenStarts: 1, Positions: 7}},
		{"heap", 0, 6, Verdict{Conclusion: Undecided, Starts: 1, WinnableStarts: 1, Positions: 6}},
		{"heap", 1, 7, Verdict{Conclusion: LostStart, LostStarts: 1}},
		// Three stones are lost, and four and five each lead through 3, 2 and 1.
		{"heap:least=3,spread=3", 0, 100, Verdict{Conclusion: Unbeaten, Starts: 2, WinnableStarts: 2, UnbeatenStarts: 2, LostStarts: 1, Positions: 8}},
	} {
		audit := newAudit(t, "wise", test.game, test.seat)
		audit.Positions = test.positions
		if got := findingsOf(t, audit).Verdict; !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s, seat %d: got %+v, want %+v", test.game, test.seat, got, test.want)
		}
	}
}

func TestMistakeInALostSeatIsCountedButBeatsNobody(t *testing.T) {
	if got := findingsOf(t, newAudit(t, "timid", "heap", 1)); got.OwnLines.Mistakes != 2 || got.Verdict.Conclusion != LostStart {
		t.Errorf("got %+v", got)
	}
}

func TestSampleSuppliesTheLineWhenTheSearchRunsOut(t *testing.T) {
	audit := newAudit(t, "timid", "heap", 0)
	audit.Positions = 1
	checkBeatingLine(t, audit, findingsOf(t, audit).Verdict, "second")
}

func TestAuditNoticesAnAgentWithItsOwnRandomness(t *testing.T) {
	if got := findingsOf(t, newAudit(t, "fickle", "heap:least=22", 0)).Verdict; !got.Random {
		t.Errorf("got %+v", got)
	}
}

func TestPerfectMakesNoMistake(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for gameSpec, want := range map[string][2]Conclusion{
		"dots:rows=1,cols=2":               {Unbeaten, Unbeaten},
		"dots:rows=2,cols=2":               {Unbeaten, LostStart},
		"catsmouse:size=6":                 {Unbeaten, LostStart},
		"circlecat:rows=5,cols=5,blocks=9": {Unbeaten, Unbeaten},
	} {
		for seat, conclusion := range want {
			got := findingsOf(t, newAudit(t, "perfect", gameSpec, env.Seat(seat)))
			if got.OwnLines.Mistakes+got.RandomLines.Mistakes > 0 || got.RandomLines.Decisive == 0 || got.Verdict.Conclusion != conclusion {
				t.Errorf("%s: got %+v, want no mistake and %s", gameSpec, got, conclusion)
			}
		}
	}
}

func TestALineBeatsSmartGuessInTheWinningSeat(t *testing.T) {
	audit := newAudit(t, "smartguess", "dots:rows=2,cols=3", 1)
	findings := findingsOf(t, audit)
	checkBeatingLine(t, audit, findings.Verdict, "first")
	if verdict := findings.Verdict; verdict.Perfect != "second" || !verdict.Random {
		t.Errorf("got %+v", verdict)
	}
	worst := findings.OwnLines.Worst
	if len(worst) != worstKept || slices.ContainsFunc(worst, func(m Mistake) bool { return m.Before != "second" || m.After != "first" }) {
		t.Errorf("the worst mistakes turn a win into a loss, but got %+v", worst)
	}
	if again := findingsOf(t, audit); !reflect.DeepEqual(again, findings) {
		t.Errorf("the same seed gave %+v and %+v", findings, again)
	}
}

func TestALineBeatsFormation(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	audit := newAudit(t, "formation", "catsmouse", 1)
	verdict := findingsOf(t, audit).Verdict
	checkBeatingLine(t, audit, verdict, "mouse")
	// The search's own line dawdles for 57 moves.
	if verdict.Perfect != "cats" || verdict.Random || len(verdict.Line) > 35 {
		t.Errorf("got %+v", verdict)
	}
}

func TestSearchFindsALineThatTheSampleMissed(t *testing.T) {
	audit := newAudit(t, "formation", "catsmouse", 1)
	audit.Games, audit.Seed = 1, 2
	findings := findingsOf(t, audit)
	if findings.OwnLines.Mistakes > 0 {
		t.Fatalf("the sample should hold no mistake: %+v", findings.OwnLines)
	}
	checkBeatingLine(t, audit, findings.Verdict, "mouse")
}

func TestMistakesOfOneGameCountAsOneTrial(t *testing.T) {
	for _, test := range []struct {
		games     []mistakeCount
		low, high float64
	}{
		// The intervals for 5 of 10, 0 of 10, and no trials.
		{slices.Repeat([]mistakeCount{{1, 1}, {1, 0}}, 5), 0.2366, 0.7634},
		{slices.Repeat([]mistakeCount{{20, 20}, {20, 0}}, 5), 0.2366, 0.7634},
		{slices.Repeat([]mistakeCount{{1, 0}}, 10), 0, 0.3209},
		{[]mistakeCount{{}}, 0, 1},
	} {
		if got := shareOfMistakes(test.games); math.Abs(got.Low-test.low) > 1e-4 || math.Abs(got.High-test.high) > 1e-4 {
			t.Errorf("%v: got %+v, want %v to %v", test.games, got, test.low, test.high)
		}
	}
}

func TestAuditClosesItsPlayerHoweverItEnds(t *testing.T) {
	for name, want := range map[string]error{"wise": nil, "rash": env.ErrIllegalAction, "timid": context.Canceled} {
		audit := newAudit(t, name, "heap", 0)
		ctx, cancel := context.WithCancel(t.Context())
		audit.Progress = func(games, _ int) {
			if name == "timid" && games == 3 {
				cancel()
			}
		}
		open := heapPlayersOpen
		if _, err := audit.Run(ctx); !errors.Is(err, want) || heapPlayersOpen != open {
			t.Errorf("%s: got %v and %d players left open, want %v", name, err, heapPlayersOpen-open, want)
		}
		cancel()
	}
}

func TestAuditRefusesASeatThatTheAgentCannotPlay(t *testing.T) {
	if _, err := newAudit(t, "formation", "catsmouse", 0).Run(t.Context()); err == nil || !strings.Contains(err.Error(), "only cats") {
		t.Errorf("got %v", err)
	}
}
