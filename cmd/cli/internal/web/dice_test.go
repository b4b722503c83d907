package web

import (
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pounce/pounce/configs"
	_ "github.com/pounce/pounce/docs/pig/rules"
	"github.com/pounce/pounce/train"
)

func TestAPositionWithARollDue(t *testing.T) {
	s := serve(t, time.Minute)
	if start := ask[startReply](s, "start", `{"game": "pig"}`); !start.Dice || start.Solvable {
		t.Errorf("the start is %+v, want dice and no proofs", start)
	}
	due := lineOf("pig", "roll roll:1 roll")
	got := ask[positionReply](s, "position", due)
	want := []playedMove{{"roll", 0, ""}, {"roll:1", 0, "1"}, {"roll", 1, ""}}
	if !slices.Equal(got.History, want) || len(got.Legal) != 0 || len(got.Rolls) != 6 || got.Rolls[2] != (possibleRoll{"roll:3", 1.0 / 6}) ||
		!slices.Equal(got.Buttons, []string{"roll", "hold"}) {
		t.Errorf("got %+v", got)
	}
	s.wantRefusal("hint", due, http.StatusBadRequest, "a roll is due")
	s.wantRefusal("move", `{"game": "pig", "moves": ["roll"], "agent": {"name": "random"}}`, http.StatusBadRequest, "a roll is due")
	s.wantRefusal("position", lineOf("pig", "roll:6"), http.StatusBadRequest, "no roll is due")
	if got := ask[whyReply](s, "why", `{"game": "pig", "moves": ["roll"], "spots": ["a1"]}`); got.Reason != "" {
		t.Errorf("got %+v", got)
	}
}

func TestAReviewInPartsPassesOverRolls(t *testing.T) {
	moves := strings.Fields("roll roll:3 hold roll roll:1 roll roll:6")
	var numbers []int
	for left := len(moves); left > 0; {
		part := must(hurried().review(t.Context(), analysisRequest{line: line{startRequest{Game: "pig:goal=8"}, moves[:left]}}))
		for _, judged := range slices.Backward(part.Moves) {
			numbers = append(numbers, judged.Number)
		}
		left = part.Left
	}
	if !slices.Equal(numbers, []int{6, 4, 3, 1}) {
		t.Errorf("the moves judged are %v", numbers)
	}
}

func TestTheNamedRunAdvisesOnAUsersGame(t *testing.T) {
	const game = "pig:goal=4"
	for algorithm, name := range map[string]string{"qlearning": "mine/best", "alphazero": "mine/best:sims=200"} {
		config := must(configs.Load(game, "algorithm="+algorithm, "budget.games=256", "evaluation.games=1"))
		mine, other := must(train.Run(t.Context(), config, filepath.Join(t.TempDir(), "mine"), train.Options{})).Dir, filepath.Join(t.TempDir(), "other")
		must(0, os.CopyFS(other, os.DirFS(mine)))
		s := serve(t, time.Minute, mine, other)
		if got := ask[hintReply](s, "hint", `{"game": "`+game+`", "run": "other"}`); !strings.HasPrefix(got.Estimator, "other/best") {
			t.Errorf("%s: with the second run seated, the hint is %+v", algorithm, got)
		}
		if got := ask[hintReply](s, "hint", lineOf(game, "")); got != (hintReply{Move: "roll", Estimator: name}) {
			t.Errorf("%s: the hint is %+v", algorithm, got)
		}
		// A roll that wins, and one that loses the turn, say the same of the move before them.
		lucky, unlucky := ask[reviewReply](s, "review", lineOf(game, "roll roll:6")), ask[reviewReply](s, "review", lineOf(game, "roll roll:1"))
		if value := lucky.Moves[0].Value; lucky.Estimator != name || !slices.Equal(lucky.Moves, unlucky.Moves) || value <= 0 || value >= 1 {
			t.Errorf("%s: the reviews are %+v and %+v", algorithm, lucky, unlucky)
		}
		if got := ask[moveReply](s, "move", fmt.Sprintf(`{"game": %q, "agent": {"name": "expert"}}`, game)); got.Move != "roll" {
			t.Errorf("%s: expert plays %+v", algorithm, got)
		}
		view := func(moves string) positionReply {
			return ask[positionReply](s, "position", strings.Replace(lineOf(game, moves), "{", `{"advisor": "mine/best", `, 1))
		}
		if due := view("roll"); algorithm == "alphazero" {
			// Three of the six rolls win at once.
			want := (3 + 1 - *view("roll roll:1").Chance + *view("roll roll:2").Chance + *view("roll roll:3").Chance) / 6
			if math.Abs(float64(*due.Chance-want)) > 1e-5 {
				t.Errorf("the chance before a roll is %g, want %g", *due.Chance, want)
			}
		}
	}
}
