package circlecat

import (
	"math/rand/v2"
	"testing"
)

func TestSensibleAndReducedMovesKeepTheWinner(t *testing.T) {
	eachCrowded(t, 150, func(s state, truth bruteForce, _ *rand.Rand) {
		isCat, moverWins := s.toMove == catSeat, false
		for _, action := range s.Sensible(nil) {
			next := s
			next.PlayReduced(action)
			moverWins = moverWins || truth.catWins(next) == isCat
		}
		if moverWins != (truth.catWins(s) == isCat) {
			t.Fatalf("the winner changes in\n%s", &s)
		}
	})
}
