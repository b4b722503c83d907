package eval

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/pounce/pounce/env/spec"
	"github.com/pounce/pounce/eval/record"
)

func TestARecordReadsBackAndReplays(t *testing.T) {
	_, games := recorded(t, "dots:rows=2,cols=2", []string{"smartguess", "random"}, Options{Games: 2, Openings: 1})
	for format, recorder := range map[string]func(io.Writer) func(Game) error{"JSON": JSONRecorder, "CSV": CSVRecorder} {
		var file bytes.Buffer
		write := recorder(&file)
		for i := range games {
			games[i].Clock = record.Clock{}
			if err := write(games[i]); err != nil {
				t.Fatal(err)
			}
		}
		read, err := record.Read(&file, len(games))
		if err != nil || !reflect.DeepEqual(read, games) {
			t.Fatalf("%s: read %+v (%v), wrote %+v", format, read, err, games)
		}
		last := read[len(read)-1]
		game, turn, err := last.Replay()
		if err != nil || game.OutcomeName(turn.State.Outcome()) != last.Winner || last.Opponent() != "random" {
			t.Errorf("%s: %+v does not replay to its end: %v", format, last, err)
		}
	}
}

func TestARecordFromASpreadsheetIsCheckedOnlyWhenReplayed(t *testing.T) {
	games, err := record.Read(strings.NewReader("\ufeffMoves; Start ;opponent\r\n;;\r\nx y;dots;me\r\n;chess;you\r\n"), 2)
	if err != nil || len(games) != 2 || games[1].Opponent() != "you" {
		t.Fatalf("got %+v, %v", games, err)
	}
	for i, want := range []string{"move 1", "unknown game"} {
		if _, _, err := games[i].Replay(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", games[i], err, want)
		}
	}
}

func TestARecordIsReadHoweverItWasSaved(t *testing.T) {
	for _, text := range []string{
		"start\tmoves\ndots\ta1-b1\n", "start,moves\rdots,a1-b1\r", "sep=;\nstart;moves\ndots;a1-b1\n", "My games\n\nstart,moves\n  \ndots,a1-b1",
		"\r" + `{"start": "dots", "moves": ["a1-b1"]}` + "\r",
	} {
		if games, err := record.Read(strings.NewReader(text), 1); err != nil || games[0].Start != "dots" || !reflect.DeepEqual(games[0].Moves, []string{"a1-b1"}) {
			t.Errorf("%q: got %+v, %v", text, games, err)
		}
	}
}

func TestABadRecordIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "no columns named start and moves",
		"start,moves\n":               "no games",
		"start,moves\ndots,\ndots,\n": "limit of 1 games",
		"\n{}":                        "line 2 has no start",
		`{"start":`:                   "line 1: unexpected end",
	} {
		_, err := record.Read(strings.NewReader(text), 1)
		if _, typed := errors.AsType[spec.Error](err); !typed || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
