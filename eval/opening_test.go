package eval

import (
	"reflect"
	"slices"
	"testing"

	"github.com/pounce/pounce/agents"
	"github.com/pounce/pounce/env"
	_ "github.com/pounce/pounce/env/catsmouse"
)

// firstLegal is a deterministic player.
type firstLegal struct{}

func (firstLegal) Move(turn env.Turn) (env.Action, error) { return turn.State.Legal(nil)[0], nil }

func TestOpeningLength(t *testing.T) {
	for game, want := range map[string]int{smallBoard: 0, "toss": 0, "circlecat:blocks=0": 4, "dots": 4, "dots:rows=1,cols=1": 2} {
		if got := openingLength(agent(t, "random", game).Game); got != want {
			t.Errorf("%s: got %d, want %d", game, got, want)
		}
	}
}

func TestOpeningsNeverEndTheGame(t *testing.T) {
	_, games := recorded(t, "dots:rows=1,cols=1", []string{"random"}, Options{Games: 10, Openings: maxOpenings})
	for _, game := range games {
		if game.Opening != 3 || len(game.Moves) != 4 {
			t.Errorf("got %+v", game)
		}
	}
}

func TestFairOpeningsVaryGamesAndLoseNoneForPerfect(t *testing.T) {
	for game, seat := range map[string]env.Seat{"catsmouse": 1, "catsmouse:size=6": 0, "dots:rows=2,cols=2": 0, "dots:rows=2,cols=3": 1} {
		perfect := agent(t, "perfect", game)
		first := agents.FromPlayer("first", perfect.Game, func() env.Player { return firstLegal{} })
		options := Options{Games: 400, Seed: 5}.WithFairOpenings(perfect.Game)
		if got := play(t, options.match(perfect, perfect, seat)); got.Wins != 400 {
			t.Errorf("%s: perfect has %+v in the seat that wins by force", game, got)
		}
		if got := play(t, options.match(first, first, 0)); got.DistinctGames < 360 {
			t.Errorf("%s: %d of 400 games differ", game, got.DistinctGames)
		}
		options.Fair = false
		if got := play(t, options.match(perfect, perfect, seat)); got.Wins == 400 {
			t.Errorf("%s: no random opening is lost, so this shows nothing", game)
		}
	}
}

func TestWithNoOpeningsGamesRepeat(t *testing.T) {
	first := agents.FromPlayer("first", agent(t, "random", "dots").Game, func() env.Player { return firstLegal{} })
	if got := play(t, Match{Agent: first, Opponent: first, Games: 400}); got.DistinctGames != 1 || !got.Repetitive() {
		t.Errorf("got %+v", got)
	}
}

// Six random lines seldom decide 5×5 dots, but forty do, by the boxes that they give away.
func TestPlayoutsRefuseALopsidedOpening(t *testing.T) {
	game := agent(t, "random", "dots:rows=5,cols=5").Game
	judge, err := judgeOf(t.Context(), game)
	if err != nil || judge.exact {
		t.Fatalf("got %+v and %v", judge, err)
	}
	short, lopsided := 0, 0
	for rng := env.Rand(1); lopsided < 20; {
		state := judge.start.Clone()
		if line := playOpening(state, 50, rng); max(state.(env.Scored).Lead(), -state.(env.Scored).Lead()) >= 9 {
			if lopsided++; judge.isFair(t.Context(), line, state) {
				t.Errorf("this is called fair:\n%s", state)
			}
			if state = judge.start.Clone(); judge.isFair(t.Context(), playOpening(state, 6, rng), state) {
				short++
			}
		}
	}
	if short < 16 {
		t.Errorf("only %d of 20 short openings are fair", short)
	}
}

func TestBothSeatsMeetTheSameFairOpeningsOnAnyWorkers(t *testing.T) {
	const game, count = "dots:rows=2,cols=2", 300
	options := Options{Games: count, Workers: 1}.WithFairOpenings(agent(t, "random", game).Game)
	results, games := recorded(t, game, []string{"smartguess", "random"}, options)
	options.Workers = 5
	if _, again := recorded(t, game, []string{"smartguess", "random"}, options); !reflect.DeepEqual(games, again) {
		t.Error("the games depend on the workers")
	}
	for i, a := range games[:count] {
		if b := games[2*count+i]; !slices.Equal(a.Moves[:a.Opening], b.Moves[:b.Opening]) {
			t.Fatalf("%+v and %+v open differently", a, b)
		}
	}
	if pair := Paired(results); len(pair) != 2 || pair[0].Games != 2*count || pair[0].Wins != results[0].Wins+results[2].Wins ||
		pair[0].Low >= pair[0].Score || pair[0].High-pair[0].Low >= max(results[0].High-results[0].Low, results[2].High-results[2].Low) {
		t.Errorf("%+v are paired as %+v", results, pair)
	}
}
