package env_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

func wantSpecError(t *testing.T, err error, want string) {
	t.Helper()
	if !errors.As(err, new(spec.Error)) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a spec.Error with %q", err, want)
	}
}

func TestReplayLeavesTheStartUnchanged(t *testing.T) {
	start := new(race)
	turn, err := raceGame.Replay(start, "keep", " PASS")
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(turn.Moves, []env.Action{keep, pass}) || turn.State.String() != "2" || turn.State.ToMove() != 1 {
		t.Errorf("got %+v, want the turn after keep and pass", turn)
	}
	if turn.Start != env.State(start) || *start != (race{}) {
		t.Errorf("got the start %v, want the one given, unchanged", turn.Start)
	}
}

func TestReplayNumbersTheWrongMove(t *testing.T) {
	_, err := raceGame.Replay(new(race), "keep", "never")
	wantSpecError(t, err, "move 2: never is not legal now")
	_, err = raceGame.Replay(new(race), "resign", "keep")
	if !errors.Is(err, env.ErrGameOver) {
		t.Errorf("got %v, want ErrGameOver", err)
	}
}

func TestOnlyReplayTypedTakesShortMoves(t *testing.T) {
	game := makeGame(t, "catsmouse:size=4")
	start := game.Start(env.Rand(0))
	turn, err := game.ReplayTyped(start, "c2", "a4b3")
	if got := game.MoveNames(turn.Moves); err != nil || !slices.Equal(got, []string{"b1-c2", "a4-b3"}) {
		t.Errorf("got %v, %v; want b1-c2 a4-b3", got, err)
	}
	_, err = game.Replay(start, "c2")
	wantSpecError(t, err, "move 1")
}

func TestParsePositionTidiesTheLine(t *testing.T) {
	state, err := makeGame(t, "catsmouse:size=4").ParsePosition(" Cats=C4+a4\tmouse=ｃ２  TO_MOVE=cats\n")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := state.(env.Keyed).Position(), "mouse=c2 to_move=cats cats=a4+c4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestParsePositionSaysWhatIsWrong(t *testing.T) {
	game := makeGame(t, "catsmouse:size=4")
	_, err := game.ParsePosition("mouse=b1")
	wantSpecError(t, err, `position: to_move is missing; a position is written like "mouse=b1 to_move=mouse cats=a4+c4"`)
	_, err = game.ParsePosition(strings.Repeat(" ", 1<<20))
	wantSpecError(t, err, "the limit is")
	_, err = raceGame.ParsePosition("0")
	wantSpecError(t, err, "not env.Readable")
}
