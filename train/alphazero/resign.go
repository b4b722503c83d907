package alphazero

import "github.com/pounce/pounce/env"

const (
	// One game in playedOut is never given up, so that endings are still learned.
	playedOut = 4
	// patience is how many searches running must agree.
	patience = 4
)

// resignation ends a game whose result the searches have stopped doubting.
type resignation struct {
	// threshold is zero in a game that is played out.
	threshold float32
	expected  env.Outcome
	searches  int
}

func newResignation(threshold float64, game int) resignation {
	if game%playedOut == 0 {
		return resignation{}
	}
	return resignation{threshold: float32(threshold)}
}

// observe takes the value that a search found for the seat to move.
func (r *resignation) observe(mover env.Seat, value float32) {
	expected := env.Ongoing
	switch {
	case r.threshold == 0:
	case value > r.threshold:
		expected = env.Win(mover)
	case value < -r.threshold:
		expected = env.Win(mover.Other())
	}
	if expected != r.expected {
		r.expected, r.searches = expected, 0
	}
	r.searches++
}

// outcome is the state's own, or else the one that has been conceded.
func (r *resignation) outcome(state env.State) env.Outcome {
	if state.Outcome() == env.Ongoing && r.searches >= patience {
		return r.expected
	}
	return state.Outcome()
}
