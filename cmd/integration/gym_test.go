package integration

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/internal/pythontest"
)

// replayInPython plays a file of actions from seed 7, and answers "sum" with a checksum of all
// that it saw, and "time" with the seconds that the steps took.
const replayInPython = `
import sys, time, zlib
sys.path.insert(0, "../../env/python")
import gymnasium, numpy as np, pounce_gym
path, count, game, seat, opponent, encoder = sys.argv[1:]
envs = gymnasium.make_vec("Pounce-v0", int(count), game=game, seat=seat, opponent=opponent, encoder=encoder, program="pounce")
trace = np.fromfile(path, "<i8").reshape(-1, int(count))
for line in sys.stdin:
    envs.reset(seed=7)
    total, began = 0, time.perf_counter()
    for actions in trace:
        observations, rewards, terminated, _, info = envs.step(actions)
        if line == "sum\n":
            for i in range(len(actions)):
                for part in observations[i], np.float32(rewards[i]), terminated[i], info["action_mask"][i]:
                    total = zlib.crc32(part.tobytes(), total)
    print(total if line == "sum\n" else time.perf_counter() - began, flush=True)
`

type gymCase struct {
	game, seat, opponent, encoder string
	timedSteps                    int
	// published is the ratio of Python's speed to Go's.
	published float64
}

var gymCases = []gymCase{
	{"circlecat", "blocker", "greedy", "standard", 40, 1.05},
	{"circlecat", "cat", "circle", "raw", 15, 1.43},
	{"dara", "o", "random", "standard", 200, 0.55},
	{"dots", "second", "random", "standard", 200, 0.42},
	{"dots:rows=5,cols=5", "first", "smartguess", "standard", 200, 0.84},
	{"catsmouse", "mouse", "random", "standard", 200, 0.55},
}

// trace plays at random in the Go vector environment, and starts Python on the same actions.
func (c gymCase) trace(t testing.TB, count, steps int) (vector *env.Vector, trace [][]env.Action, sum uint32, python func(string) string) {
	interpreter := pythontest.Require(t, "gymnasium")
	game := must(env.Make(c.game))
	opponent := must(agents.New(c.opponent, game)).NewPlayer()
	envs := make([]*env.Env, count)
	for i := range envs {
		envs[i] = env.NewSolo(must(game.WithEncoder(c.encoder)), must(game.ParseSeat(c.seat)), opponent, env.Settings{})
	}
	vector = env.NewVector(envs...)
	last, rng, hash, file := must(vector.Reset(7)), env.Rand(1), crc32.NewIEEE(), []byte(nil)
	for range steps {
		actions := make([]env.Action, count)
		for i, step := range last {
			if !step.Done() {
				actions[i] = step.Info.Legal[rng.IntN(len(step.Info.Legal))]
			}
			file = binary.LittleEndian.AppendUint64(file, uint64(actions[i]))
		}
		trace, last = append(trace, actions), must(vector.Step(actions))
		for _, step := range last {
			mask := step.Info.Mask
			if step.Done() {
				mask = slices.Repeat([]bool{true}, len(mask))
			}
			for _, part := range []any{step.Observation, step.Reward, step.Terminated, mask} {
				must(0, binary.Write(hash, binary.NativeEndian, part))
			}
		}
	}
	path := filepath.Join(t.TempDir(), "actions")
	must(0, os.WriteFile(path, file, 0o666))
	return vector, trace, hash.Sum32(), interpreter.Start(replayInPython, path, strconv.Itoa(count), c.game, c.seat, c.opponent, c.encoder)
}

func TestPythonAgreesWithTheGoEnvironmentStepForStep(t *testing.T) {
	if testing.Short() {
		t.Skip("starts Python")
	}
	const board = "dara:rows=4,cols=5,pieces=6"
	config := must(configs.Load(board, "algorithm=td", "budget.games=64", "evaluation.games=1"))
	run := must(train.Run(t.Context(), config, t.TempDir(), train.Options{})).Dir
	for _, c := range append(gymCases, gymCase{game: board, seat: "o", opponent: run, encoder: "standard"}) {
		if _, _, want, python := c.trace(t, 9, 200); python("sum") != fmt.Sprint(want) {
			t.Errorf("%v: Python saw other steps", c)
		}
	}
}

// BenchmarkPython compares 256 environments in Python with the same in Go, on the same actions.
func BenchmarkPython(b *testing.B) {
	for _, c := range gymCases {
		b.Run(c.game+"/"+c.seat, func(b *testing.B) {
			vector, trace, _, python := c.trace(b, 256, c.timedSteps)
			inPython := func() float64 { return 1 / must(strconv.ParseFloat(python("time"), 64)) }
			inGo := func() float64 {
				must(vector.Reset(7))
				began := time.Now()
				for _, actions := range trace {
					must(vector.Step(actions))
				}
				return 1 / time.Since(began).Seconds()
			}
			compare(b, "steps", 15, inPython, inGo, c.published)
		})
	}
}

// minimaxInPython answers each line with the positions a second of a whole four-ply search, after that many
// moves of a game of Dara. It reads the board at every leaf.
const minimaxInPython = `
import random, sys, time
sys.path.insert(0, "../../env/python")
import pounce_gym

def minimax(state, depth):
    global positions
    positions += 1
    if state.winner or depth == 0:
        board = state.position.split()[0]
        return board.count("x") - board.count("o")
    values = []
    for move in state.legal:
        after = state.clone()
        after.play(move)
        values.append(minimax(after, depth - 1))
    return max(values) if state.to_move == "x" else min(values)

for line in sys.stdin:
    state, rng = pounce_gym.State("dara", program="pounce"), random.Random(1)
    for _ in range(int(line)):
        state.play(rng.choice(state.legal))
    positions, began = 0, time.perf_counter()
    minimax(state, 4)
    print(positions / (time.perf_counter() - began), flush=True)
`

// BenchmarkPythonMinimax searches while pieces are dropped, and once they move, when fewer positions share a round trip.
func BenchmarkPythonMinimax(b *testing.B) {
	python := pythontest.Require(b, "gymnasium").Start(minimaxInPython)
	for _, moves := range []string{"10", "40"} {
		rate := must(strconv.ParseFloat(python(moves), 64))
		b.Logf("after %s moves: %.0f positions a second", moves, rate)
		if rate < 10_000 {
			b.Errorf("after %s moves, the search is below 10,000 positions a second", moves)
		}
	}
	b.ReportMetric(0, "ns/op")
}
