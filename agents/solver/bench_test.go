package solver_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/pounce/pounce/agents/solver"
	"github.com/pounce/pounce/env"
)

// BenchmarkDefaultStarts proves 1,000 starts of Circle the Cat, each with a new prover on all cores.
func BenchmarkDefaultStarts(b *testing.B) {
	const starts = 1000
	game := must(env.Make("circlecat"))
	var finding, checking, slowest time.Duration
	var wins, positions int
	var peak uint64
	for seed := range uint64(starts) {
		state, began := game.Start(env.Rand(seed)), time.Now()
		prover := pretrainedProver(game, runtime.GOMAXPROCS(0))
		answer := must(prover.Solve(b.Context(), state, env.Question{OutcomeOnly: true}))
		finding, slowest, positions = finding+time.Since(began), max(slowest, time.Since(began)), positions+answer.Positions
		if solver.ResultOf(answer.Outcome, 0) == solver.Win {
			wins++
		}
		var proof strings.Builder
		must(0, prover.Prove(b.Context(), state, answer.Claim, &proof))
		began = time.Now()
		must(0, game.Exact.Check(state, answer.Claim, strings.Lines(proof.String())))
		checking += time.Since(began)
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		peak = max(peak, memory.Sys)
	}
	b.ReportMetric(finding.Seconds(), "s-finding")
	b.ReportMetric(slowest.Seconds(), "s-slowest")
	b.ReportMetric(checking.Seconds(), "s-checking")
	b.ReportMetric(float64(positions)/starts, "positions/start")
	b.ReportMetric(float64(wins), "blocker-wins")
	b.ReportMetric(float64(peak>>20), "MB")
}
