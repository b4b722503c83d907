package eval

import (
	"context"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/agents/policy"
	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/eval/internal/arena"
)

// BenchmarkPerfectWinsWhatItCan plays 200 winnable starts of the real board in each seat.
func BenchmarkPerfectWinsWhatItCan(b *testing.B) {
	game := must(env.Make("circlecat"))
	for seat := range env.Seat(2) {
		played, wins := 0, 0
		results := arena.InOrder(b.Context(), 1_000_000, 0, func(ctx context.Context, _, index int) (*Result, error) {
			start := arena.DrawStart(game, 1, index)
			prover := must(solver.NewProver(game, env.ProverSettings{Megabytes: solver.DefaultMegabytes, NewGuide: policy.PretrainedGuide(game)}))
			if answer, err := prover.Solve(ctx, start, env.Question{OutcomeOnly: true}); err != nil || answer.Outcome != env.Win(seat) {
				return nil, err
			}
			fixed := must(env.Make(game.SpecOf(start)))
			match := Match{Agent: must(agents.New("perfect", fixed)), Opponent: must(agents.New("pretrained:sims=64", fixed)), Seat: seat, Games: 1, Workers: 1}
			result, err := match.Play(ctx)
			return &result, err
		})
		for result, err := range results {
			if must(result, err) != nil {
				played, wins = played+1, wins+result.Wins
			}
			if played == 200 {
				break
			}
		}
		b.ReportMetric(float64(wins), game.Seats[seat]+"-wins")
		if wins != 200 {
			b.Errorf("as %s it won %d of %d", game.Seats[seat], wins, played)
		}
	}
}
