package train_test

import (
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/analysis"
	"github.com/pounce/pounce/train"
)

const allPositions = 5_000_000

func audit(t testing.TB, name, seat string, games, positions int) analysis.Findings {
	t.Helper()
	agent := must(agents.New(name, nil))
	return must(analysis.Audit{
		Agent: agent, Oracle: must(solver.NewOracle(agent.Game, solver.DefaultMegabytes, nil)), Seat: must(agent.Game.ParseSeat(seat)),
		Games: games, Seed: unseenSeed, Positions: positions,
	}.Run(t.Context()))
}

func winsEveryLine(t testing.TB, name, seat string) {
	t.Helper()
	if found := audit(t, name, seat, 100, allPositions); found.Verdict.Conclusion != analysis.Unbeaten || found.Verdict.Random || found.OwnLines.Mistakes > 0 {
		t.Errorf("as %s: %+v, and %d mistakes in its own lines", seat, found.Verdict, found.OwnLines.Mistakes)
	}
}

// keepsTheResult allows one mistake in a hundred decisive positions.
func keepsTheResult(t testing.TB, summary train.Summary) {
	t.Helper()
	for _, seat := range must(env.Make(summary.Game)).Seats {
		if own := audit(t, summary.Dir, seat, 3000, 1).OwnLines; own.Decisive < 100 || own.Share > 0.01 {
			t.Errorf("as %s: %d mistakes in %d decisive positions", seat, own.Mistakes, own.Decisive)
		}
	}
	if strings.HasPrefix(summary.Game, "circlecat") {
		beatsRandomInBothSeats(t, summary)
	}
}

// mastersDots needs values that keep their sign, since no seat wins without moving twice.
func mastersDots(t testing.TB, board, seat string, settings ...string) {
	t.Helper()
	summary := run(t, "dots", append([]string{
		"game=dots:" + board, "selfplay.opening_moves=8", "selfplay.epsilon=0.1", "selfplay.generation=32",
		"network.depth=1", "optimizer.batch_size=64", "optimizer.shards=1", "evaluation.every=100000", "search.solve=0",
	}, settings...)...)
	winsEveryLine(t, summary.Dir, seat)
}

func TestEveryLearnerMastersSmallDots(t *testing.T) {
	t.Run("qlearning", func(t *testing.T) {
		mastersDots(t, "rows=2,cols=2", "first", "algorithm=qlearning", "budget.games=50000")
	})
	for algorithm, games := range map[string]string{"alphazero": "3000", "dqn": "4000", "ppo": "6000"} {
		t.Run(algorithm, func(t *testing.T) {
			slow(t)
			mastersDots(t, "rows=1,cols=3", "second", "algorithm="+algorithm, "budget.games="+games, "network.width=16")
		})
	}
}

func TestTablesWinEveryLine(t *testing.T) {
	t.Run("catsmouse-q", func(t *testing.T) {
		winsEveryLine(t, run(t, "catsmouse-q", "game=catsmouse:size=6", "budget.games=30000").Dir, "mouse")
	})
	t.Run("dots-q", func(t *testing.T) {
		winsEveryLine(t, run(t, "dots-q", "game=dots:rows=1,cols=3", "budget.games=10000").Dir, "second")
	})
}

func TestTablesKeepTheResult(t *testing.T) {
	for preset, smaller := range map[string][]string{
		"dara-q":      {"game=dara:rows=3,cols=3,pieces=3,quiet=6", "budget.games=60000"},
		"circlecat-q": {"game=circlecat:rows=4,cols=4,blocks=8", "budget.games=600000"},
	} {
		t.Run(preset, func(t *testing.T) {
			slow(t)
			keepsTheResult(t, run(t, preset, smaller...))
		})
	}
}

func TestDQNLearnsAgainstAFixedOpponent(t *testing.T) {
	slow(t)
	const game = "dots:rows=2,cols=2"
	summary := run(t, "dara-dqn", "game="+game, "selfplay.opponents=smartguess", "budget.games=16000", "network.width=16", "optimizer.learning_rate=0.005", "optimizer.batch_size=32")
	for _, seat := range []string{"first", "second"} {
		learned, random := match(t, game, summary.Dir, "smartguess", seat, 1000), match(t, game, "random", "smartguess", seat, 1000)
		if learned.Low < random.High+0.2 {
			t.Errorf("as %s: %.2f, and random scores %.2f", seat, learned.Score, random.Score)
		}
	}
}
