package cli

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
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/models/pythontest"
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
}

var gymCases = []gymCase{
	{"circlecat", "blocker", "greedy", "standard", 40},
	{"circlecat", "cat", "circle", "raw", 15},
	{"dara", "o", "random", "standard", 200},
	{"dots", "second", "random", "standard", 200},
	{"dots:rows=5,cols=5", "first", "smartguess", "standard", 200},
	{"catsmouse", "mouse", "random", "standard", 200},
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// trace plays at random in the Go vector environment, and starts Python on the same actions.
func (c gymCase) trace(t testing.TB, count, steps int) (vector *env.Vector, trace [][]env.Action, sum uint32, python func(string) string) {
	interpreter := pythontest.Require(t, "gymnasium")
	game := sure(env.Make(c.game))
	opponent := sure(agents.New(c.opponent, game)).NewPlayer()
	envs := make([]*env.Env, count)
	for i := range envs {
		envs[i] = env.NewSolo(sure(game.WithEncoder(c.encoder)), sure(game.ParseSeat(c.seat)), opponent, env.Settings{})
	}
	vector = env.NewVector(envs...)
	last, rng, hash, file := sure(vector.Reset(7)), env.Rand(1), crc32.NewIEEE(), []byte(nil)
	for range steps {
		actions := make([]env.Action, count)
		for i, step := range last {
			if !step.Done() {
				actions[i] = step.Info.Legal[rng.IntN(len(step.Info.Legal))]
			}
			file = binary.LittleEndian.AppendUint64(file, uint64(actions[i]))
		}
		trace, last = append(trace, actions), sure(vector.Step(actions))
		for _, step := range last {
			for _, part := range []any{step.Observation, step.Reward, step.Terminated, step.Info.Mask} {
				sure(0, binary.Write(hash, binary.NativeEndian, part))
			}
		}
	}
	path := filepath.Join(t.TempDir(), "actions")
	sure(0, os.WriteFile(path, file, 0o666))
	return vector, trace, hash.Sum32(), interpreter.Start(replayInPython, path, strconv.Itoa(count), c.game, c.seat, c.opponent, c.encoder)
}

func TestPythonAgreesWithTheGoEnvironmentStepForStep(t *testing.T) {
	if testing.Short() {
		t.Skip("starts Python")
	}
	for _, c := range gymCases {
		if _, _, want, python := c.trace(t, 9, 200); python("sum") != fmt.Sprint(want) {
			t.Errorf("%v: Python saw other steps", c)
		}
	}
}

// BenchmarkPython times 256 environments in Python and in Go by turns, on the same actions.
func BenchmarkPython(b *testing.B) {
	const count = 256
	for _, c := range gymCases {
		b.Run(c.game+"/"+c.seat, func(b *testing.B) {
			vector, trace, _, python := c.trace(b, count, c.timedSteps)
			ratios, rates := make([]float64, 15), make([]float64, 15)
			for round := range ratios {
				sure(vector.Reset(7))
				began := time.Now()
				for _, actions := range trace {
					sure(vector.Step(actions))
				}
				inGo := time.Since(began).Seconds()
				inPython := sure(strconv.ParseFloat(python("time"), 64))
				ratios[round], rates[round] = inGo/inPython, float64(count*len(trace))/inPython
			}
			slices.Sort(ratios)
			slices.Sort(rates)
			b.ReportMetric(0, "ns/op")
			b.Logf("%.0f steps a second: a median of %.2f times Go's, from %.2f to %.2f", rates[7], ratios[7], ratios[0], ratios[14])
			if ratios[7] < 0.5 {
				b.Error("want 0.5")
			}
		})
	}
}
