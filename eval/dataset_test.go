package eval

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
)

func selfPlay(name, gameSpec string, games int) Match {
	agent := must(agents.New(name, must(env.Make(gameSpec))))
	return Match{Agent: agent, Opponent: agent, Games: games, Seed: 1}
}

func datasetOf(t *testing.T, m Match) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.safetensors")
	summary := must(Dataset{Match: m}.Write(t.Context(), path))
	file := must(os.ReadFile(path))
	if summary.Bytes != int64(len(file)) || summary.Positions != len(tensor[int64](file, "ply")) {
		t.Errorf("%+v does not describe a file of %d bytes", summary, len(file))
	}
	return file
}

func tensor[T any](file []byte, name string) []T {
	view, _ := must(safetensors.Deserialize(file)).Tensor(name)
	values := make([]T, len(view.Data())/int(view.DType().Size()))
	must(binary.Decode(view.Data(), binary.LittleEndian, values))
	return values
}

func wantTensor[T comparable](t *testing.T, file []byte, name string, want ...T) {
	t.Helper()
	if got := tensor[T](file, name); !slices.Equal(got, want) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

type lowestMove struct{}

func (lowestMove) Move(turn env.Turn) (env.Action, error) { return turn.State.Legal(nil)[0], nil }

func TestDatasetOfOneBox(t *testing.T) {
	// The seats take turns at the four sides, so the second closes the box.
	game := must(env.Make("dots:rows=1,cols=1"))
	agent := agents.FromPlayer("lowest", game, func() env.Player { return lowestMove{} })
	file := datasetOf(t, Match{Agent: agent, Opponent: agent, Games: 2})
	wantTensor[int64](t, file, "game", 0, 0, 0, 0, 1, 1, 1, 1)
	wantTensor[int64](t, file, "ply", 0, 1, 2, 3, 0, 1, 2, 3)
	wantTensor[int64](t, file, "action", 0, 1, 2, 3, 0, 1, 2, 3)
	wantTensor[int64](t, file, "seat", 0, 1, 0, 1, 0, 1, 0, 1)
	wantTensor[float32](t, file, "result", -1, 1, -1, 1, -1, 1, -1, 1)
	wantTensor(t, file, "source", make([]uint8, 8)...)
	wantTensor(t, file, "mask", slices.Repeat([]uint8{1, 1, 1, 1, 0, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0, 1}, 2)...)
	wantTensor(t, file, "policy", slices.Repeat([]float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, 2)...)
}

func TestDatasetHoldsTheGamesOfItsMatch(t *testing.T) {
	m := selfPlay("mcts:sims=20", "circlecat:rows=5,cols=5,blocks=6", 9)
	m.Openings, m.Workers = 1, 1
	file := datasetOf(t, m)
	m.Workers = 4
	if !bytes.Equal(datasetOf(t, m), file) {
		t.Error("four workers wrote other bytes than one")
	}
	var actions, plies []int64
	var observations []float32
	m.Record = func(record Game) {
		moves := record.Moves
		for ply := record.Opening; ply < len(moves); ply++ {
			record.Moves = moves[:ply]
			game, turn, _ := record.Replay()
			observation := make([]float32, game.ObservationSize())
			game.Observe(turn.State, observation)
			record.Moves = moves[:ply+1]
			_, next, _ := record.Replay()
			actions, plies, observations = append(actions, int64(next.Moves[ply])), append(plies, int64(ply)), append(observations, observation...)
		}
	}
	must(m.Play(t.Context()))
	wantTensor(t, file, "action", actions...)
	wantTensor(t, file, "ply", plies...)
	if !slices.Equal(tensor[float32](file, "observation"), observations) {
		t.Error("the observations are not those of the games")
	}
}

func TestDatasetPolicies(t *testing.T) {
	for name, want := range map[string]struct {
		sources []uint8
		// widest is the least that the number of moves with a chance must reach.
		widest int
	}{
		"random": {[]uint8{0}, 1}, "pretrained": {[]uint8{1}, 9}, "mcts:sims=50": {[]uint8{2}, 9},
		// Two simulations visit two moves, but improve the policy of all.
		"pretrained:sims=2": {[]uint8{2}, 3}, "pretrained:sims=2,prove=20": {[]uint8{2}, 3}, "pretrained:prove=20": {[]uint8{1, 2}, 9},
	} {
		m := selfPlay(name, "circlecat", 3)
		file, width := datasetOf(t, m), len(m.Agent.Game.Moves)
		if got := slices.Compact(slices.Sorted(slices.Values(tensor[uint8](file, "source")))); !slices.Equal(got, want.sources) {
			t.Errorf("%s: the sources are %v, want %v", name, got, want.sources)
		}
		policy, mask, widest := tensor[float32](file, "policy"), tensor[bool](file, "mask"), 0
		for row, action := range tensor[int64](file, "action") {
			sum, wide := 0.0, 0
			for at := row * width; at < (row+1)*width; at++ {
				if mask[at] && policy[at] > 0 {
					sum, wide = sum+float64(policy[at]), wide+1
				}
			}
			widest = max(widest, wide)
			if math.Abs(sum-1) > 1e-4 || policy[row*width+int(action)] <= 0 {
				t.Fatalf("%s, row %d: the legal moves have %v, and the one played %v", name, row, sum, policy[row*width+int(action)])
			}
		}
		if widest < want.widest {
			t.Errorf("%s: no policy has more than %d moves", name, widest)
		}
	}
}

func TestAFailedDatasetLeavesTheOldOne(t *testing.T) {
	dir := t.TempDir()
	path, m := filepath.Join(dir, "games.safetensors"), selfPlay("random", "dots:rows=1,cols=1", 1)
	must(Dataset{Match: m}.Write(t.Context(), path))
	old := must(os.ReadFile(path))
	wantOld := func(err error, ok bool) {
		t.Helper()
		if left := must(os.ReadDir(dir)); !ok || len(left) != 1 || !bytes.Equal(must(os.ReadFile(path)), old) {
			t.Errorf("got %v, and left %v", err, left)
		}
	}
	m.Games = 100
	for _, last := range []int{3, m.Games} {
		ctx, interrupt := context.WithCancel(t.Context())
		_, err := Dataset{Match: m, Progress: func(played, _ int) {
			if played == last {
				interrupt()
			}
		}}.Write(ctx, path)
		interrupt()
		wantOld(err, errors.Is(err, context.Canceled))
	}

	// The file cannot be replaced by the time that the games are played.
	_, err := Dataset{Match: m, Progress: func(int, int) { _ = os.Chmod(path, 0o400) }}.Write(t.Context(), path)
	_ = os.Chmod(path, 0o600)
	wantOld(err, err != nil && strings.Contains(err.Error(), "read-only"))

	perGame := len(old) - 8 - int(binary.LittleEndian.Uint64(old))
	for fit, want := range map[int]int{50: sampleGames, 90: 91} {
		played := 0
		_, err := Dataset{Match: m, Progress: func(n, _ int) { played = n }}.write(t.Context(), path, int64(fit*perGame))
		wantOld(err, err != nil && strings.Contains(err.Error(), "the limit of a dataset") && played == want)
	}
}

func TestADatasetIsNotHeldInMemory(t *testing.T) {
	m := selfPlay("random", "circlecat", 200)
	m.Workers = 1
	var heap []int64
	summary := must(Dataset{Match: m, Progress: func(played, total int) {
		if played == 1 || played == total {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heap = append(heap, int64(stats.HeapAlloc))
		}
	}}.Write(t.Context(), filepath.Join(t.TempDir(), "games.safetensors")))
	if grown := heap[1] - heap[0]; grown > summary.Bytes/20 {
		t.Errorf("the heap grew by %d bytes for a file of %d", grown, summary.Bytes)
	}
}
