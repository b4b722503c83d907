package web

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/pounce/pounce/eval/analysis"
)

// In lastGap the blocker wins by c3, and by no other move.
const lastGap = "circlecat:rows=3,cols=3,blocked=b1+c1+a2+c2+b3"

func lineOf(game, moves string) string {
	return strings.ReplaceAll(fmt.Sprintf(`{"game": %q, "moves": %q}`, game, strings.Fields(moves)), `" "`, `", "`)
}

func TestHintsTellProofFromEstimate(t *testing.T) {
	s := serve(t, time.Minute)
	for body, want := range map[string]hintReply{
		lineOf(lastGap, ""):                               {Move: "c3", Proved: "win"},
		lineOf(lastGap, "a1"):                             {Move: "c3", Proved: "win"},
		lineOf("dots:rows=1,cols=1", "a1-b1 a2-b2 a1-a2"): {Move: "b1-b2", Proved: "win", Margin: 1},
		lineOf("dots:rows=1,cols=1", "a1-b1 a2-b2"):       {Move: "a1-a2", Proved: "loss", Margin: 1},
		lineOf("dots:rows=1,cols=2", ""):                  {Move: "b1-b2", Proved: "draw"},
		lineOf("call", ""):                                {Move: "snap", Estimator: "mcts"},
	} {
		if got := ask[hintReply](s, "hint", body); got != want {
			t.Errorf("%s gives %+v, want %+v", body, got, want)
		}
	}
	s.wantRefusal("hint", lineOf("call", "snap"), http.StatusBadRequest, "the game is over")
}

// hurried is a server whose solver is out of time at once, and whose requests never are.
func hurried() *server {
	return &server{moveLimit: time.Nanosecond, searches: make(chan struct{}, 1), outlooks: make(chan struct{}, 1)}
}

func TestASlowProofGivesWay(t *testing.T) {
	start := startRequest{Game: "circlecat", Seed: 1}
	if got := must(hurried().hint(t.Context(), analysisRequest{line: line{startRequest: start}})); got.Move == "" || got.Proved != "" {
		t.Errorf("the hint is %+v, want an estimate", got)
	}
	if got := must(hurried().outlook(t.Context(), line{startRequest: start})); got.Winner != "" {
		t.Errorf("the outlook is %+v, want no guess", got)
	}
}

func TestReviewFindsTheMistake(t *testing.T) {
	s := serve(t, time.Hour)
	got := ask[reviewReply](s, "review", lineOf(lastGap, "a1 c3")).Moves
	want := analysis.Review{Number: 1, Move: "a1", Seat: "blocker", Best: "c3", Value: -1, BestValue: 1, Exact: true, ValueExact: true, Mistake: true}
	if len(got) != 2 || got[0] != want || got[1].Mistake {
		t.Errorf("got %+v", got)
	}
	s.wantRefusal("review", lineOf(lastGap, ""), http.StatusBadRequest, "no moves to review")
}

func TestALongReviewComesInParts(t *testing.T) {
	game := line{startRequest{Game: "dots:rows=1,cols=1"}, strings.Fields("a1-b1 a2-b2 a1-a2 b1-b2")}
	for ; len(game.Moves) > 0; game.Moves = game.Moves[:len(game.Moves)-1] {
		if got := must(hurried().review(t.Context(), analysisRequest{line: game})).Moves; len(got) == 0 || len(got) > 2 || got[len(got)-1].Number != len(game.Moves) {
			t.Errorf("%v gives %+v, want the last move", game.Moves, got)
		}
	}
}

func TestOutlook(t *testing.T) {
	s := serve(t, time.Minute)
	for game, want := range map[string]string{
		lastGap: "blocker", "circlecat:rows=3,cols=3,blocks=0": "cat", "dots:rows=1,cols=2": "draw", "dara": "", "call": "",
	} {
		body := fmt.Sprintf(`{"game": %q}`, game)
		if got, solvable := ask[outlookReply](s, "outlook", body).Winner, ask[startReply](s, "start", body).Solvable; got != want || solvable != (want != "") {
			t.Errorf("%s gives %q and solvable %t, want %q", game, got, solvable, want)
		}
	}
}

func TestAnalysisKeepsToItsPlaces(t *testing.T) {
	s, game := hurried(), line{startRequest{Game: lastGap}, []string{"a1"}}
	s.moveLimit = time.Minute
	s.searches <- struct{}{}
	if got := must(s.outlook(t.Context(), line{startRequest: game.startRequest})); got.Winner != "blocker" {
		t.Errorf("with no place among the searches the outlook is %+v", got)
	}
	s.outlooks <- struct{}{}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := s.hint(ctx, analysisRequest{line: game}); err == nil {
		t.Error("a hint took no place among the searches")
	}
	if _, err := s.review(ctx, analysisRequest{line: game}); err == nil {
		t.Error("a review took no place among the searches")
	}
	if got := must(s.outlook(ctx, line{startRequest: game.startRequest})); got.Winner != "" {
		t.Errorf("with no place of its own the outlook is %+v", got)
	}
	<-s.searches
	if got := must(s.move(t.Context(), moveRequest{line: game, Agent: choice{Name: "expert"}})); got.Move != "c3" {
		t.Errorf("during a check the move is %+v", got)
	}
}

func TestAnalysisLimits(t *testing.T) {
	s, slow := serve(t, time.Minute), serve(t, time.Millisecond)
	for _, name := range []string{"hint", "review"} {
		s.wantRefusal(name, lineOf("dots", "z9"), http.StatusBadRequest, "move 1:")
		s.wantRefusal(name, lineOf("dots", strings.Repeat("a ", maxMoves+1)), http.StatusBadRequest, "the limit is 5000")
		slow.wantRefusal(name, lineOf("dara", "a1"), http.StatusServiceUnavailable, "within the limit of 1ms")
	}
	for _, name := range []string{"hint", "review", "outlook"} {
		s.wantRefusal(name, `{"game": "dots:rows=99"}`, http.StatusBadRequest, "from 1 to 12")
		s.wantRefusal(name, strings.Repeat(" ", maxRequestSize)+"{}", http.StatusRequestEntityTooLarge, "limit of 128 KB")
	}
}
