package selfplay

import (
	"slices"
	"testing"
)

func TestHistorySpansTheRunEvenly(t *testing.T) {
	var h History
	for generation := range 100 {
		h.add([]float32{float32(generation)})
	}
	if got := slices.Concat(h.Snapshots...); !slices.Equal(got, []float32{0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96}) {
		t.Errorf("it holds generations %v", got)
	}
}
