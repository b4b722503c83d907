package train_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/models/store"
	"github.com/pounce/pounce/train"
)

func TestAdviceFollowsTheRun(t *testing.T) {
	findings := []string{"still rising", "level for the last half", "of its last games, so", "cut off", "were drawn", "does not cover", "beat random", "cannot see"}
	for name, c := range map[string]struct {
		settings string
		want     []string
	}{
		"rising":    {"game=dara:rows=4,cols=4,pieces=5 algorithm=td budget.games=1280 evaluation.every=320", []string{"still rising"}},
		"level":     {"game=dots:rows=1,cols=3 algorithm=qlearning budget.games=40000 evaluation.every=10000 evaluation.games=1000", []string{"level for the last half"}},
		"one seat":  {"game=circlecat:rows=4,cols=4,blocks=0 algorithm=qlearning budget.games=20000", []string{"of its last games, so", "beat random"}},
		"cut off":   {"game=dara algorithm=td budget.games=64 selfplay.max_moves=10 optimizer.batch_size=64 optimizer.shards=4", []string{"cut off", "beat random"}},
		"drawn":     {"game=dara:quiet=1,pieces=3 algorithm=td budget.games=200 optimizer.batch_size=64", []string{"were drawn", "beat random"}},
		"blind":     {"game=blind algorithm=td budget.games=200 optimizer.batch_size=64", []string{"cannot see"}},
		"uncovered": {"game=dots algorithm=qlearning budget.games=500", []string{"does not cover"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config, err := configs.Parse([]byte("seed: 1"), strings.Fields(c.settings)...)
			if err != nil {
				t.Fatal(err)
			}
			summary, err := train.Run(t.Context(), config, t.TempDir(), train.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for _, finding := range findings {
				has := slices.ContainsFunc(summary.Advice, func(a eval.Advice) bool { return strings.Contains(a.Finding, finding) })
				if has != slices.Contains(c.want, finding) {
					t.Errorf("%q is %t in %+v", finding, has, summary.Advice)
				}
			}
			for _, advice := range summary.Advice {
				checkTrains(t, advice.Command)
			}
			if kept, err := eval.ReadFindings(store.Dir(summary.Dir)); err != nil || !kept.Done || !slices.Equal(kept.Advice, summary.Advice) || !slices.Equal(kept.Warnings, summary.Warnings) {
				t.Errorf("kept %+v, %v", kept, err)
			}
		})
	}
}

// checkTrains loads the settings of a command that begins a new run.
func checkTrains(t *testing.T, command string) {
	t.Helper()
	words, err := shellquote.Split(command)
	if err != nil || words[0] != "pounce" {
		t.Fatalf("%q: %v", command, err)
	}
	if words[1] == "train" && words[2] != "--resume" {
		if _, err := configs.Load(words[2], slices.DeleteFunc(words[3:], func(word string) bool { return word == "--set" })...); err != nil {
			t.Errorf("%q: %v", command, err)
		}
	}
}

// blind is breakthrough with nothing to see.
type blind struct{ breakthrough }

func (b *blind) Observe(dst []float32)    { clear(dst) }
func (b *blind) Clone() env.State         { return new(*b) }
func (b *blind) CopyFrom(other env.State) { *b = *other.(*blind) }

func init() {
	env.Register(env.Definition{Name: "blind", New: func(*spec.Values) (*env.Game, error) {
		game := breakthroughGame()
		start := game.Start
		game.Start = func(rng *rand.Rand) env.State { return &blind{*start(rng).(*breakthrough)} }
		return game, nil
	}})
}
