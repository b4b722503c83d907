package train_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval"
	"github.com/pounce/pounce/eval/analysis"
	"github.com/pounce/pounce/eval/study"
)

// measure scores an agent, and returns the score with its interval and the size of its sample.
type measure struct {
	name  string
	score func(b *testing.B, agent string) (score study.Score, size int)
}

// versus plays in one seat, or half the games in each, with the openings of pounce eval.
func versus(opponent, seat string, games int) measure { return versusOn("", opponent, seat, games) }

// versusOn takes an empty board for the agent's own.
func versusOn(board, opponent, seat string, games int) measure {
	return measure{strings.TrimSpace(seat + " v " + opponent + " " + board), func(b *testing.B, name string) (study.Score, int) {
		var game *env.Game
		if board != "" {
			game = must(env.Make(board))
		}
		agent := must(agents.New(name, game))
		options := eval.Options{Games: games / 2, Seed: unseenSeed}.WithFairOpenings(agent.Game)
		if seat != "" {
			options.Games, options.Seats = games, []env.Seat{must(agent.Game.ParseSeat(seat))}
		}
		if opponent == "perfect" {
			options.Openings = 0
		}
		var seats []study.Score
		for _, result := range must(eval.Against(b.Context(), agent, []*agents.Agent{must(agents.New(opponent, agent.Game))}, options)) {
			seats = append(seats, study.Score{Score: result.Score, Low: result.Low, High: result.High})
		}
		return study.Mean(seats), games
	}}
}

// resultKept samples games that are random in both seats.
var resultKept = measure{"result kept in decisive positions", func(b *testing.B, agent string) (study.Score, int) {
	var seats []study.Score
	decisive := 0
	for _, seat := range must(agents.New(agent, nil)).Game.Seats {
		lost := audit(b, agent, seat, 500, 1).RandomLines
		seats, decisive = append(seats, study.Score{Score: 1 - lost.Share, Low: 1 - lost.High, High: 1 - lost.Low}), decisive+lost.Decisive
	}
	return study.Mean(seats), decisive
}}

var everyLine = measure{"cats win every line", func(b *testing.B, agent string) (score study.Score, _ int) {
	verdict := audit(b, agent, "cats", 1, allPositions).Verdict
	if verdict.Conclusion == analysis.Unbeaten {
		score = study.Score{Score: 1, Low: 1, High: 1}
	}
	return score, verdict.Positions
}}

func (m measure) report(b *testing.B, label, agent string) study.Score {
	got, size := m.score(b, agent)
	fmt.Printf("%s, %s: %.2f%% (%.1f to %.1f) of %d\n", label, m.name, 100*got.Score, 100*got.Low, 100*got.High, size)
	return got
}

// winnable is the share that the agent wins against perfect, of the starts that can be won.
func winnable(board, seat string, starts int) measure {
	return measure{fmt.Sprintf("winnable starts of %s that the %s wins v perfect", board, seat), func(b *testing.B, name string) (study.Score, int) {
		game := must(env.Make(board))
		own, lost := must(game.ParseSeat(seat)), []string(nil)
		wins := must(eval.Match{
			Agent: must(agents.New(name, game)), Opponent: must(agents.New("perfect", game)), Seat: own, Games: starts, Seed: unseenSeed,
			Record: func(played eval.Game) {
				if played.Winner != seat {
					lost = append(lost, played.Start)
				}
			},
		}.Play(b.Context())).Wins
		prover := must(solver.NewProver(game, env.ProverSettings{Megabytes: solver.DefaultMegabytes, NewGuide: policy.PretrainedGuide(game)}))
		chances := wins
		for _, start := range lost {
			if must(prover.Solve(b.Context(), must(env.Make(start)).Start(env.Rand(0)), env.Question{OutcomeOnly: true})).Outcome == env.Win(own) {
				chances++
			}
		}
		return shareOf(wins, chances), chances
	}}
}

// beaten is the share of the first seat's winnable starts from which audit finds a line that beats the agent.
func beaten(starts, positions int) measure {
	return measure{fmt.Sprintf("starts with a beating line within %d positions", positions), func(b *testing.B, name string) (study.Score, int) {
		agent := must(agents.New(name, nil))
		oracle := must(solver.NewOracle(agent.Game, solver.DefaultMegabytes, policy.PretrainedGuide(agent.Game)))
		findings := must(analysis.Audit{Agent: agent, Oracle: oracle, Games: 1, Seed: unseenSeed, Starts: starts, Positions: positions}.Run(b.Context()))
		return shareOf(findings.Verdict.BeatenStarts, starts), starts
	}}
}

// shareOf has the interval of pounce eval.
func shareOf(some, all int) study.Score {
	size := float64(all) + 1.96*1.96
	centre := (float64(some) + 1.96*1.96/2) / size
	radius := 1.96 * math.Sqrt(centre*(1-centre)/size)
	return study.Score{Score: float64(some) / float64(all), Low: max(0, centre-radius), High: min(1, centre+radius)}
}
