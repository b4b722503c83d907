package train_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/configs"
	_ "github.com/pounce/pounce/docs/pig/rules"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
)

// briefLearners are the settings of a short run of each.
var briefLearners = map[string]string{
	"qlearning": "budget.games=200", "td": "budget.games=600 optimizer.batch_size=32", "alphazero": "budget.games=600 optimizer.batch_size=16",
	"dqn": "budget.games=2000 optimizer.batch_size=32", "ppo": "budget.games=2000",
}

func callsHeads(t *testing.T, name string, game *env.Game) bool {
	t.Helper()
	start := game.Start(env.Rand(0))
	return must(must(agents.New(name, game)).NewPlayer().Move(env.Turn{State: start, Start: start, Rand: env.Rand(1)})) == 0
}

func TestEveryLearnerCallsTheLikelierSide(t *testing.T) {
	slow(t)
	for algorithm, settings := range briefLearners {
		for _, heads := range []int{30, 70} {
			t.Run(fmt.Sprint(algorithm, heads), func(t *testing.T) {
				t.Parallel()
				spec := fmt.Sprint("coin:heads=", heads)
				config := must(configs.Load(spec, strings.Fields("algorithm="+algorithm+" evaluation.games=400 "+settings)...))
				names := []string{must(train.Run(t.Context(), config, t.TempDir(), train.Options{Unrated: true})).Dir}
				if algorithm != "qlearning" {
					names = append(names, names[0]+":sims=16")
				}
				for _, name := range append(names, "mcts", "alphabeta:depth=1") {
					if callsHeads(t, name, must(env.Make(spec))) != (heads > 50) {
						t.Errorf("%s calls the other side", name)
					}
				}
			})
		}
	}
}

func TestNoAgentForeseesAFairCoin(t *testing.T) {
	game, names := must(env.Make("coin")), []string{"random", "mcts:sims=200", "alphabeta:depth=9"}
	for _, algorithm := range []string{"td", "alphazero"} {
		config := must(configs.Load("coin", "algorithm="+algorithm, "budget.games=64", "evaluation.games=1"))
		dir := must(train.Run(t.Context(), config, t.TempDir(), train.Options{Unrated: true})).Dir
		names = append(names, dir, dir+":sims=32", dir+":level=3")
	}
	for _, name := range names {
		agent := must(agents.New(name, game))
		result := must(eval.Match{Agent: agent, Opponent: agent, Games: 1000, Seed: 1}.Play(t.Context()))
		if math.Abs(result.Score-0.5) > 0.05 || result.High-result.Low > 0.07 {
			t.Errorf("%s: %+v", name, result)
		}
	}
}

func TestARunWithDiceRepeats(t *testing.T) {
	slow(t)
	for algorithm := range briefLearners {
		t.Run(algorithm, func(t *testing.T) {
			t.Parallel()
			config := func(workers string) configs.Config {
				return must(configs.Load("pig:goal=12", "algorithm="+algorithm, "budget.games=96", "selfplay.generation=32",
					"evaluation.every=32", "evaluation.games=2", "evaluation.duel=2", "selfplay.opponents=self,random", workers))
			}
			whole, dir := must(train.Run(t.Context(), config("workers=1"), t.TempDir(), train.Options{})), t.TempDir()
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			if _, err := train.Run(ctx, config("workers=3"), dir, train.Options{Inspect: func(float64, *models.Checkpoint) error { stop(); return nil }}); !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
			if resumed, _, err := resume(t, dir); err != nil || !bytes.Equal(read(resumed, store.LatestFile), read(whole, store.LatestFile)) {
				t.Errorf("a stopped run on three workers differs from a whole one on one (%v)", err)
			}
		})
	}
}

func TestBothGamesOfAPairGetTheSameDiceAndReplay(t *testing.T) {
	game := must(env.Make("pig"))
	rolls := map[string][]string{}
	for _, seat := range []env.Seat{0, 1} {
		must(eval.Match{Agent: must(agents.New("twenty", game)), Opponent: must(agents.New("random", game)), Seat: seat, Games: 1, Seed: 7, Record: func(played eval.Game) {
			_, turn, err := played.Replay()
			if err != nil || game.OutcomeName(turn.State.Outcome()) != played.Winner {
				t.Fatalf("%v does not replay: %v", played, err)
			}
			state := turn.Start.Clone()
			for _, action := range turn.Moves {
				if action.IsRoll() && state.ToMove() == 0 {
					rolls[played.Seat] = append(rolls[played.Seat], game.MoveName(action))
				}
				env.Apply(state, action)
			}
		}}.Play(t.Context()))
	}
	both := min(len(rolls["first"]), len(rolls["second"]))
	if both < 5 || !slices.Equal(rolls["first"][:both], rolls["second"][:both]) {
		t.Errorf("the first seat rolled %v", rolls)
	}
}
