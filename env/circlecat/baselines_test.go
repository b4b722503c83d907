package circlecat

import (
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
)

func playerNamed(game *env.Game, name string) env.Player {
	index := slices.IndexFunc(baselines, func(b env.Baseline) bool { return b.Name == name })
	return baselines[index].New(game, nil)
}

// blockerShare is the blocker's share of wins.
func blockerShare(t *testing.T, options, blocker, cat string, games int) float64 {
	game := makeGame(t, "circlecat:"+options)
	players := [2]env.Player{blockerSeat: playerNamed(game, blocker), catSeat: playerNamed(game, cat)}
	wins := 0
	for seed := range uint64(games) {
		rng := env.Rand(seed)
		s := game.Start(rng)
		for s.Outcome() == env.Ongoing {
			action, err := players[s.ToMove()].Move(env.Turn{State: s, Rand: rng})
			if err != nil {
				t.Fatal(err)
			}
			s.Play(action)
		}
		if s.Outcome() == env.Win(blockerSeat) {
			wins++
		}
	}
	share := float64(wins) / float64(games)
	t.Logf("%q: %s wins %.1f%% of %d games against %s", options, blocker, 100*share, games, cat)
	return share
}

func TestBaselinesAreNoStrawMen(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	againstGreedy := blockerShare(t, "", "circle", "greedy", 1000)
	if againstGreedy < 0.7 {
		t.Error("circle should beat greedy in at least 70% of games")
	}
	if blockerShare(t, "", "circle", "lookahead", 400) > againstGreedy-0.15 {
		t.Error("lookahead should escape circle at least 15 points more often than greedy does")
	}
	if blockerShare(t, "", "circle", "twodistance", 400) > 0.25 {
		t.Error("twodistance should escape circle in at least 75% of games")
	}
	if blockerShare(t, "", "guard", "greedy", 400) > 0.1 {
		t.Error("greedy should escape guard in at least 90% of games")
	}
}

func TestBaselinesKeepTheirOrderInTheVariants(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	for _, options := range []string{"cat=e6+g6,blocks=20", "eats=1,blocks=20", "cat=e6+g6,eats=1,blocks=35"} {
		share := func(blocker, cat string) float64 { return blockerShare(t, options, blocker, cat, 200) }
		againstGreedy := share("circle", "greedy")
		if againstGreedy < share("guard", "greedy")+0.4 {
			t.Errorf("%s: circle should beat greedy at least 40 points more often than guard does", options)
		}
		for _, cat := range []string{"lookahead", "twodistance"} {
			if share("circle", cat) > againstGreedy-0.1 {
				t.Errorf("%s: %s should escape circle at least 10 points more often than greedy does", options, cat)
			}
		}
	}
}

func TestBaselinesFindTheOnlyGoodMove(t *testing.T) {
	const small = "circlecat:rows=5,cols=5,"
	for _, test := range []struct {
		why, spec, want string
		players         []string
	}{
		{"a win is taken", small + "cat=b3,blocked=a2+b2+a3+c3+a4", "b4", []string{"guard", "circle"}},
		{"an exit is shut", small + "cat=b3,blocked=a2+a4", "a3", []string{"guard", "circle"}},
		{"an exit is taken", small + "first=cat,cat=b3,blocked=a2+a4", "a3", []string{"greedy", "lookahead", "twodistance"}},
		{"the nearest exit lures", "circlecat:rows=7,cols=9,first=cat,cat=c4,blocked=c3+d3+c5+d5+b3+b5", "b4", []string{"greedy"}},
		{"a dead end is seen", "circlecat:rows=7,cols=9,first=cat,cat=c4,blocked=c3+d3+c5+d5+b3+b5", "d4", []string{"lookahead", "twodistance"}},
		{"the last free cat is shut in", "circlecat:rows=5,cols=7,cat=b3+f3,blocked=a2+b2+a3+c3+a4+b4+e2+f2+e3+e4+f4", "g3", []string{"guard", "circle"}},
		{"the second cat's exit is shut", "circlecat:rows=7,cols=7,cat=d4+f5,blocked=f4+f6", "g5", []string{"guard", "circle"}},
		{"the nearer cat runs", "circlecat:rows=7,cols=7,first=cat,cat=d4+f5,blocks=0", "f5-g5", []string{"greedy", "lookahead", "twodistance"}},
		{"a second wall is finished", small + "eats=1,blocked=b2+c2+b3+d3+b4+c4+b1+c1+d1+a2+d2+a3+a4+d4+b5+c5+d5", "e3", []string{"guard", "circle"}},
		{"an exit is eaten", small + "first=cat,eats=1,cat=b3,blocked=a2+a3+a4+b2+b4", "a2 a3 a4", []string{"greedy", "lookahead", "twodistance"}},
		{"an eat is saved", small + "first=cat,eats=1,cat=b3,blocked=a2+a4", "a3", []string{"greedy", "lookahead", "twodistance"}},
	} {
		game := makeGame(t, test.spec)
		for _, name := range test.players {
			for seed := range uint64(10) {
				turn := env.Turn{State: game.Start(nil), Rand: env.Rand(seed)}
				action, err := playerNamed(game, name).Move(turn)
				if err != nil || !slices.Contains(strings.Fields(test.want), game.Moves[action]) {
					t.Fatalf("%s: %s plays %s (%v), want %s\n%s", test.why, name, game.Moves[action], err, test.want, turn.State)
				}
			}
		}
	}
}

func TestBaselineRefusesTheOtherSeat(t *testing.T) {
	game, rng := makeGame(t, "circlecat"), env.Rand(1)
	if _, err := playerNamed(game, "greedy").Move(env.Turn{State: game.Start(rng), Rand: rng}); err == nil {
		t.Error("greedy moved for the blocker")
	}
}

// canCut says whether blocking that many of the cells, or fewer, cuts the cat off.
func canCut(s state, cells []spot, count int) bool {
	if !s.board.leadsOut(&s.open, &s.cats) {
		return true
	}
	for i := 0; count > 0 && i < len(cells); i++ {
		blocked := s
		blocked.open.remove(cells[i])
		if canCut(blocked, cells[i+1:], count-1) {
			return true
		}
	}
	return false
}

func TestCutsAreSmallest(t *testing.T) {
	game, rng := makeGame(t, "circlecat:rows=7,cols=7,blocks=16-24"), env.Rand(1)
	for range 200 {
		s := game.Start(rng).(*state)
		b, ring, free := s.board, s.besideCats(), s.free()
		f := flow{board: b, outside: free}
		b.subtract(&f.outside, &ring)
		cut := f.smallestCut(&ring)
		holes := slices.Collect(b.each(&cut))
		if !canCut(*s, holes, len(holes)) || canCut(*s, slices.Collect(b.each(&free)), len(holes)-1) {
			t.Fatalf("these %d holes are not a smallest cut\n%s", len(holes), s)
		}
	}
}
