package dqn

import (
	"math"
	"testing"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/dots"
	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/train/internal/neural"
)

// fixed gives every position the same advantages, and a value output of zero.
type fixed []float32

func (f fixed) Evaluate([]float32) (advantages, values []float32) { return f, []float32{0} }

func TestTargets(t *testing.T) {
	game, err := env.Make("dots:rows=1,cols=2")
	if err != nil {
		t.Fatal(err)
	}
	// The second seat closes the left box with the fourth move and so makes the fifth.
	twice := []uint16{0, 2, 4, 5, 1, 3, 6}
	// Here the first seat takes both boxes with the seventh.
	won := []uint16{0, 2, 4, 1, 3, 6, 5}
	// The online network likes the moves in the order 0, 2, 4, 5, 1, 3, 6, so its favourite is
	// always one that was just played. The target network would choose otherwise.
	online, target := fixed{7, 3, 6, 2, 5, 4, 1}, fixed{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6}
	for name, test := range map[string]struct {
		moves                   []uint16
		target, steps, explored int
		want                    float64
	}{
		"only legal moves of the next position": {twice, 0, 1, 0, -0.5 * math.Tanh(0.2)},
		"moving twice keeps the sign":           {twice, 3, 1, 0, 0.5 * math.Tanh(0.1)},
		"two steps":                             {twice, 0, 2, 0, 0.25 * math.Tanh(0.4)},
		"a random move cuts the return":         {twice, 0, 3, 1, -0.5 * math.Tanh(0.2)},
		"a draw":                                {[]uint16{0, 2, 4, 1, 5, 3, 6}, 6, 1, 0, 0},
		"a win":                                 {won, 6, 3, 0, 0.5},
		"a loss two moves on":                   {won, 5, 3, 0, -0.25},
		"truncation is no ending":               {twice[:2], 1, 3, 0, -0.5 * math.Tanh(0.4)},
	} {
		episode := &neural.Episode{Moves: test.moves}
		for ply := range test.moves {
			episode.Targets = append(episode.Targets, neural.Target{Ply: ply, Explored: ply == test.explored})
		}
		m := method{game: game, config: configs.Config{SelfPlay: configs.SelfPlay{Discount: 0.5}, DQN: configs.DQN{Steps: test.steps}}}
		examples := []models.Example{{Observation: make([]float32, game.ObservationSize())}}
		m.newCollator(online, target).Collate(examples, []neural.Sample{{Episode: episode, Start: game.Start(nil), Target: test.target}})
		if got := examples[0]; math.Abs(float64(got.Value)-test.want) > 1e-6 || got.Actions[0] != int(test.moves[test.target]) {
			t.Errorf("%s: action %d with target %v, want %v", name, got.Actions[0], got.Value, test.want)
		}
	}
}
