package train_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
	"github.com/pounce/pounce/train/internal/selfplay"
	"github.com/pounce/pounce/train/learner"
)

func TestOpponentsAreDrawnByWeightAndTakeTheirOwnSeats(t *testing.T) {
	config := must(loadShared("quickstart", "selfplay.opponents=self*2,greedy,random*5"))
	opponents := must(must(selfplay.NewLineup(must(learner.NewSetup(config, "")))).NewOpponents(models.Checkpoint{}))
	const games = 8000
	var self, asCat int
	for game := range games {
		switch pairing := opponents.Pair(game); {
		case pairing.Opponent == nil:
			self++
		case pairing.Seat == 1:
			asCat++
		}
	}
	// greedy is always the cat, and random is so in half its games.
	if self < 1850 || self > 2150 || asCat < 2350 || asCat > 2650 {
		t.Errorf("of %d games, %d are self-play and %d as the cat, want 2000 and 2500", games, self, asCat)
	}
}

// The second seat loses this board, so all that it scores comes from the errors of smartguess.
// perfect does not look for them, and scores under half.
func TestABestResponseFindsAnOpponentsErrors(t *testing.T) {
	slow(t)
	for _, test := range []struct {
		algorithm, games string
		least            float64
	}{{"qlearning", "60000", 0.58}, {"alphazero", "6000", 0.33}} {
		summary := run(t, "quickstart", "game=dots:rows=2,cols=2", "algorithm="+test.algorithm, "budget.games="+test.games, "network.depth=1",
			"selfplay.seat=second", "selfplay.opponents=smartguess", "selfplay.epsilon=0.05", "selfplay.random_openings=0",
			"selfplay.discount=0.99", "search.value_range=0.05", "evaluation.games=400", "evaluation.every="+test.games)
		for _, result := range summary.Results {
			if result.Seat != "second" || result.Opponent == "smartguess" && result.Score < test.least {
				t.Errorf("%s: got %+v, want %v in the second seat", test.algorithm, result, test.least)
			}
		}
	}
}

func TestOpponentsAndBoardsKeepARunRepeatable(t *testing.T) {
	shared := []string{
		"game=dots:rows=2,cols=2", "budget.games=120", "selfplay.generation=3", "selfplay.opponents=self,past*2,smartguess", "evaluation.games=2",
		"evaluation.every=60", "network.width=4", "network.depth=1", "search.simulations=2", "optimizer.batch_size=16", "replay.positions=300",
	}
	const boards = "selfplay.boards=dots:rows=1,cols=2,dots:rows=2,cols=3"
	for _, own := range [][]string{
		{"algorithm=alphazero", boards}, {"algorithm=dqn", boards, "selfplay.seat=first"}, {"algorithm=ppo", boards}, {"algorithm=qlearning"}, {"algorithm=td"},
	} {
		whole := run(t, "quickstart", slices.Concat(shared, own, []string{"workers=1"})...)

		dir := t.TempDir()
		ctx, stop := context.WithCancel(t.Context())
		_, err := train.Run(ctx, must(loadShared("quickstart", slices.Concat(shared, own, []string{"workers=3"})...)), dir, train.Options{
			Inspect: func(share float64, _ *models.Checkpoint) error {
				if share > 0.6 {
					stop()
				}
				return nil
			},
		})
		stop()
		resumed, _, resumeErr := resume(t, dir)
		if !errors.Is(err, context.Canceled) || resumeErr != nil || !bytes.Equal(read(whole, "latest.safetensors"), read(resumed, "latest.safetensors")) {
			t.Errorf("%v: a stopped run on three workers differs from a whole one on one (%v, %v)", own, err, resumeErr)
		}

		for _, change := range []string{"selfplay.opponents=self,self*2,smartguess", "selfplay.boards=dots:rows=1,cols=2"} {
			if len(own) > 1 || strings.Contains(change, "opponents") {
				if bytes.Equal(read(whole, "latest.safetensors"), read(run(t, "quickstart", slices.Concat(shared, own, []string{change})...), "latest.safetensors")) {
					t.Errorf("%v: %s changes nothing", own, change)
				}
			}
		}
	}
}

func TestBoardsThatNoOneNetworkPlaysAreRefused(t *testing.T) {
	for _, overrides := range [][]string{{"selfplay.boards=circlecat:eats=1"}, {"selfplay.boards=circlecat:rows=7", "network.kind=mlp"}} {
		if _, err := trainBriefly(t, overrides...); err == nil || !strings.Contains(err.Error(), "selfplay.boards: a network for circlecat cannot play") {
			t.Errorf("%v: the error is %v", overrides, err)
		}
	}
}

func TestOpponentsThatCannotPlayAreRefused(t *testing.T) {
	for overrides, want := range map[string]string{
		"selfplay.seat=cat selfplay.opponents=greedy":         "greedy plays only cat, which is the seat being trained",
		"selfplay.opponents=gredy":                            `did you mean "greedy"`,
		"selfplay.opponents=3*self":                           "as in self*3",
		"evaluation.against=gredy":                            `evaluation.against: unknown agent "gredy": did you mean "greedy"?`,
		"game=circlecat:eats=1 selfplay.opponents=pretrained": "cannot play circlecat:eats=1",
	} {
		dir := filepath.Join(t.TempDir(), "run")
		_, err := train.Run(t.Context(), must(loadShared("quickstart", strings.Fields(overrides)...)), dir, train.Options{})
		if _, isUsage := errors.AsType[spec.Error](err); !isUsage || !strings.Contains(err.Error(), want) || store.Dir(dir).Holds("") {
			t.Errorf("%s: got %v, want %q and no directory", overrides, err, want)
		}
	}
}

func TestANetworkTakesTheShapeOfItsStartUnlessToldAnother(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config.yaml")
	must(0, os.WriteFile(path, []byte("game: circlecat\nstart_from: testdata/format2/pooling.safetensors"), 0o600))
	shape := func(overrides ...string) configs.Network {
		config := must(configs.Load(path, overrides...))
		return must(config.WithDefaults(train.StartDefaults(config))).Network
	}
	if got := shape(); got.Width != 16 || got.Depth != 1 || !got.Pooling {
		t.Errorf("got %+v, want 16 wide, 1 deep and pooled", got)
	}
	if got := shape("network.depth=3"); got.Width != 16 || got.Depth != 3 {
		t.Errorf("got %+v, want 16 wide and 3 deep", got)
	}
	path = "circlecat"
	if got := shape("start_from=testdata/format2/pooling.safetensors"); got.Depth != 1 {
		t.Errorf("got %+v, want the preset's depth to give way", got)
	}
}
