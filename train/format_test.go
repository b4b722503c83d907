package train_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train"
)

// stored holds what the release wrote. The README beside it says how.
const stored = "testdata/format1/"

var storedGames = map[string]string{
	"alphazero": "circlecat:rows=5,cols=5,blocks=4-8", "dqn": "dots:rows=2,cols=2", "qlearning": "dots:rows=1,cols=2",
}

func TestStoredCheckpointsOpenWhole(t *testing.T) {
	for algorithm, game := range storedGames {
		for name, games := range map[string]int{"checkpoints/000001": 48, "best": 48, "latest": 80} {
			path := stored + algorithm + "/" + name + ".safetensors"
			checkpoint := must(models.Load(path))
			if checkpoint.Algorithm != algorithm || checkpoint.Game != game || checkpoint.Games != games || checkpoint.Discount != 0.99 {
				t.Errorf("%s is %+v, want %d games of %s", path, checkpoint, games, game)
			}
			sameTensors(t, must(checkpoint.Encode()), path, 0)
		}
	}
}

func TestStoredCheckpointsPlayTheSameMoves(t *testing.T) {
	for _, path := range must(filepath.Glob("testdata/format*/*-games.jsonl")) {
		recorded := map[string][]eval.Game{}
		for line := range bytes.Lines(must(os.ReadFile(path))) {
			var game eval.Game
			must(0, json.Unmarshal(line, &game))
			name := game.Agents[game.Seat]
			recorded[name] = append(recorded[name], game)
		}
		if len(recorded) == 0 {
			t.Errorf("%s has no recorded games", path)
		}
		for name, want := range recorded {
			agent := must(agents.New(filepath.Join(filepath.Dir(path), name), nil))
			var got []eval.Game
			must(eval.Against(t.Context(), agent, []*agents.Agent{must(agents.New("random", agent.Game))}, eval.Options{
				Games: 4, Seed: 1, Record: func(game eval.Game) { got = append(got, game) },
			}))
			// A search may improve, so it need only win as often.
			if agent.Options.Searches() {
				if wins(got) < wins(want) {
					t.Errorf("%s won %d games, and once won %d", name, wins(got), wins(want))
				}
			} else if !slices.EqualFunc(got, want, func(a, b eval.Game) bool { return a.Start == b.Start && slices.Equal(a.Moves, b.Moves) }) {
				t.Errorf("%s played\n%v, want\n%v", name, got, want)
			}
		}
	}
}

func TestStoredRunsGoOn(t *testing.T) {
	for algorithm := range storedGames {
		t.Run(algorithm, func(t *testing.T) {
			summary, news, err := resume(t, copyOf(t, stored+algorithm))
			if err != nil || summary.Games != 128 || !strings.Contains(news, "at game 80") || strings.Contains(news, "Falling back") {
				t.Fatalf("%d games, %v, saying %q", summary.Games, err, news)
			}
			was := must(configs.Load(stored + algorithm + "/config.yaml"))
			if changed := was.Differences(must(configs.Load(filepath.Join(summary.Dir, "config.yaml")))); len(changed) > 0 {
				t.Errorf("these settings have changed: %v", changed)
			}
			for _, name := range []string{"metrics.jsonl", "events.out.tfevents.pounce", "checkpoints/000001.safetensors"} {
				if !bytes.HasPrefix(read(summary, name), must(os.ReadFile(stored+algorithm+"/"+name))) {
					t.Errorf("the first part of %s has changed", name)
				}
			}
			history := must(eval.ReadMetrics(filepath.Join(summary.Dir, "metrics.jsonl")))
			if last := history[len(history)-1]; last.Games != 128 || last.Checkpoint != 3 {
				t.Errorf("the metrics end at %+v, want checkpoint 3 at game 128", last)
			}
			// Gob drops a renamed field in silence, and only the weights would show a lost replay or
			// optimiser. The tolerance is for processors that round differently.
			end := stored + algorithm + "-end.safetensors"
			if algorithm == "alphazero" {
				// Its searches end in mid-round, where the release's could pick a move that was not among the most visited.
				end = "testdata/format3/format1-alphazero-end.safetensors"
			}
			sameTensors(t, read(summary, "latest.safetensors"), end, 1e-3)
		})
	}
}

func TestRunsOfFormat2GoOn(t *testing.T) {
	for _, algorithm := range []string{"alphazero", "qlearning"} {
		summary, news, err := resume(t, copyOf(t, "testdata/format2/"+algorithm), "budget.games=128")
		if err != nil || !strings.Contains(news, "at game 80") || strings.Contains(news, "Falling back") {
			t.Fatalf("%s: %v, saying %q", algorithm, err, news)
		}
		sameTensors(t, read(summary, "latest.safetensors"), "testdata/format2/"+algorithm+"-end.safetensors", 1e-3)
	}
}

func TestAStoredRunOfTDGoesOn(t *testing.T) {
	const run = "testdata/format3/td"
	sameTensors(t, must(must(models.Load(run+"/latest.safetensors")).Encode()), run+"/latest.safetensors", 0)
	summary, news, err := resume(t, copyOf(t, run))
	if err != nil || summary.Games != 128 || !strings.Contains(news, "at game 80") || strings.Contains(news, "Falling back") {
		t.Fatalf("%d games, %v, saying %q", summary.Games, err, news)
	}
	sameTensors(t, read(summary, "latest.safetensors"), run+"-end.safetensors", 1e-3)
}

func TestAStoredRunThatHadNotChosenGoesOn(t *testing.T) {
	const run = "testdata/format3/auto"
	config := must(configs.Load(run + "/config.yaml"))
	summary, news, err := resume(t, copyOf(t, run))
	if err != nil || config.Algorithm != configs.Auto || summary.Games != 128 || !strings.Contains(news, "Chose ") || strings.Contains(news, "Falling back") {
		t.Fatalf("%d games, %v, saying %q", summary.Games, err, news)
	}
	sameRun(t, summary, must(train.Run(t.Context(), config, t.TempDir(), train.Options{})))
}

// sameTensors leaves out the metadata, which a later version may add to.
func sameTensors(t *testing.T, checkpoint []byte, wantPath string, tolerance float64) {
	t.Helper()
	file := must(safetensors.Deserialize(checkpoint))
	for _, tensor := range must(safetensors.Deserialize(must(os.ReadFile(wantPath)))).Tensors() {
		// Softmax ignores a bias that all moves share, so its gradient is rounding error, which Adam magnifies.
		if tolerance > 0 && tensor.Name == "policy.bias" {
			continue
		}
		got, _ := file.Tensor(tensor.Name)
		want := tensor.TensorView
		same := bytes.Equal(got.Data(), want.Data())
		if want.DType() == safetensors.F32 {
			same = slices.EqualFunc(floats(got), floats(want), func(a, b float32) bool { return math.Abs(float64(a-b)) <= tolerance })
		}
		if !same {
			t.Errorf("%s differs from that of %s", tensor.Name, wantPath)
		}
	}
}

func floats(tensor safetensors.TensorView) []float32 {
	values := make([]float32, len(tensor.Data())/4)
	must(binary.Decode(tensor.Data(), binary.LittleEndian, values))
	return values
}

func wins(games []eval.Game) int {
	return len(slices.DeleteFunc(slices.Clone(games), func(game eval.Game) bool { return game.Winner != game.Seat }))
}
