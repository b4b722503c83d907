package integration

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/pounce/pounce/configs"
	"github.com/pounce/pounce/train"
)

// noise is the share of its figure in docs/benchmarks.md that a ratio may fall to.
const noise = 0.7

// compare times two sides in turns, so that a change in the machine's speed falls on both. With
// -short it takes a third of the rounds, which are too few to judge by.
func compare(b *testing.B, name string, rounds int, ours, theirs func() float64, published float64) {
	if testing.Short() {
		rounds = max(1, rounds/3)
	}
	ratios := make([]float64, rounds)
	for round := range ratios {
		ratios[round] = ours() / theirs()
	}
	slices.Sort(ratios)
	median := ratios[rounds/2]
	b.ReportMetric(0, "ns/op")
	b.Logf("%s: a median of %.2f times, from %.2f to %.2f", name, median, ratios[0], ratios[rounds-1])
	if median < noise*published && !testing.Short() {
		b.Errorf("%s has fallen from the published %.2f", name, published)
	}
}

// timer returns a function that measures the samples a second of run, over a fifth of a second.
func timer(samples int, run func()) func() float64 {
	return func() float64 {
		run()
		start, runs := time.Now(), 0
		for ; time.Since(start) < time.Second/5; runs++ {
			run()
		}
		return float64(samples*runs) / time.Since(start).Seconds()
	}
}

// byKernel is a ratio that depends on the processor: the published one with VNNI, and the least without.
type byKernel struct{ avx512, avx2 float64 }

// here is 0, which every ratio passes, where no figure is published for this processor.
func (k byKernel) here() float64 {
	switch {
	case cpu.X86.HasAVX512VNNI:
		return k.avx512
	case cpu.X86.HasAVX2:
		return k.avx2
	}
	return 0
}

// BenchmarkWorkers compares a whole run on two cores with the same run on one. One round takes minutes.
func BenchmarkWorkers(b *testing.B) {
	if runtime.GOMAXPROCS(0) < 2 {
		b.Skip("it needs two cores")
	}
	games := "2000"
	if testing.Short() {
		games = "32"
	}
	speed := func(workers string) func() float64 {
		config := must(configs.Load("circlecat", "budget.games="+games, "evaluation.games=100", "workers="+workers))
		return func() float64 { return 1 / must(train.Run(b.Context(), config, b.TempDir(), train.Options{})).Seconds }
	}
	compare(b, "two workers", 1, speed("2"), speed("1"), 2.1)
}
