package circlecat

import (
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

func TestBadOptionsNameTheCause(t *testing.T) {
	for options, want := range map[string]string{
		"rows=2":                         "from 3 to 26",
		"cols=27,cat=f6":                 "cols=27",
		"first=dog":                      "blocker or cat",
		"cat=a3":                         "on the edge",
		"cat=z9":                         "not on the 11x11 board",
		"blocks=3,blocked=a1":            "both given",
		"blocked=f6":                     "the cat's cell",
		"blocked=a1+b2+a1":               "a1 is listed twice",
		"blocked=a1+":                    "not a cell",
		"blocked=f5+g5+e6+g6+f7+g7":      "cut off at the start",
		"blocks=61":                      "at most 60",
		"blocks=4-61":                    "at most 60",
		"blocks=9-4":                     "write 4-9",
		"blocks=-1":                      "must be a count",
		"blocks=1--2":                    "must be a count",
		"cat=e6+g6+e6":                   "e6 is listed twice",
		"cat=e6+k6":                      "k6 is on the edge",
		"cat=e6+":                        "not a cell",
		"cat=b2+c2+d2+e2+f2+g2+h2+i2+j2": "at most 8",
		"cat=e6+g6,blocked=g6":           "a cat's cell",
		"rows=3,cols=4,cat=b2+c2,blocked=b1+c1+d1+a2+d2+b3+c3+d3": "all the cats are cut off",
		"rows=3,cols=3,eats=1,blocked=a1+b1+c1+a2+c2+a3+b3+c3":    "no cell for its first move",
		"eats=10":     "from 0 to 9",
		"eats=-1":     "from 0 to 9",
		"blocks=some": "must be a count",
	} {
		if _, err := env.Make("circlecat:" + options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", options, err, want)
		}
	}
}

// blockRange returns the least and greatest number of blocks among many starts.
func blockRange(game *env.Game) [2]int {
	rng, fewest, most := env.Rand(1), maxSpots, 0
	for range 1000 {
		s := game.Start(rng).(*state)
		count := s.board.cells - s.board.countShared(&s.open, &s.open)
		fewest, most = min(fewest, count), max(most, count)
	}
	return [2]int{fewest, most}
}

func TestBlockCounts(t *testing.T) {
	for options, want := range map[string][2]int{
		"": {8, 8}, "blocks=4-25": {4, 25}, "blocks=60": {60, 60}, "blocks=0": {0, 0}, "rows=3,cols=3": {4, 4},
	} {
		if got := blockRange(makeGame(t, "circlecat:"+options)); got != want {
			t.Errorf("%q: %v blocks, want %v", options, got, want)
		}
	}
}

func TestHandicap(t *testing.T) {
	for options, most := range map[string][3]int{
		"": {12, 31, 51}, "blocks=0": {12, 31, 51}, "blocks=4-36": {54, 54, 54}, "blocks=50": {60, 60, 60},
	} {
		game := makeGame(t, "circlecat:"+options)
		for i, help := range []float64{0, 0.5, 1} {
			if got := blockRange(game.WithHelp(help)); got != [2]int{0, most[i]} {
				t.Errorf("%q with help %v: %v blocks, want 0 to %d", options, help, got, most[i])
			}
		}
	}
	if makeGame(t, "circlecat:blocked=a1").Handicap != nil {
		t.Error("an exact layout has a handicap")
	}
}
