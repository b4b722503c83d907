package rollout_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/configs"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/learner"
	"github.com/pounce/pounce/train/learner/rollout"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(settings ...string) configs.Config {
	return must(configs.Load("dots-q", append([]string{
		"algorithm=reinforce", "game=dots:rows=2,cols=2", "workers=1", "network.width=8", "network.depth=1", "optimizer.batch_size=16",
		"selfplay.generation=32", "selfplay.random_openings=0",
	}, settings...)...))
}

// advance has a new learner play a first generation.
func advance(t *testing.T, config configs.Config, objective models.Objective, update rollout.Update) (learner.Stats, error) {
	made := must(rollout.NewLearner(must(learner.NewSetup(config, "")), objective, update))
	defer made.(interface{ Close() }).Close()
	return made.Advance(t.Context(), learner.Generation{Games: config.SelfPlay.Generation})
}

func play(t *testing.T, settings ...string) (played []rollout.Rollout, stats learner.Stats) {
	stats = must(advance(t, load(settings...), policyGradient, func(rollouts []rollout.Rollout, _ func([]rollout.Sample) error) error {
		played = rollouts
		return nil
	}))
	return played, stats
}

func TestRolloutsHoldOnlyThePolicysMoves(t *testing.T) {
	const lines = 12
	games, stats := play(t)
	var lead, again int
	for _, game := range games {
		if len(game.Steps) != lines || game.Plies != lines {
			t.Fatalf("a game of self-play is %+v", game)
		}
		lead += int(game.Result)
		for i, step := range game.Steps[1:] {
			if step.Seat == game.Steps[i].Seat {
				again++
			}
		}
	}
	if lead != stats.Wins[0]-stats.Wins[1] || again == 0 {
		t.Errorf("the first seat leads by %d after %v wins, and a seat moved again %d times", lead, stats.Wins, again)
	}

	games, _ = play(t, "selfplay.seat=second", "selfplay.opponents=self,past,random")
	for _, game := range games {
		if len(game.Steps) == 0 || slices.ContainsFunc(game.Steps, func(step rollout.Step) bool { return step.Seat != 1 }) {
			t.Errorf("a game of the second seat is %+v", game)
		}
	}

	games, _ = play(t, "selfplay.random_openings=1")
	for _, game := range games {
		if opening := game.Steps[0].Ply; opening == 0 || len(game.Steps) != lines-opening {
			t.Errorf("a game with an opening is %+v", game)
		}
	}
}

func TestATruncatedGameEndsWithTheNetworksValue(t *testing.T) {
	const cut = 7
	whole, _ := play(t, "selfplay.symmetries=false")
	truncated, _ := play(t, "selfplay.symmetries=false", "selfplay.max_moves=7")
	for i, game := range truncated {
		next := whole[i].Steps[cut]
		if want := learner.Sign(next.Seat, 0) * next.Value; game.Plies != cut || game.Result != want || want == 0 {
			t.Errorf("game %d has %d moves and the result %v, want %v", i, game.Plies, game.Result, want)
		}
	}
}

func TestAnEpochShowsEverySampleAsItWasPlayed(t *testing.T) {
	// The weights all but stand still.
	config := load("selfplay.boards=dots:rows=1,cols=1,dots:rows=2,cols=3", "optimizer.learning_rate=1e-12", "selfplay.generation=64")
	var samples []rollout.Sample
	var seen []int
	var unlike int
	objective := func(example *models.Example, logits []float32, _ float32) (models.Loss, float32) {
		number, made := int(example.Extra[0]), slices.Index(example.Policy, 1)
		seen[number]++
		step := samples[number].Step
		if lines := len(example.Actions) + step.Ply; example.Value != samples[number].Value || lines != 4 && lines != 17 {
			t.Errorf("%+v came as %+v", samples[number], example)
		}
		logit := logits[made]
		if math.Abs(float64(logit-inference.Softmax(logits)-step.LogProb)) > 1e-6 {
			unlike++
		}
		clear(logits)
		return models.Loss{}, 0
	}
	stats := must(advance(t, config, objective, func(rollouts []rollout.Rollout, epoch func([]rollout.Sample) error) error {
		for _, game := range rollouts {
			for _, step := range game.Steps {
				samples = append(samples, rollout.Sample{Step: step, Value: step.Value, Extra: []float32{float32(len(samples))}})
			}
		}
		seen = make([]int, len(samples))
		return epoch(samples)
	}))
	if slices.Min(seen) != 1 || slices.Max(seen) > 2 || stats.Updates > len(samples)/16+2 {
		t.Errorf("%d steps showed each of %d samples from %d to %d times", stats.Updates, len(samples), slices.Min(seen), slices.Max(seen))
	}
	// A new network is not symmetric, so it repeats a move's probability only under the symmetry that it was played under.
	if unlike > 0 {
		t.Errorf("%d of %d samples lack the probability that they were played with", unlike, len(samples))
	}
}

func TestMisuseIsNamed(t *testing.T) {
	_, err := advance(t, load(), policyGradient, func(_ []rollout.Rollout, epoch func([]rollout.Sample) error) error {
		return epoch([]rollout.Sample{{Step: rollout.Step{Seat: 1}}})
	})
	if err == nil || !strings.Contains(err.Error(), "sample 0 has no Step") {
		t.Errorf("with a step of no rollout the error is %v", err)
	}
	_, err = rollout.NewLearner(must(learner.NewSetup(must(configs.Load("dots-q")), "")), policyGradient, reinforce)
	if err == nil || !strings.Contains(err.Error(), `its Reads must list "network"`) {
		t.Errorf("with no network the error is %v", err)
	}
}

func TestTheExampleLearns(t *testing.T) {
	config := load("game=dots:rows=1,cols=3", "budget.games=6000", "optimizer.batch_size=64", "selfplay.seat=second", "selfplay.opponents=random",
		"evaluation.games=200", "evaluation.every=6000")
	results := must(train.Run(t.Context(), config, t.TempDir(), train.Options{})).Results
	if results[0].Opponent != "random" || results[0].Score < 0.85 {
		t.Errorf("got %+v, want 0.85 against random", results)
	}
}

func TestThePageShowsTheExample(t *testing.T) {
	_, code, _ := strings.Cut(string(must(os.ReadFile("reinforce_test.go"))), "\n)\n\n")
	if code == "" || !strings.Contains(string(must(os.ReadFile("../../../docs/own-learner.md"))), code) {
		t.Error("own-learner.md differs from reinforce_test.go")
	}
}
