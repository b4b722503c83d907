package web

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/env/spec"
)

// call is a game with no picture, in which the first seat wins by its only move.
type call struct{ over bool }

func (c *call) ToMove() env.Seat         { return 0 }
func (c *call) Play(env.Action)          { c.over = true }
func (c *call) Observe([]float32)        {}
func (c *call) Clone() env.State         { return new(*c) }
func (c *call) CopyFrom(other env.State) { *c = *other.(*call) }
func (c *call) String() string           { return "<b>call</b>" }

func (c *call) Outcome() env.Outcome {
	if c.over {
		return env.Win(0)
	}
	return env.Ongoing
}

func (c *call) Legal(dst []env.Action) []env.Action {
	if c.over {
		return dst
	}
	return append(dst, 0)
}

// staller searches until it is stopped, and tells stalls that it has begun.
type staller struct{}

var stalls = make(chan struct{}, 64)

func (staller) Move(turn env.Turn) (env.Action, error) {
	stalls <- struct{}{}
	<-turn.Context().Done()
	return 0, turn.Context().Err()
}

func init() {
	env.Register(env.Definition{
		Name: "call", Title: "Call",
		New: func(*spec.Values) (*env.Game, error) {
			return &env.Game{Seats: [2]string{"one", "two"}, Moves: []string{"snap"}, Start: func(*rand.Rand) env.State { return new(call) }}, nil
		},
		Baselines: []env.Baseline{{Name: "stall", New: func(*env.Game, *spec.Values) env.Player { return staller{} }}},
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// site is a server on loopback.
type site struct {
	t   *testing.T
	url string
}

func serve(t *testing.T, moveLimit time.Duration, runs ...string) site {
	server := httptest.NewServer(LoopbackOnly(must(New(t.Context(), Settings{Runs: runs, MoveLimit: moveLimit}))))
	t.Cleanup(server.Close)
	return site{t, server.URL}
}

func (s site) request(ctx context.Context, name, body string) *http.Request {
	return must(http.NewRequestWithContext(ctx, http.MethodPost, s.url+"/api/"+name, strings.NewReader(body)))
}

func send(request *http.Request) (status int, body []byte) {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, []byte(err.Error())
	}
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, must(io.ReadAll(response.Body))
}

func ask[Reply any](s site, name, body string) (reply Reply) {
	s.t.Helper()
	status, text := send(s.request(s.t.Context(), name, body))
	if err := json.Unmarshal(text, &reply); status != http.StatusOK || err != nil {
		s.t.Fatalf("%s %.200s: got %d %s", name, body, status, text)
	}
	return reply
}

func (s site) wantRefusal(name, body string, wantStatus int, want string) {
	s.t.Helper()
	if status, text := send(s.request(s.t.Context(), name, body)); status != wantStatus || !bytes.Contains(text, []byte(want)) {
		s.t.Errorf("%s %.200s: got %d %.200s, want %d and %q", name, body, status, text, wantStatus, want)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// newRun makes the directory of a run of dots that has only begun.
func newRun(t *testing.T, name string) string {
	return filepath.Dir(write(t, filepath.Join(t.TempDir(), name, "config.yaml"), "game: dots\nalgorithm: alphazero\n"))
}

// saveCheckpoint does to a run what training does at its first checkpoint, with a game's pretrained network.
func saveCheckpoint(t *testing.T, dir, game string) {
	weights := string(must(must(agents.New("pretrained", must(env.Make(game)))).Checkpoint.Encode()))
	write(t, filepath.Join(dir, "checkpoints", "000001.safetensors"), weights)
	write(t, filepath.Join(dir, "best.safetensors"), weights)
	write(t, filepath.Join(dir, "metrics.jsonl"),
		`{"games": 500, "checkpoint": 1, "scores": [{"opponent": "random", "seat": "first", "score": 0.75}]}`+"\n")
}
