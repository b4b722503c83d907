package web

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestOnlyThePageMayAsk(t *testing.T) {
	s := serve(t, time.Minute)
	for _, c := range []struct {
		header, value string
		want          int
	}{
		{"Origin", s.url, http.StatusOK},
		{"Origin", "http://other.example", http.StatusForbidden},
		{"Sec-Fetch-Site", "cross-site", http.StatusForbidden},
		{"Sec-Fetch-Site", "same-site", http.StatusForbidden},
		{"Host", "LocalHost:9000", http.StatusOK},
		{"Host", "[::1]:9000", http.StatusOK},
		{"Host", "other.example", http.StatusForbidden},
		{"Host", "localhost.other.example:8080", http.StatusForbidden},
	} {
		request := s.request(t.Context(), "games", "{}")
		if request.Header.Set(c.header, c.value); c.header == "Host" {
			request.Host = c.value
		}
		if status, text := send(request); status != c.want {
			t.Errorf("%s: %s gives %d %.100s, want %d", c.header, c.value, status, text, c.want)
		}
	}
	page := must(http.Get(s.url))
	defer func() { _ = page.Body.Close() }()
	if policy := page.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the page's policy is %q", policy)
	}
}

func TestNoPathOrCommandIsAnAgent(t *testing.T) {
	given, other := newRun(t, "given"), newRun(t, "other")
	saveCheckpoint(t, given, "dots")
	saveCheckpoint(t, other, "dots")
	s := serve(t, time.Minute, given)
	trace := filepath.Join(t.TempDir(), "trace")
	for _, name := range []string{
		"exec:touch " + trace, given, other, filepath.Join(other, "best.safetensors"),
		"other/best", "given/../given/best", "mcts:sims=1000000", "",
	} {
		s.wantRefusal("move", fmt.Sprintf(`{"game": "dots", "agent": {"name": %q}}`, name), http.StatusBadRequest, "not on offer")
	}
	s.wantRefusal("position", fmt.Sprintf(`{"game": "dots", "advisor": %q}`, other), http.StatusBadRequest, "not on offer")
	if _, err := os.Stat(trace); err == nil {
		t.Error("the command was run")
	}
}

func TestLimits(t *testing.T) {
	s := serve(t, time.Minute)
	for body, want := range map[string]string{
		`{"game": "dots", "agent": {"name": "mcts", "effort": 100001}}`:     "sims=100001 is out of range",
		`{"game": "dots", "agent": {"name": "alphabeta", "effort": 13}}`:    "the limit in the browser is 12",
		`{"game": "dots", "agent": {"name": "perfect", "effort": 257}}`:     "memory=257",
		`{"game": "dots", "agent": {"name": "pretrained", "effort": 5001}}`: "sims=5001",
		`{"game": "dots", "agent": {"name": "smartguess", "effort": 1001}}`: "guesses=1001",
		`{"game": "dots", "agent": {"name": "random", "effort": 1}}`:        "does not search",
		`{"game": "dots", "moves": ["z9"]}`:                                 "move 1:",
		`{"game": "dots:rows=99"}`:                                          "from 1 to 12",
		`{"game": "dots", "path": "x"}`:                                     "unknown field",
		`{"game": `:                                                         "cannot be read",
	} {
		s.wantRefusal("move", body, http.StatusBadRequest, want)
	}
	s.wantRefusal("move", `{"moves": [`+strings.Repeat(`"a",`, maxMoves)+`"a"]}`, http.StatusBadRequest, "5001 moves; the limit is 5000")
	s.wantRefusal("move", strings.Repeat(" ", maxRequestSize)+"{}", http.StatusRequestEntityTooLarge, "limit of 128 KB")
}

const stall = `{"game": "call", "agent": {"name": "stall"}}`

func TestSlowSearchesAreRefused(t *testing.T) {
	s := serve(t, 5*time.Millisecond)
	s.wantRefusal("move", stall, http.StatusServiceUnavailable, "no move within the limit of 5ms")

	// A network's search stops too.
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	hurried := server{moveLimit: time.Millisecond, searches: make(chan struct{}, 1)}
	request := moveRequest{Agent: choice{Name: "pretrained", Effort: new(maxNetworkSimulations)}}
	request.Game = "circlecat"
	if _, err := hurried.move(ctx, request); err == nil || !strings.Contains(err.Error(), "no move within the limit of 1ms") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestSearchesAreFewAndEndWithTheirRequests(t *testing.T) {
	s := serve(t, time.Hour)
	for len(stalls) > 0 {
		<-stalls
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for range maxSearches {
		go send(s.request(ctx, "move", stall))
		<-stalls
	}
	const quick = `{"game": "call", "agent": {"name": "random"}}`
	s.wantRefusal("move", quick, http.StatusServiceUnavailable, "4 searches are under way")
	cancel()
	if got := ask[moveReply](s, "move", quick); got.Move != "snap" {
		t.Errorf("got %+v", got)
	}
}
