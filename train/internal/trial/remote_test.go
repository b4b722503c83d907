package trial

import "testing"

func TestWithNoAnswerTheCutoffsDecide(t *testing.T) {
	job := Job{Rungs: []Rung{{Cutoff: 0.5}}}.asking(t.Context())
	if job.Passes([]float64{0.4}) || !job.Passes([]float64{0.5}) {
		t.Error("want 0.4 stopped and 0.5 passed")
	}
}
