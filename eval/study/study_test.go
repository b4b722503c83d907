package study

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
)

func TestMeanOfFourHalvesTheMargins(t *testing.T) {
	one := Score{Score: 0.5, Low: 0.4, High: 0.7}
	if got := Mean([]Score{one, one, one, one}); math.Abs(got.Score-0.5)+math.Abs(got.Low-0.45)+math.Abs(got.High-0.6) > 1e-12 {
		t.Errorf("got %+v", got)
	}
}

func TestValuesKeepTheirSpellingInJSON(t *testing.T) {
	want := Values{"a": "1e-05", "b": "mlp", "c": "", "d": `"7"`, "e": "null"}
	text, err := json.Marshal(want)
	if err != nil || string(text) != `{"a":1e-05,"b":"mlp","c":"","d":"\"7\"","e":"null"}` {
		t.Fatalf("got %s, %v", text, err)
	}
	var got Values
	if err := json.Unmarshal(text, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestSpoiltFilesAreRefusedByName(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"study.json", `{"format_version": 4, "space": 1}`, "upgrade Pounce"},
		{"study.json", `{}`, "does not describe a study"},
		{"trials/000001.json", `{"trial": 1, "sta`, "000001.json"},
		{"trials/000002.json", `{"trial": 1, "status": "finished"}`, "not the record of that trial): delete it, and pounce tune runs that trial again, which may end differently"},
	} {
		s := Study{Dir: t.TempDir(), Leaders: 1, Repeats: 1}
		if err := s.Save(); err != nil {
			t.Fatal(err)
		}
		if err := s.Write(test.file, []byte(test.text)); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(s.Dir); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.text, err, test.want)
		}
	}
}

func TestLeadersAreFinishedAndUnlike(t *testing.T) {
	trial := func(number int, value string, status Status, score float64) Trial {
		return Trial{Number: number, Settings: Values{"key": value}, Outcome: Outcome{Status: status, Score: Score{Score: score}}}
	}
	s := Study{Leaders: 3, Trials: []Trial{
		trial(1, "a", Finished, 0.7), trial(2, "a", Finished, 0.8), trial(3, "b", Stopped, 0.9), trial(4, "c", Finished, 0.1),
	}}
	if got := s.Leading(); len(got) != 2 || got[0].Number != 2 || got[1].Number != 4 {
		t.Errorf("got %+v, want trials 2 and 4", got)
	}
}
