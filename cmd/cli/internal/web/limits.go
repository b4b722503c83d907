package web

import (
	"fmt"
	"time"
)

const (
	maxRequestSize = 128 << 10
	maxRecordSize  = 16 << 20
	maxRecordGames = 50_000
	maxMoves       = 5000

	maxSearches = 4
	// searchWait is long enough for a cancelled search to give up its place.
	searchWait = 2 * time.Second
	// maxOutlooks keeps the checks of starts, which nobody waits for, to one core.
	maxOutlooks = 1

	// The move limit is divided by these to give the solver's time for a position. An estimate
	// must fit in the rest, and a review judges at least two positions.
	hintShare, reviewShare = 2, 5

	maxNetworkSimulations = 5000
	// effortFactor bounds an option that maxEffort does not name, as a multiple of its default.
	effortFactor = 20
)

// maxEffort bounds the options of baselines.
var maxEffort = map[string]int{"sims": 100_000, "depth": 12, "memory": 256, "lines": 46}

// overloadError refuses a sound request for want of time or room.
type overloadError struct{ error }

var errBusy = overloadError{fmt.Errorf("%d searches are under way, which is the limit: try again in a moment", maxSearches)}

func (s *server) tooSlow() error {
	return overloadError{fmt.Errorf("the agent found no move within the limit of %s: lower its effort, or choose another", s.moveLimit)}
}

func (s *server) analysisTooSlow() error {
	return overloadError{fmt.Errorf("the position could not be judged within the limit of %s: try again, or try a smaller board", s.moveLimit)}
}
