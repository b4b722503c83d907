// These tests use the board page, the static site and a report in headless Chromium or Firefox, and pounce.js in Node.
package browser

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/cmd/cli"
	_ "github.com/pounce/pounce/docs/pig/rules"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
	_ "github.com/pounce/pounce/env/circlecat"
	_ "github.com/pounce/pounce/env/dara"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/env/spec"
)

func TestMain(m *testing.M) { testscript.Main(withSiteDir{m}, map[string]func(){"pounce": cli.Main}) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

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

func init() {
	env.Register(env.Definition{
		Name: "call", Title: "Call",
		New: func(*spec.Values) (*env.Game, error) {
			return &env.Game{Seats: [2]string{"one", "two"}, Moves: []string{"snap"}, Start: func(*rand.Rand) env.State { return new(call) }}, nil
		},
	})
}

// site is a server on loopback.
type site struct {
	t   *testing.T
	url string
}

// serve runs pounce serve until the test ends.
func serve(t *testing.T, runs ...string) site {
	server := exec.CommandContext(t.Context(), "pounce", append([]string{"serve", "--addr", "127.0.0.1:0", "--move-limit", "1m", "--json"}, runs...)...)
	server.Stderr = os.Stderr
	output := must(server.StdoutPipe())
	must(0, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	var printed struct{ URL string }
	must(0, json.NewDecoder(output).Decode(&printed))
	return site{t, strings.TrimSuffix(printed.URL, "/")}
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
func saveCheckpoint(t *testing.T, dir, game, opponent string) {
	weights := string(must(must(agents.New("pretrained", must(env.Make(game)))).Checkpoint.Encode()))
	write(t, filepath.Join(dir, "checkpoints", "000001.safetensors"), weights)
	write(t, filepath.Join(dir, "best.safetensors"), weights)
	write(t, filepath.Join(dir, "metrics.jsonl"), fmt.Sprintf(
		`{"games": 500, "checkpoint": 1, "scores": [{"opponent": %q, "seat": "first", "score": 0.75}]}`+"\n", opponent))
}
